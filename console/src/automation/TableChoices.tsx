/** How a file is to be read. */

import type { Schemas } from "../api/types";
import { useTableWords } from "../i18n/tables";
import { Field, Flag, ListField, Pick } from "../ui/fields";
import { Fold } from "../ui/Fold";
import { hasDefault, InputField, inputsOf, labelOf } from "./inputs";
import type { Routine } from "./queries";

export type Choices = Omit<Schemas["ReadTableInput"], "routine_id" | "version" | "file_name" | "content">;

interface Props {
  routine: Routine;
  choices: Choices;
  choose: (more: Choices) => void;
}

type PreviewProps = Props & { preview: Schemas["TablePreview"] };

/** Columns are offered by their place, since a heading can be any text. */
const NO_COLUMN = -1;
const UNCHOSEN = -2;
const ENCODINGS = ["utf-8", "gb18030", "big5", "shift_jis", "windows-1252", "utf-16"];

const without = <T,>(all: Record<string, T> = {}, name: string) =>
  Object.fromEntries(Object.entries(all).filter(([each]) => each !== name));

export function Columns({ routine, preview, choices, choose }: PreviewProps) {
  const w = useTableWords();
  const { columns, sheets } = preview;
  const { mapping, inputs } = choices;
  const options = (none: string) => [
    ...columns.map((name, place) => [place, name] as const),
    [NO_COLUMN, none] as const,
  ];
  const fix = (name: string, value: string) =>
    choose({ mapping: without(mapping, name), inputs: { ...inputs, [name]: value } });
  const key = choices.without_key ? null : (choices.key ?? preview.key);
  const needsKey = preview.problems.some(({ option }) => option === "key") && !choices.without_key;
  return (
    <>
      {sheets.length > 1 && (
        <Pick
          label={w.sheet}
          options={sheets.map((name) => [name, name] as const)}
          value={choices.sheet ?? preview.sheet ?? ""}
          onChange={(sheet) => choose({ sheet, mapping: {}, key: null })}
        />
      )}
      <div className="pairs">
        {inputsOf(routine).map(([name, input]) => {
          const column = inputs && name in inputs ? undefined : (mapping?.[name] ?? preview.mapping[name]);
          const isFixed = !column && (inputs?.[name] !== undefined || hasDefault(input));
          return (
            <div key={name} className="lines source">
              <Pick
                label={w.columnFor(labelOf(name, input))}
                options={options(w.sameForAll)}
                value={isFixed ? NO_COLUMN : column ? columns.indexOf(column) : UNCHOSEN}
                onChange={(place) =>
                  columns[place]
                    ? choose({ mapping: { ...mapping, [name]: columns[place] }, inputs: without(inputs, name) })
                    : fix(name, "")
                }
              />
              {isFixed && (
                <InputField
                  label={labelOf(name, input)}
                  input={input}
                  value={String(inputs?.[name] ?? "")}
                  onChange={(value) => fix(name, value)}
                />
              )}
            </div>
          );
        })}
      </div>
      <div className="pairs">
        <Pick
          label={w.key}
          hint={w.keyHint}
          options={options(w.noKey)}
          value={key ? columns.indexOf(key) : needsKey ? UNCHOSEN : NO_COLUMN}
          onChange={(place) => choose({ key: columns[place] ?? null, without_key: place === NO_COLUMN })}
        />
        {routine.reset.length > 0 && (
          <Pick
            label={w.onFailure}
            options={(["stop", "skip"] as const).map((each) => [each, w.failure[each]] as const)}
            value={choices.on_failure ?? "stop"}
            onChange={(chosen) => choose({ on_failure: chosen })}
          />
        )}
      </div>
    </>
  );
}

/** Each is asked only once the file has raised it. */
export function Questions({ preview, choices, choose }: PreviewProps) {
  const w = useTableWords();
  const isAsked = (name: keyof Choices) => name in choices || preview.problems.some(({ option }) => option === name);
  return (
    <>
      {(["total_rows", "hidden_rows", "dates"] as const).filter(isAsked).map((name) => (
        <Pick
          key={name}
          label={w.questions[name]}
          options={Object.entries(name === "dates" ? w.dateOrders : w.treatments)}
          value={choices[name] ?? ""}
          onChange={(chosen) => choose({ [name]: chosen })}
        />
      ))}
      {isAsked("exact_numbers") && (
        <Flag
          label={w.exactNumbers}
          value={choices.exact_numbers ?? false}
          onChange={(on) => choose({ exact_numbers: on })}
        />
      )}
    </>
  );
}

export function ReadingOptions({ choices, choose }: Props) {
  const w = useTableWords();
  return (
    <Fold title={w.more}>
      <div className="pairs">
        <Field
          label={w.headerRow}
          hint={w.headerRowHint}
          type="number"
          min={0}
          value={String(choices.header_row ?? "")}
          onChange={(typed) => choose({ header_row: typed ? Number(typed) : null })}
        />
        <Field
          label={w.encoding}
          hint={w.encodingHint}
          suggestions={ENCODINGS}
          value={choices.encoding ?? ""}
          onChange={(typed) => choose({ encoding: typed.trim() || null })}
        />
        <ListField
          label={w.leaveOut}
          example="7, 12"
          value={choices.leave_out?.map(String) ?? []}
          onChange={(rows) => choose({ leave_out: rows.map(Number) })}
        />
      </div>
      <Flag
        label={w.retryUnfinished}
        hint={w.retryUnfinishedHint}
        value={choices.retry_unfinished ?? false}
        onChange={(on) => choose({ retry_unfinished: on })}
      />
    </Fold>
  );
}
