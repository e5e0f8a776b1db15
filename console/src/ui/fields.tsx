import { ChevronDown } from "lucide-react";
import { useId, useState } from "react";
import {
  FieldError,
  Input,
  Label,
  Text,
  TextArea,
  TextField,
  type TextFieldProps,
  ToggleButton,
  ToggleButtonGroup,
} from "react-aria-components";
import { useWords } from "../i18n";

/** A browser would say it in its own language, which need not be the console's. */
function Fault({ min, max, least }: { min?: number; max?: number; least?: number }) {
  const w = useWords().invalid;
  return (
    <FieldError className="field-error" data-tone="bad">
      {({ validationDetails: found, validationErrors }) => {
        if (found.customError) return validationErrors.join(" ");
        if (found.badInput) return w.other;
        if (found.valueMissing) return w.missing;
        if (found.rangeUnderflow) return w.below(min);
        if (found.rangeOverflow) return w.above(max);
        if (found.tooShort) return w.short(least);
        return found.stepMismatch ? w.fraction : w.other;
      }}
    </FieldError>
  );
}

interface FieldProps extends TextFieldProps {
  label: string;
  hint?: string;
  placeholder?: string;
  example?: string;
  suggestions?: string[];
  min?: number;
  max?: number;
  step?: "any";
}

export function Field({ label, hint, placeholder, example, suggestions, min, max, step, ...props }: FieldProps) {
  const t = useWords();
  const list = useId();
  return (
    <TextField autoComplete="off" {...props} className="field">
      <Label>{label}</Label>
      <Input
        list={suggestions && list}
        placeholder={example ? t.common.example(example) : placeholder}
        {...{ min, max, step }}
      />
      {suggestions && (
        <datalist id={list}>
          {suggestions.map((each) => (
            <option key={each} value={each} />
          ))}
        </datalist>
      )}
      {hint && <Text slot="description">{hint}</Text>}
      <Fault {...{ min, max }} least={props.minLength} />
    </TextField>
  );
}

type ListFieldProps = Omit<FieldProps, "value" | "onChange"> & { value: string[]; onChange: (items: string[]) => void };

/** Several values, with commas between them. */
export function ListField({ value, onChange, ...props }: ListFieldProps) {
  const [text, setText] = useState(value.join(", "));
  function change(typed: string) {
    setText(typed);
    onChange([...new Set(typed.split(/[,，、;；]/).map((item) => item.trim()))].filter(Boolean));
  }
  return <Field spellCheck="false" {...props} value={text} onChange={change} />;
}

interface LongProps extends TextFieldProps {
  label: string;
  hint?: string;
  placeholder?: string;
  rows?: number;
  isCode?: boolean;
}

export function LongField({ label, hint, placeholder, rows = 4, isCode, ...props }: LongProps) {
  return (
    <TextField {...props} className="field" spellCheck={isCode ? "false" : undefined}>
      <Label>{label}</Label>
      <TextArea rows={rows} placeholder={placeholder} className={isCode ? "code" : ""} />
      {hint && <Text slot="description">{hint}</Text>}
      <Fault least={props.minLength} />
    </TextField>
  );
}

type Holding<T> = Omit<LongProps, "value" | "onChange"> & { value: T; onChange: (value: T) => void };

/** One value a line, for those that may hold a comma. */
export function LinesField({ value, onChange, ...props }: Holding<string[]>) {
  const [text, setText] = useState(value.join("\n"));
  function change(typed: string) {
    setText(typed);
    onChange(
      typed
        .split("\n")
        .map((line) => line.trim())
        .filter(Boolean),
    );
  }
  return <LongField isCode {...props} value={text} onChange={change} />;
}

function objectIn(text: string): object | null {
  try {
    const value: unknown = JSON.parse(text.trim() || "{}");
    return typeof value === "object" && !Array.isArray(value) ? value : null;
  } catch {
    return null;
  }
}

/** A JSON object. While the text is none, its form cannot be sent. */
export function JsonField<T extends object>({ value, onChange, ...props }: Holding<T>) {
  const t = useWords();
  const [text, setText] = useState(Object.keys(value).length > 0 ? JSON.stringify(value) : "");
  function change(typed: string) {
    setText(typed);
    const parsed = objectIn(typed);
    if (parsed) onChange(parsed as T);
  }
  const validate = (typed: string) => (objectIn(typed) ? null : t.common.notJson);
  return <LongField isCode rows={2} {...props} value={text} onChange={change} validate={validate} />;
}

interface PickProps<T> {
  label: string;
  hint?: string;
  options: readonly (readonly [value: T, name: string])[];
  value: T;
  onChange: (value: T) => void;
}

/** The browser's own list, which suits a phone. If `value` is none of the options, one has to be chosen. */
export function Pick<T extends string | number>({ label, hint, options, value, onChange }: PickProps<T>) {
  const t = useWords();
  const id = useId();
  const isChosen = options.some(([option]) => option === value);
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <div className="pick">
        <select
          id={id}
          aria-describedby={hint && `${id}-hint`}
          ref={(list) => list?.setCustomValidity(isChosen ? "" : t.invalid.unchosen)}
          required={!isChosen}
          value={isChosen ? value : ""}
          onChange={({ target }) => onChange(options.find(([option]) => String(option) === target.value)?.[0] ?? value)}
        >
          {!isChosen && <option value="">{t.common.choose}</option>}
          {options.map(([option, name]) => (
            <option key={option} value={option}>
              {name}
            </option>
          ))}
        </select>
        <ChevronDown />
      </div>
      {hint && (
        <span slot="description" id={`${id}-hint`}>
          {hint}
        </span>
      )}
    </div>
  );
}

interface ChecksProps<T> {
  label: string;
  hint?: string;
  options: readonly (readonly [value: T, name: string, explanation?: string])[];
  value: T[];
  onChange: (value: T[]) => void;
  /** Side by side, for short names. */
  inline?: boolean;
}

export function Checks<T extends string>({ label, hint, options, value, onChange, inline }: ChecksProps<T>) {
  return (
    <fieldset className="field">
      <legend className="label">{label}</legend>
      <div className={inline ? "checks inline" : "checks"}>
        {options.map(([option, name, explanation]) => (
          <label key={option}>
            <input
              type="checkbox"
              checked={value.includes(option)}
              onChange={({ target }) =>
                onChange(target.checked ? [...value, option] : value.filter((each) => each !== option))
              }
            />
            <span>
              {name}
              {explanation && <small>{explanation}</small>}
            </span>
          </label>
        ))}
      </div>
      {hint && <span slot="description">{hint}</span>}
    </fieldset>
  );
}

interface FlagProps {
  label: string;
  hint?: string;
  value: boolean;
  onChange: (value: boolean) => void;
}

/** A choice in a form, which takes effect with the form. */
export function Flag({ label, hint, value, onChange }: FlagProps) {
  return (
    <Checks
      label=""
      options={[["on", label, hint]]}
      value={value ? ["on"] : []}
      onChange={(on) => onChange(on.length > 0)}
    />
  );
}

interface ChoiceProps<T> {
  label: string;
  options: readonly T[];
  value: T;
  name: (option: T) => string;
  onChange: (option: T) => void;
}

export function Choice<T extends string | number>({ label, options, value, name, onChange }: ChoiceProps<T>) {
  return (
    <ToggleButtonGroup
      className="choice"
      aria-label={label}
      disallowEmptySelection
      selectedKeys={[value]}
      onSelectionChange={([key]) => onChange(key as T)}
    >
      {options.map((option) => (
        <ToggleButton key={option} id={option}>
          {name(option)}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}

export function ChoiceField<T extends string | number>(props: ChoiceProps<T>) {
  return (
    <div className="field">
      <span className="label">{props.label}</span>
      <Choice {...props} />
    </div>
  );
}
