import { Globe } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLanguage, useWords } from "../i18n";
import { Button } from "../ui/Button";
import { type Fields, isFields, isList } from "./values";

const FIRST_ITEMS = 50;
/** How a step was carried out, as against what it found. These stay under Details. */
const MECHANICS = new Set([
  ...["status", "transport_status", "delivery_status", "postcondition_status", "unverified_because", "found_by"],
  ...["label", "point", "window", "would_activate", "snapshot_id", "area", "image", "boxes", "actions"],
  ...["http_status", "tab", "loaded", "total_chars", "secret_in_view", "sha256", "download"],
]);

const isBlank = (value: unknown) => value === null || value === undefined || (isList(value) && value.length === 0);

/** What a person wants to know from a step's output. It is untrusted, so even its addresses stay text. */
export function Highlights({ output, earlier }: { output: Fields; earlier?: Fields | null }) {
  const t = useWords();
  const { url, title, ...rest } = output;
  const isPage = typeof url === "string" && typeof title === "string";
  const findings = Object.entries(isPage ? rest : output).filter(
    ([name, value]) => !MECHANICS.has(name) && !isBlank(value) && !(isPage && name === "truncated" && !value),
  );
  const { headers, rows, total_rows: total, ...others } = Object.fromEntries(findings);
  const isTable = isList(headers) && isList(rows);
  return (
    <>
      {isPage && (url !== earlier?.url || title !== earlier.title) && (
        <div className="page-result">
          <span className="tile">
            <Globe />
          </span>
          <div>
            <strong data-testid="page-title">
              <bdi>{title || t.run.untitledPage}</bdi>
            </strong>
            <bdi dir="ltr">{url}</bdi>
          </div>
        </div>
      )}
      {output.status === "executed_unverified" && !isBlank(output.unverified_because) && (
        <p className="aside">
          <Value value={output.unverified_because} />
        </p>
      )}
      {findings.length > 0 && (
        <OutputBox>
          {isTable && <Items items={rows} headers={headers.map(String)} />}
          <Value
            value={
              isTable ? { ...others, total_rows: total === rows.length ? null : total } : Object.fromEntries(findings)
            }
          />
        </OutputBox>
      )}
    </>
  );
}

export function OutputBox({ children }: { children: ReactNode }) {
  return (
    <div className="output" role="group" aria-label={useWords().run.output} tabIndex={0} data-testid="output">
      {children}
    </div>
  );
}

/** Any JSON: fields as a list of facts, and a list of like things as a table. */
export function Value({ value }: { value: unknown }) {
  const t = useWords();
  const language = useLanguage();
  if (isBlank(value) || value === "") return <span className="muted">—</span>;
  if (typeof value === "boolean") return value ? t.common.yes : t.common.no;
  if (isList(value)) return <Items items={value} />;
  if (!isFields(value)) return <bdi className="text">{String(value)}</bdi>;
  if (Object.keys(value).sort().join() === "en,zh") return <Value value={value[language]} />;
  return (
    <dl className="facts">
      {Object.entries(value)
        .filter(([, inner]) => !isBlank(inner))
        .map(([name, inner]) => (
          <div key={name} className={isList(inner) && typeof inner[0] === "object" ? "block" : undefined}>
            <dt>{name}</dt>
            <dd>
              <Value value={inner} />
            </dd>
          </div>
        ))}
    </dl>
  );
}

export function Items({ items, headers }: { items: unknown[]; headers?: string[] }) {
  const t = useWords();
  const [most, setMost] = useState(FIRST_ITEMS);
  if (items.every((item) => typeof item !== "object")) return <bdi className="text">{items.join(", ")}</bdi>;
  const shown = items.slice(0, most);
  const columns = shown.every(isFields) ? [...new Set(shown.flatMap((item) => Object.keys(item)))] : headers;
  const cellsOf = (item: unknown) => (columns && isFields(item) ? columns.map((name) => item[name]) : [item].flat());
  return (
    <>
      <table>
        {columns && (
          <thead>
            <tr>
              {columns.map((name, index) => (
                <th key={index}>{name}</th>
              ))}
            </tr>
          </thead>
        )}
        <tbody>
          {shown.map((item, row) => (
            <tr key={row}>
              {cellsOf(item).map((cell, column) => (
                <td key={column}>
                  <Value value={cell} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {items.length > most && (
        <Button small onPress={() => setMost(most * 4)}>
          {t.common.showMore} ({items.length - most})
        </Button>
      )}
    </>
  );
}
