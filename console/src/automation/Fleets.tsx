import { useQuery } from "@tanstack/react-query";
import { LayoutGrid } from "lucide-react";
import { Link } from "wouter";
import { answer, api } from "../api/client";
import { POLL_MS } from "../api/polling";
import { useFleetWords } from "../i18n/fleets";
import { Rows } from "../ui/lists";
import { Intro } from "../ui/Page";
import { Tags } from "../ui/Tags";
import { Time } from "../ui/Time";
import { NewLink, StandingBadge } from "./parts";
import { sum } from "./queries";
import { fleetStanding } from "./standing";

export default function Fleets() {
  const w = useFleetWords();
  const query = useQuery({
    queryKey: ["automation", "fleets"],
    queryFn: () => answer(api.GET("/api/v1/fleets")),
    refetchInterval: POLL_MS,
  });
  return (
    <>
      <Intro text={w.intro}>
        <NewLink href="/fleets/new">{w.new}</NewLink>
      </Intro>
      <Rows query={query} icon={LayoutGrid} none={[w.none, w.noneHint]}>
        {(fleet) => (
          <li key={fleet.id} data-testid="fleet">
            <div>
              <Link href={`/fleets/${fleet.id}`} className="row-link">
                <bdi>{fleet.mandate.routine.name}</bdi>
              </Link>
              <p className="meta">
                <Tags items={[fleet.group]} />
                <span>{w.succeeded(sum(fleet.counts, ["succeeded"]), sum(fleet.counts))}</span>
                <Time at={fleet.mandate.created_at} />
              </p>
            </div>
            <StandingBadge standing={fleetStanding(fleet)} />
          </li>
        )}
      </Rows>
    </>
  );
}
