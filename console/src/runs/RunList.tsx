import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { ListChecks, SearchX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { edgeAt, FIRST_PAGE } from "../api/paging";
import { POLL_MS } from "../api/polling";
import type { Device, RunStatus } from "../api/types";
import { deviceOptions } from "../devices/DevicePick";
import { useWords } from "../i18n";
import { useRunWords } from "../i18n/runs";
import { Button, ShowMore } from "../ui/Button";
import { Pick } from "../ui/fields";
import { SearchBox } from "../ui/lists";
import { Empty, Unloaded } from "../ui/Notice";

const PAGE = 50;
const SHOWN = {
  all: {},
  open: { only_open: true },
  succeeded: { status: ["succeeded"] },
  failed: { status: ["failed", "expired"] },
  stopped: { status: ["cancelled", "stopped"] },
  unknown: { status: ["unknown_outcome"] },
  refreshes: { refreshes: true },
} satisfies Record<string, Query>;
const UNFILTERED = { words: "", shown: "all" as keyof typeof SHOWN, device: "" };

interface Query {
  words?: string;
  status?: RunStatus[];
  only_open?: boolean;
  refreshes?: boolean;
  device_id?: string;
  before?: string;
  before_id?: string;
  limit?: number;
}

interface Props<T> {
  whose: "mine" | "everyone";
  read: (query: Query) => Promise<T[]>;
  devices: Device[] | undefined;
  /** Gives a keyed `li`. */
  children: (run: T) => ReactNode;
  /** What to do when there is no run at all. */
  firstStep?: ReactNode;
}

/** Runs, newest first, with their search, filters and pages. */
export function RunList<T extends { id: string; created_at: string }>({
  whose,
  read,
  devices = [],
  children,
  firstStep,
}: Props<T>) {
  const t = useWords();
  const w = useRunWords();
  const [filter, setFilter] = useState(UNFILTERED);
  const [clearings, setClearings] = useState(0);
  const { words, shown, device } = filter;
  const runs = useInfiniteQuery({
    queryKey: ["runs", whose, filter],
    queryFn: ({ pageParam }) =>
      read({ words, device_id: device || undefined, limit: PAGE, ...SHOWN[shown], ...pageParam }),
    initialPageParam: FIRST_PAGE,
    getNextPageParam: (page: T[]) => edgeAt(page[PAGE - 1], "created_at"),
    select: ({ pages }) => pages.flat(),
    placeholderData: keepPreviousData,
    refetchInterval: POLL_MS,
  });
  const isFiltered = words !== "" || shown !== "all" || device !== "";
  function clear() {
    setFilter(UNFILTERED);
    setClearings(clearings + 1);
  }
  return (
    <>
      <div className="run-filters">
        <SearchBox
          key={clearings}
          label={w[whose].search}
          onSearch={(typed) => setFilter({ ...filter, words: typed })}
        />
        <Pick
          label={w.show}
          options={(Object.keys(SHOWN) as (keyof typeof SHOWN)[]).map((each) => [each, w.shown[each]] as const)}
          value={shown}
          onChange={(each) => setFilter({ ...filter, shown: each })}
        />
        <Pick
          label={t.chat.device}
          options={[["", w.anyDevice], ...deviceOptions(devices)]}
          value={device}
          onChange={(id) => setFilter({ ...filter, device: id })}
        />
      </div>
      {!runs.data && <Unloaded error={runs.error} retry={runs.refetch} />}
      {runs.data?.length === 0 &&
        !runs.isPlaceholderData &&
        (isFiltered ? (
          <Empty icon={SearchX} title={w.noMatch} hint={w.noMatchHint} data-testid="no-match">
            <Button onPress={clear}>{w.clear}</Button>
          </Empty>
        ) : (
          <Empty icon={ListChecks} title={w[whose].none} hint={w[whose].noneHint}>
            {firstStep}
          </Empty>
        ))}
      <ul className="rows wrapping" aria-busy={runs.isPlaceholderData}>
        {runs.data?.map(children)}
      </ul>
      <ShowMore of={runs} />
    </>
  );
}
