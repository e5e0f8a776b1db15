import type { UseInfiniteQueryResult, UseQueryResult } from "@tanstack/react-query";
import { type LucideIcon, Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Input, SearchField } from "react-aria-components";
import { useWords } from "../i18n";
import { Button, ShowMore } from "./Button";
import { Form } from "./Form";
import { Empty, Loaded } from "./Notice";

interface RowsProps<T> {
  query: UseQueryResult<T[]> | UseInfiniteQueryResult<T[]>;
  /** On a phone, a row's controls go under its words. */
  wrapping?: boolean;
  icon: LucideIcon;
  none: readonly [title: string, hint: string] | string[];
  /** Gives a keyed `li`. */
  children: (item: T) => ReactNode;
}

/** A list with its loading, failed and empty states, and its further pages. */
export function Rows<T>({ query, wrapping, icon, none: [title = "", hint = ""], children }: RowsProps<T>) {
  return (
    <Loaded query={query}>
      {(items) =>
        items.length === 0 ? (
          <Empty icon={icon} title={title} hint={hint} data-testid="empty" />
        ) : (
          <>
            <ul className={wrapping ? "rows wrapping" : "rows"}>{items.map(children)}</ul>
            {"hasNextPage" in query && <ShowMore of={query} />}
          </>
        )
      }
    </Loaded>
  );
}

export function Part({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }) {
  return (
    <section>
      <div className="section-head">
        <h2>{title}</h2>
        {action}
      </div>
      {children}
    </section>
  );
}

interface SearchProps {
  label: string;
  /** For a search that asks the server nothing. */
  asTyped?: boolean;
  onSearch: (query: string) => void;
}

/** Searches on Enter. Emptying it ends the search. */
export function SearchBox({ label, asTyped, onSearch }: SearchProps) {
  const t = useWords();
  const [text, setText] = useState("");
  function change(typed: string) {
    setText(typed);
    if (asTyped || !typed) onSearch(typed.trim());
  }
  return (
    <Form role="search" className="search" onSubmit={() => onSearch(text.trim())}>
      <SearchField className="field" aria-label={label} value={text} onChange={change} maxLength={255}>
        <Input placeholder={label} />
      </SearchField>
      {!asTyped && <Button type="submit" icon={Search} aria-label={t.common.search} />}
    </Form>
  );
}

interface MeterProps {
  label: string;
  used: number;
  limit: number;
  /** Reaching the end is the aim, so it is not warned of. */
  isProgress?: boolean;
}

export function Meter({ label, used, limit, isProgress }: MeterProps) {
  const share = limit > 0 ? used / limit : 1;
  const tone = isProgress || share < 0.8 ? "busy" : share < 1 ? "warn" : "bad";
  return (
    <label className="meter" data-tone={tone} data-testid={isProgress ? "progress" : undefined}>
      {label}
      <progress value={share} />
    </label>
  );
}

/** The first of a list that may have thousands, and the button that shows as many more. */
export function useGradually<T>(items: T[], atOnce: number) {
  const t = useWords();
  const [most, setMost] = useState(atOnce);
  const more = items.length > most && <Button onPress={() => setMost(most + atOnce)}>{t.common.showMore}</Button>;
  return [items.slice(0, most), more] as const;
}
