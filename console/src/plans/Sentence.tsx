import type { Sentence } from "../api/types";
import { useLanguage, useWords } from "../i18n";
import { useCardWords, wordFor } from "../i18n/cards";
import { Facts } from "../ui/Facts";
import { byAction, type Detail } from "./details";

interface Props {
  sentence: Sentence;
  /** Steps of the version before. A value that none of them had is marked. An approver is not shown them. */
  replaces?: Sentence[];
}

type IsNew = (value: string) => true | undefined;

const valuesOf = ({ en, details }: Sentence) => [...en.map(({ text }) => text), ...details.map(({ value }) => value)];

/** Everything that a step will do. This is what people agree to, so nothing in it is cut short or folded away. */
export function FullSentence({ sentence, replaces }: Props) {
  const t = useWords();
  const w = useCardWords();
  const { actions, rest } = byAction(sentence.details);
  const before = new Set(replaces?.flatMap(valuesOf));
  const isNew: IsNew = (value) => (before.size > 0 && !before.has(value) ? true : undefined);
  return (
    <div className="sentence" data-testid="sentence">
      <p>
        {sentence[useLanguage()].map(({ kind, text }, index) =>
          kind === "words" ? (
            text
          ) : (
            // Isolated, so that right-to-left text in a value cannot reorder the words around it.
            <bdi
              key={index}
              dir="ltr"
              className={kind}
              data-new={isNew(text)}
              title={kind === "reference" ? t.plan.reference : undefined}
            >
              {text}
            </bdi>
          ),
        )}
      </p>
      {actions.length > 0 && (
        <ol className="batch">
          {actions.map(({ index, verb, details }) => (
            <li key={`${index} ${verb}`} value={Number(index) + 1} data-testid="batch-action">
              <strong>{wordFor(w.actions, verb)}</strong>
              <InLine details={details} isNew={isNew} />
            </li>
          ))}
        </ol>
      )}
      {rest.length > 0 && (
        <Facts of={rest.map(({ name, value }) => [<ParamName name={name} />, <Exact value={value} isNew={isNew} />])} />
      )}
    </div>
  );
}

export function InLine({ details, isNew }: { details: Detail[]; isNew?: IsNew }) {
  return details.map(({ name, value }, at) => (
    <span key={at} className="named-value">
      {" "}
      <ParamName name={name} /> <Exact value={value} isNew={isNew} />
    </span>
  ));
}

function ParamName({ name }: { name: string }) {
  const { params } = useCardWords();
  const parts = name.replace(/(^|\.)target\.text$/, "$1target").split(".");
  return (
    <span className="muted" title={name}>
      {parts.map((part) => wordFor(params, part)).join(" › ")}
    </span>
  );
}

function Exact({ value, isNew }: { value: string; isNew?: IsNew }) {
  return (
    <bdi dir="ltr" className="value" data-new={isNew?.(value)}>
      {value}
    </bdi>
  );
}
