import { Link } from "wouter";
import { answer, api } from "../api/client";
import { useDevices } from "../api/queries";
import { useWords } from "../i18n";
import { useRunWords } from "../i18n/runs";
import { duration } from "../i18n/time";
import { placeOf, useDeviceName } from "../plans/device";
import { RunBadge } from "../plans/marks";
import { PlanName } from "../plans/PlanName";
import { Stop } from "../plans/Stop";
import { Intro } from "../ui/Page";
import { Time } from "../ui/Time";
import { RunList } from "./RunList";

export default function MyRuns() {
  const t = useWords();
  const w = useRunWords().mine;
  const deviceName = useDeviceName();
  const firstStep = (
    <div className="actions">
      <Link href="/chat" className="button plain">
        {t.chat.new}
      </Link>
      <Link href="/runs/new" className="button plain">
        {w.build}
      </Link>
    </div>
  );
  return (
    <>
      <Intro text={w.intro} />
      <RunList
        whose="mine"
        read={(query) => answer(api.GET("/api/v1/runs", { params: { query } }))}
        devices={useDevices().data}
        firstStep={firstStep}
      >
        {(run) => (
          <li key={run.id} data-testid="run" data-state={run.status}>
            <div>
              <Link href={`/runs/${run.id}`} className="row-link">
                <PlanName title={run.title} first={run.first_step} steps={run.step_count} />
              </Link>
              <p className="meta">
                <bdi>{deviceName(placeOf(run.device, run.on_server))}</bdi>
                <Time at={run.created_at} />
                {run.ended_at && <span>{duration(run.created_at, run.ended_at, t)}</span>}
              </p>
            </div>
            <div className="actions">
              <Stop run={run} />
              <RunBadge status={run.status} />
            </div>
          </li>
        )}
      </RunList>
    </>
  );
}
