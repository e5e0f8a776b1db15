import { useInfiniteQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { answer, api } from "../api/client";
import { POLL_MS } from "../api/polling";
import type { Schemas } from "../api/types";
import { LOCALES, useLanguage, useWords } from "../i18n";
import { useScheduleWords } from "../i18n/schedules";
import { LOOKS } from "../plans/looks";
import { Badge } from "../ui/Badge";
import { ShowMore } from "../ui/Button";
import { Prose, Unloaded } from "../ui/Notice";
import { ROW_LOOKS } from "./looks";
import { SCHEDULE, type Schedule } from "./queries";

const PAGE = 20;

type Firing = Schemas["FiringView"];

/** On the schedule's own clock, which need not be the reader's. */
function ZonedTime({ at, zone }: { at: string; zone: string }) {
  const written = new Date(at).toLocaleString(LOCALES[useLanguage()], {
    timeZone: zone,
    weekday: "short",
    year: "numeric",
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
    timeZoneName: "short",
  });
  return <time dateTime={at}>{written}</time>;
}

export function NextFirings({ times, zone }: { times: string[]; zone: string }) {
  const w = useScheduleWords();
  return (
    times.length > 0 && (
      <div className="lines" data-testid="next-firings">
        <h2 className="aside">{w.nextFirings}</h2>
        <ol className="times">
          {times.map((at) => (
            <li key={at}>
              <ZonedTime at={at} zone={zone} />
            </li>
          ))}
        </ol>
      </div>
    )
  );
}

export function FiringBadge({ firing, say }: { firing: Firing; say?: (outcome: string) => string }) {
  const t = useWords();
  const w = useScheduleWords();
  const { state, run_status: status } = firing;
  const looks = {
    waiting: LOOKS.waiting_for_desktop,
    started: LOOKS.queued,
    skipped: ROW_LOOKS.skipped,
    unknown: LOOKS.unknown_outcome,
  };
  const outcome = status ? t.run.status[status] : w.firing[state];
  return (
    <Badge bare={say !== undefined} look={status ? LOOKS[status] : looks[state]}>
      {say?.(outcome) ?? outcome}
    </Badge>
  );
}

export function Firings({ schedule: { id, time_zone: zone } }: { schedule: Schedule }) {
  const w = useScheduleWords();
  const language = useLanguage();
  const pages = useInfiniteQuery({
    queryKey: ["automation", "firings", id],
    queryFn: ({ pageParam: before }) =>
      answer(api.GET(`${SCHEDULE}/firings`, { params: { path: { schedule_id: id }, query: { before, limit: PAGE } } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page: Firing[]) => page[PAGE - 1]?.due_at,
    select: ({ pages }) => pages.flat(),
    refetchInterval: POLL_MS,
  });
  if (!pages.data) return <Unloaded error={pages.error} retry={pages.refetch} />;
  if (pages.data.length === 0) return <p className="muted">{w.noFirings}</p>;
  return (
    <>
      <ul className="rows">
        {pages.data.map((firing) => {
          const time = <ZonedTime at={firing.due_at} zone={zone} />;
          return (
            <li key={firing.due_at} data-testid="firing" data-state={firing.run_status ?? firing.state}>
              <div>
                {firing.run_id ? (
                  <Link href={`/runs/${firing.run_id}`} className="row-link">
                    {time}
                  </Link>
                ) : (
                  <span className="row-title">{time}</span>
                )}
                {firing.error && (
                  <p className="aside">
                    <Prose>{firing.error.message[language]}</Prose>
                  </p>
                )}
              </div>
              <FiringBadge firing={firing} />
            </li>
          );
        })}
      </ul>
      <ShowMore of={pages} />
    </>
  );
}
