import { useQuery } from "@tanstack/react-query";
import { Table2 } from "lucide-react";
import { Link } from "wouter";
import { answer, api } from "../api/client";
import { POLL_MS } from "../api/polling";
import { useTableWords } from "../i18n/tables";
import { Rows } from "../ui/lists";
import { Intro } from "../ui/Page";
import { Time } from "../ui/Time";
import { NewLink, StandingBadge } from "./parts";
import { sum } from "./queries";
import { tableStanding } from "./standing";

export default function Tables() {
  const w = useTableWords();
  const query = useQuery({
    queryKey: ["automation", "tables"],
    queryFn: () => answer(api.GET("/api/v1/tables")),
    refetchInterval: POLL_MS,
  });
  return (
    <>
      <Intro text={w.intro}>
        <NewLink href="/tables/new">{w.new}</NewLink>
      </Intro>
      <Rows query={query} icon={Table2} none={[w.none, w.noneHint]}>
        {(table) => (
          <li key={table.id} data-testid="table">
            <div>
              <Link href={`/tables/${table.id}`} className="row-link">
                <bdi>{table.file_name}</bdi>
              </Link>
              <p className="meta">
                <bdi>{table.mandate.routine.name}</bdi>
                <span>{w.entered(sum(table.counts, ["done", "already_done"]), sum(table.counts))}</span>
                <Time at={table.mandate.created_at} />
              </p>
            </div>
            <StandingBadge standing={tableStanding(table)} />
          </li>
        )}
      </Rows>
    </>
  );
}
