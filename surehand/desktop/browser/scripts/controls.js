// The role, names and state of a control.

const ARIA_ROLES = {
  searchbox: "textbox", spinbutton: "textbox", switch: "checkbox", menuitemcheckbox: "checkbox", option: "listitem",
  menuitemradio: "radio", listbox: "list", menubar: "menu", grid: "table", treegrid: "table", gridcell: "cell",
  columnheader: "cell", rowheader: "cell", img: "image", alertdialog: "dialog", radiogroup: "group",
};
const TAG_ROLES = {
  button: "button", summary: "button", textarea: "textbox", select: "combobox", img: "image", ul: "list", ol: "list",
  li: "listitem", option: "listitem", table: "table", tr: "row", td: "cell", th: "cell", dialog: "dialog",
  fieldset: "group", form: "group", h1: "heading", h2: "heading", h3: "heading", h4: "heading", h5: "heading",
  h6: "heading",
};
const INPUT_ROLES = {
  button: "button", submit: "button", reset: "button", image: "button", file: "button", checkbox: "checkbox",
  radio: "radio", range: "slider", hidden: null,
};
const FIELDS = new Set(["textbox", "combobox", "slider"]);
const CONTROLS = new Set([...FIELDS, "button", "checkbox", "radio", "link", "menuitem", "tab", "treeitem"]);
const ROLES = new Set([...CONTROLS, ...Object.values(TAG_ROLES), "menu", "tree"]);

function roleOf(element) {
  const declared = element.getAttribute("role")?.split(" ")[0];
  if (ROLES.has(ARIA_ROLES[declared] || declared)) return ARIA_ROLES[declared] || declared;
  if (element.localName === "input") return element.type in INPUT_ROLES ? INPUT_ROLES[element.type] : "textbox";
  if (element.localName === "a") return element.hasAttribute("href") || element.onclick ? "link" : null;
  if (element.isContentEditable && !parentOf(element)?.isContentEditable) return "textbox";
  return TAG_ROLES[element.localName] || null;
}

const isControl = (element, role = roleOf(element)) => CONTROLS.has(role) || element.localName === "option" || element.getAttribute("role") === "option";
function isDisabled(element) {
  if (!element) return false;
  return (sightOf(element).disabled ??= element.matches(":disabled:not(fieldset), [aria-disabled=true]") || isDisabled(parentOf(element)));
}
const isReadOnly = (element) => element.readOnly === true || element.getAttribute("aria-readonly") === "true";

// `element.labels` searches the whole document for each element, so each command indexes the labels once.
const labelIndex = new Map();
function labelsOf(element) {
  const root = element.getRootNode();
  if (!labelIndex.has(root)) {
    const index = new Map();
    for (const label of root.querySelectorAll("label")) index.set(label.control, [...(index.get(label.control) || []), label]);
    labelIndex.set(root, index);
  }
  return labelIndex.get(root).get(element) || [];
}

function givenNames(element, hiddenToo) {
  const referenced = element.getAttribute("aria-labelledby")?.split(/\s+/).map((id) => element.getRootNode().getElementById(id));
  return [
    ...labelsOf(element).flatMap((label) => [false, true].map((spoken) => textOf(label, { naming: true, spoken, hiddenToo }))),
    referenced?.filter(Boolean).map((label) => textOf(label, { naming: true, hiddenToo: true })).join(" "),
    element.getAttribute("aria-label"),
  ];
}

// What it says on its face comes first, since that is what a person would call it.
function ownNames(element, role, hiddenToo) {
  if (element.localName === "input") {
    const fallback = { submit: "Submit", reset: "Reset" }[element.type];
    return role === "button" && element.type !== "file" ? [element.alt || element.value || fallback] : [];
  }
  if (FIELDS.has(role)) return [];
  if (role === "image") return [element.alt];
  if (role === "row") return [...element.children].map((cell) => textOf(cell));
  if (["table", "group", "dialog", "list", "menu", "tree"].includes(role)) {
    const title = element.querySelector(":scope > caption, :scope > legend, h1, h2, h3, h4, h5, h6");
    return title ? [textOf(title)] : [];
  }
  return (isPlainText(element) ? [false] : [false, true]).map((spoken) => textOf(element, { naming: true, spoken, hiddenToo }));
}

function checkedOf(element) {
  if (isToggle(element) && !element.hasAttribute("aria-checked")) return element.indeterminate ? null : element.checked;
  return { true: true, false: false }[element.getAttribute("aria-checked") ?? element.getAttribute("aria-pressed")] ?? null;
}

// An editor's paragraphs are lines, and it keeps spaces by making some of them non-breaking.
function editedText(element) {
  const blocks = [...element.childNodes];
  const paragraphs = blocks.length && blocks.every((node) => node.localName === "p" || node.localName === "div");
  const parts = (paragraphs ? blocks : [element]).map((block) => block.innerText.replace(/\n$/, ""));
  return parts.join("\n").replaceAll("\u00a0", " ");
}

function valueOf(element) {
  if (isSecret(element)) return element.value;
  if (element.matches(DRAWN_LIST) && !element.value) return textOf(surfaceOf(element));
  if (element.matches("input, textarea, select")) return shownValue(element);
  return element.isContentEditable ? editedText(element) : (element.getAttribute("aria-valuenow") ?? textOf(element));
}

const DRAWN_LIST = "input[role=combobox]";

// A list's input may be a mere caret inside the outlined box that shows the choice.
function outlineOf(input) {
  for (let box = input, level = 0; box && level < 5; box = box.parentElement, level++) {
    if (box.querySelectorAll("input, label").length > 1) break;
    const style = getComputedStyle(box);
    if (parseFloat(style.borderBottomWidth) > 0 || style.boxShadow !== "none") return box;
  }
  return input;
}

// A field that its page hides and draws anew is worked through its label, or its outline.
function surfaceOf(element) {
  if (element.localName !== "input") return element;
  if (element.getAttribute("role") === "combobox") return outlineOf(element);
  if (!isInput(element, "checkbox", "radio", "file") || !labelsOf(element).length) return element;
  const seen = (it) => it.checkVisibility({ visibilityProperty: true }) && !sightOf(it).gone;
  return [element, ...labelsOf(element)].find((it) => seen(it) && rectsOf(it).length) || element;
}

function stateOf(id) {
  const node = nodeOf(id);
  if (!node) return null;
  const element = closest(node, () => true);
  const link = closest(element, (it) => it.matches("a[href], area[href]"));
  return {
    value: valueOf(element),
    checked: checkedOf(element),
    secret: isSecret(element),
    kind: element.localName === "input" ? element.type : element.isContentEditable ? "editor" : element.localName,
    max_length: element.maxLength >= 0 ? element.maxLength : null,
    link: link?.href.baseVal === undefined ? (link?.href ?? null) : new URL(link.href.baseVal, link.baseURI).href,
    saves: Boolean(link?.hasAttribute("download")),
    options: element.localName === "select" ? [...element.options].map((it) => [it.label, !it.hidden && !isDisabled(it)]) : [],
  };
}

// What an element says, a line for each block, without its controls and what has been typed into them.
function wordsOf(root, { hiddenToo = false, skips = isControl } = {}) {
  const parts = [];
  const edge = (_, style) => style.display === "inline" || parts.push("\n");
  const enter = (it, style) => edge(it, style) && (it === root || !skips(it)) && parts.push(shownValue(it));
  walk(root, { hiddenToo, enter: (it, style) => Boolean(enter(it, style)), text: (node) => parts.push(node.data.replace(/\s+/g, " ")), leave: edge });
  return parts.join("").split("\n").map(squeeze).filter(Boolean).join("\n");
}
