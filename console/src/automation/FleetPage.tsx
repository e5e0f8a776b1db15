import { useQuery } from "@tanstack/react-query";
import { answer, api, withPath } from "../api/client";
import { POLL_MS, whileWorking } from "../api/polling";
import type { Failure } from "../api/types";
import { useLanguage } from "../i18n";
import { useFleetWords } from "../i18n/fleets";
import { Meter, Part } from "../ui/lists";
import { FailureNotice, Notice, Prose } from "../ui/Notice";
import { FleetGrid } from "./FleetGrid";
import { CELL_LOOKS } from "./looks";
import { MandateCard, Withdraw } from "./MandateCard";
import { Counts, Detail, PauseButton, Status, stillReadable, Unread } from "./parts";
import { isAgreed, sum } from "./queries";
import { fleetStanding } from "./standing";

const MOST_NAMED = 8;
const FLEET = "/api/v1/fleets/{fleet_id}";

export default function FleetPage({ id }: { id: string }) {
  const w = useFleetWords();
  const path = withPath({ fleet_id: id });
  const query = useQuery({
    queryKey: ["automation", "fleet", id],
    queryFn: () => answer(api.GET(FLEET, path)),
    refetchInterval(polled) {
      const { data } = polled.state;
      return data?.finished ? POLL_MS : whileWorking(polled, data && fleetStanding(data));
    },
  });
  const fleet = stillReadable(query);
  if (!fleet) return <Unread of="fleets" query={query} />;

  const { mandate, counts, cells } = fleet;
  const standing = fleetStanding(fleet);
  const troubled = cells.flatMap(({ device, error }) => (error ? [{ device, why: error }] : []));
  const succeeded = sum(counts, ["succeeded"]);
  const actions = mandate.state === "in_force" && (
    <>
      <PauseButton
        paused={fleet.paused}
        set={(paused) => answer(api.POST(`${FLEET}/${paused ? "pause" : "resume"}`, path))}
      />
      <Withdraw mandate={mandate} />
    </>
  );
  return (
    <Detail of="fleets" title={mandate.routine.name} intro={w.onGroup(fleet.group)}>
      {isAgreed(mandate) && (
        <>
          <Status standing={standing} actions={actions} error={query.error}>
            <Meter isProgress label={w.succeeded(succeeded, cells.length)} used={succeeded} limit={cells.length} />
            <Counts counts={counts} looks={CELL_LOOKS} names={w.cell} />
            {standing === "pausing" && <Notice>{w.pausing}</Notice>}
            {mandate.error && (
              <FailureNotice failure={mandate.error} tone={standing === "stopped" ? "neutral" : "bad"} />
            )}
          </Status>
          <FleetGrid cells={cells} />
          {troubled.length > 0 && (
            <Part title={w.causes}>
              <Causes of={troubled} />
            </Part>
          )}
        </>
      )}
      {fleet.left_out.length > 0 && (
        <Part title={w.leftOut}>
          <Causes of={fleet.left_out} />
        </Part>
      )}
      <MandateCard mandate={mandate} isOwn />
    </Detail>
  );
}

/** Each cause once, with the devices that share it. */
function Causes({ of: devices }: { of: { device: { name: string }; why: Failure }[] }) {
  const w = useFleetWords();
  const language = useLanguage();
  const named = new Map<string, string[]>();
  for (const { device, why } of devices) {
    const names = named.get(why.message[language]) ?? [];
    names.push(device.name);
    named.set(why.message[language], names);
  }
  return (
    <ul className="rows" data-testid="causes">
      {[...named].map(([cause, names]) => (
        <li key={cause}>
          <div>
            <bdi className="row-title">{w.some(names.slice(0, MOST_NAMED), names.length - MOST_NAMED)}</bdi>
            <p className="aside">
              <Prose>{cause}</Prose>
            </p>
          </div>
        </li>
      ))}
    </ul>
  );
}
