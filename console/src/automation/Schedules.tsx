import { useQuery } from "@tanstack/react-query";
import { CalendarClock } from "lucide-react";
import { Link } from "wouter";
import { answer, api } from "../api/client";
import { POLL_MS } from "../api/polling";
import { useScheduleWords } from "../i18n/schedules";
import { Rows } from "../ui/lists";
import { Intro } from "../ui/Page";
import { Deadline } from "../ui/Time";
import { FiringBadge } from "./Firings";
import { NewLink, StandingBadge } from "./parts";
import { scheduleStanding } from "./standing";

export default function Schedules() {
  const w = useScheduleWords();
  const query = useQuery({
    queryKey: ["automation", "schedules"],
    queryFn: () => answer(api.GET("/api/v1/schedules")),
    refetchInterval: POLL_MS,
  });
  return (
    <>
      <Intro text={w.intro}>
        <NewLink href="/schedules/new">{w.new}</NewLink>
      </Intro>
      <Rows query={query} icon={CalendarClock} none={[w.none, w.noneHint]}>
        {(schedule) => {
          const { id, mandate, next_firings: next, last_firing: last } = schedule;
          return (
            <li key={id} data-testid="schedule">
              <div>
                <Link href={`/schedules/${id}`} className="row-link">
                  <bdi>{mandate.routine.name}</bdi>
                </Link>
                <p className="meta">
                  <bdi>{`${schedule.when} · ${schedule.time_zone}`}</bdi>
                  <bdi>{mandate.devices[0]?.name}</bdi>
                  {mandate.state === "in_force" && next[0] && <Deadline at={next[0]} say={w.next} />}
                  {last && <FiringBadge firing={last} say={w.last} />}
                </p>
              </div>
              <StandingBadge standing={scheduleStanding(schedule)} />
            </li>
          );
        }}
      </Rows>
    </>
  );
}
