import { useState } from "react";
import type { Capability } from "../api/types";
import { useLanguage, useWords } from "../i18n";
import { useBuilderWords } from "../i18n/builder";
import { useCardWords, wordFor } from "../i18n/cards";
import { RiskBadge } from "../plans/marks";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/fields";

const FIRST_FAMILIES = ["browser", "desktop", "files"];
const familyOf = ({ id }: Capability) => id.replace(/\.[^.]*$/, "");

interface Props {
  offered: Capability[];
  onChoose: (capability: Capability) => void;
  onClose: () => void;
}

export function CapabilityMenu({ offered, onChoose, onClose }: Props) {
  const t = useWords();
  const w = useBuilderWords();
  const names = useCardWords().families;
  const language = useLanguage();
  const [search, setSearch] = useState("");
  const words = search.toLowerCase().split(/\s+/);
  const found = offered.filter(({ id, summary, phrases }) => {
    const said = [id, ...[summary, ...phrases].map((text) => text[language])].join(" ").toLowerCase();
    return words.every((word) => said.includes(word));
  });
  const families = [...new Set([...FIRST_FAMILIES, ...found.map(familyOf)])]
    .map((family) => [family, found.filter((each) => familyOf(each) === family)] as const)
    .filter(([, members]) => members.length > 0);
  return (
    <Dialog title={w.addStep} shape="wide" onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          // The editor around this dialog is a form too.
          event.stopPropagation();
          const first = families[0]?.[1][0];
          if (search && first) onChoose(first);
        }}
      >
        <Field label={w.searchSteps} type="search" value={search} onChange={setSearch} autoFocus />
      </form>
      <div className="capability-menu">
        {found.length === 0 && (
          <p role="status" className="aside">
            {w.noMatch}
          </p>
        )}
        {families.map(([family, members]) => (
          <section key={family}>
            <h3>{wordFor(names, family)}</h3>
            {members.map((each) => (
              <button key={each.id} type="button" data-testid={`add-${each.id}`} onClick={() => onChoose(each)}>
                <span>{each.summary[language]}</span>
                <span className="meta">
                  <code>{each.id}</code>
                  {!each.acts && <span>{t.plan.readsOnly}</span>}
                  {each.risk === "high" && <RiskBadge risk="high" />}
                </span>
              </button>
            ))}
          </section>
        ))}
      </div>
    </Dialog>
  );
}
