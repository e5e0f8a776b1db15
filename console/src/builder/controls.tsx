/** The controls for single values. */

import { useState } from "react";
import { Link } from "wouter";
import { useSecrets } from "../api/queries";
import { useLanguage, useWords } from "../i18n";
import { useBuilderWords } from "../i18n/builder";
import { wordFor } from "../i18n/cards";
import { Field, Flag, LongField, Pick } from "../ui/fields";
import { type Problem, type Reference, sourceOf, withIds, withKeys } from "./draft";
import { canFill, type Shape } from "./schema";
import { useSetting } from "./setting";
import { parsed, withEndingsOf } from "./typing";

const PROSE = new Set(["text", "old", "new", "instruction", "body", "content", "message"]);
const LONGEST_LINE = 500;

export interface Control<T> {
  label: string;
  hint?: string;
  value: T;
  onChange: (value: unknown) => void;
  /** The id of the text that says what is wrong with it. */
  fault?: string;
}

type Shaped = Control<unknown> & { shape: Shape; isRequired: boolean };

/** The server's objection must not stop the form from being sent again, since the cure may lie in another field. */
const marked = (fault: string | undefined) =>
  ({ validationBehavior: "aria", isInvalid: Boolean(fault), "aria-describedby": fault }) as const;
const usual = ({ default: given }: Shape) =>
  typeof given === "string" || typeof given === "number" ? String(given) : undefined;

export function Problems({ id, label, problems }: { id?: string; label: string; problems: Problem[] }) {
  const language = useLanguage();
  return (
    problems.length > 0 && (
      <div id={id} tabIndex={-1} className="field-error" data-tone="bad" data-testid="problem">
        {problems.map(({ path, cause }, index) => (
          <p key={index}>
            {[label, ...path].join(" › ")} {cause[language]}
          </p>
        ))}
      </div>
    )
  );
}

export function TextControl({ name, shape, isRequired, value, onChange, fault, ...field }: Shaped & { name: string }) {
  const text = typeof value === "string" ? value : "";
  // A field of one line would drop line breaks.
  const [isLong] = useState(/[\r\n]/.test(text) || (PROSE.has(name) && (shape.maxLength ?? Infinity) > LONGEST_LINE));
  const props = {
    ...field,
    ...marked(fault),
    value: text.replaceAll("\r\n", "\n"),
    // An empty text that is given is not the default.
    placeholder: value === undefined ? usual(shape) : undefined,
    onChange: (typed: string) =>
      onChange(withEndingsOf(text, typed) || (isRequired && !shape.minLength ? "" : undefined)),
  };
  return isLong ? <LongField {...props} rows={2} /> : <Field {...props} spellCheck="false" />;
}

export function NumberControl({ value, onChange, fault, shape, label, hint }: Control<unknown> & { shape?: Shape }) {
  const w = useBuilderWords();
  const [typed, setTyped] = useState("");
  // What was typed stands while it means the value, so that `1.0` can go on to `1.05`.
  const shown = typeof value !== "number" ? "" : typed && Number(typed) === value ? typed : String(value);
  function change(text: string) {
    setTyped(text);
    onChange(text === "" ? undefined : Number(text));
  }
  const props = { label, hint, placeholder: shape ? usual(shape) : w.byDefault, ...marked(fault) };
  return <Field {...props} type="number" step="any" value={shown} onChange={change} />;
}

export function ChoiceControl({ shape, isRequired, value, onChange, label, hint }: Shaped) {
  const t = useWords();
  const w = useBuilderWords();
  const { isForeign } = useSetting();
  if (shape.kind === "flag" && typeof shape.default === "boolean") {
    const change = (on: boolean) => onChange(on === shape.default && !isRequired ? undefined : on);
    return <Flag {...{ label, hint }} value={Boolean(value ?? shape.default)} onChange={change} />;
  }
  const choices = shape.enum ?? [true, false];
  function nameOf(choice: unknown) {
    if (typeof choice === "boolean") return choice ? t.common.yes : t.common.no;
    return isForeign ? String(choice) : wordFor(w.choices, String(choice));
  }
  const unset = isRequired ? t.common.choose : usual(shape) ? w.usual(nameOf(shape.default)) : w.notSet;
  const options = [[-1, unset] as const, ...choices.map((choice, index) => [index, nameOf(choice)] as const)];
  return <Pick {...{ label, hint, options }} value={choices.indexOf(value)} onChange={(at) => onChange(choices[at])} />;
}

/** For what no other control can hold. While the text is not JSON, the form cannot be sent. */
export function JsonControl({
  label,
  hint,
  value,
  onChange,
  accepts,
}: Control<unknown> & { accepts?: (value: unknown) => boolean }) {
  const w = useBuilderWords();
  const { steps } = useSetting();
  const written = withIds(value, steps);
  const [typed, setTyped] = useState<{ text: string; of: string | undefined }>();
  // Moving a step renames the references, and the text must then follow.
  const text =
    typed && typed.of === JSON.stringify(written)
      ? typed.text
      : value === undefined
        ? ""
        : JSON.stringify(written, null, 2);
  const read = (each: string) => {
    const found = parsed(each);
    return typeof found === "string" || (accepts?.(found.value) ?? true) ? found : "notJson";
  };
  function change(next: string) {
    const found = read(next);
    const isRead = typeof found !== "string";
    setTyped({ text: next, of: JSON.stringify(isRead ? found.value : written) });
    if (isRead) onChange(withKeys(found.value, steps));
  }
  const rows = Math.min(text.split("\n").length + 1, 14);
  function validate(each: string) {
    const found = read(each);
    return typeof found === "string" ? w[found] : null;
  }
  return <LongField isCode {...{ label, hint, rows, validate }} value={text} onChange={change} />;
}

export function ReferenceControl({ label, value, onChange, shapes }: Control<Reference> & { shapes: Shape[] }) {
  const w = useBuilderWords();
  const { earlier } = useSetting();
  const [key, field] = sourceOf(value);
  const source = earlier.find((step) => step.key === key);
  const fitting = source?.outputs.filter((output) => canFill(shapes, output)).map(({ path }) => path) ?? [];
  const paths = [...new Set([...fitting, ...(field ? [field] : [])])];
  const change = (part: Partial<Reference>) => onChange({ ...value, ...part });
  const limit = typeof value.starts_with === "string" ? value.starts_with : "";
  return (
    <fieldset className="group-field" data-testid="reference">
      <legend>{label}</legend>
      <div className="pairs">
        <Pick
          label={w.fromStep}
          options={earlier.map((step) => [step.key, step.name] as const)}
          value={key}
          onChange={(chosen) => change({ $from: `${chosen}.${source ? "" : field}` })}
        />
        <Pick
          label={w.fromOutput}
          options={paths.map((path) => [path, path] as const)}
          value={field}
          onChange={(path) => change({ $from: `${key}.${path}` })}
        />
      </div>
      {!source && (
        <p className="field-error" data-tone="bad" data-testid="lost-source">
          {w.lostSource}
        </p>
      )}
      {shapes.some(({ kind }) => kind === "text") && (
        <Field
          label={w.startsWith}
          hint={w.startsWithHint}
          value={limit}
          onChange={(typed) => change({ starts_with: typed || undefined })}
        />
      )}
      {"one_of" in value && (
        <JsonControl label={w.oneOf} value={value.one_of} onChange={(allowed) => change({ one_of: allowed })} />
      )}
    </fieldset>
  );
}

export function SecretControl({ label, value, onChange }: Control<{ $secret: string }>) {
  const w = useBuilderWords();
  const { data } = useSecrets();
  const names = new Set([...(data?.map(({ name }) => name) ?? []), value.$secret].filter(Boolean));
  return (
    <>
      <Pick
        label={w.secretFor(label)}
        hint={w.secretHint}
        options={[...names].map((name) => [name, name] as const)}
        value={value.$secret}
        onChange={(name) => onChange({ $secret: name })}
      />
      {data?.length === 0 && (
        <Link href="/settings/secrets" target="_blank">
          {w.addSecret}
        </Link>
      )}
    </>
  );
}
