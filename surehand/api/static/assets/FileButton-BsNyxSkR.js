import{j as e,cd as s,B as a}from"./index-BxduQCNK.js";function c({picks:n,onFiles:o,...r}){return e.jsx(s,{...n,onSelect:t=>t?.length&&o([...t]),children:e.jsx(a,{...r})})}export{c as F};
