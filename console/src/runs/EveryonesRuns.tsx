import { CircleStop } from "lucide-react";
import { Link } from "wouter";
import { answer, api, withPath } from "../api/client";
import { useMay, useSession, useVisibleDevices } from "../api/queries";
import type { OverseenRun } from "../api/types";
import { useWords } from "../i18n";
import { wordFor } from "../i18n/cards";
import { useRunWords } from "../i18n/runs";
import { placeOf, useDeviceName } from "../plans/device";
import { RunBadge } from "../plans/marks";
import { ConfirmButton } from "../ui/Dialog";
import { Intro } from "../ui/Page";
import { Time } from "../ui/Time";
import { RunList } from "./RunList";
import { TemporalLink } from "./TemporalLink";

export default function EveryonesRuns() {
  return (
    <>
      <Intro text={useRunWords().everyone.intro} />
      <RunList
        whose="everyone"
        read={(query) => answer(api.GET("/api/v1/oversight/runs", { params: { query } }))}
        devices={useVisibleDevices().data}
      >
        {(run) => <Row key={run.id} run={run} />}
      </RunList>
    </>
  );
}

function Row({ run }: { run: OverseenRun }) {
  const t = useWords();
  const w = useRunWords().everyone;
  const isOwn = useSession().user.id === run.requester_id;
  const mayStop = useMay()("manage_devices") && !run.ended_at && run.status !== "cancel_requested";
  const title = w.whose(run.requester, useDeviceName()(placeOf(run.device, run.on_server && run.step_count === 1)));
  return (
    <li data-testid="run" data-state={run.status}>
      <div>
        {isOwn ? (
          <Link href={`/runs/${run.id}`} className="row-link">
            {title}
          </Link>
        ) : (
          <p className="row-title">{title}</p>
        )}
        <p className="meta">
          <span>{t.run.step(run.step_number, run.step_count)}</span>
          <code>{run.capability}</code>
          {run.error_code && <span title={run.error_code}>{wordFor(w.causes, run.error_code)}</span>}
          <Time at={run.created_at} />
        </p>
      </div>
      <div className="actions">
        {mayStop && (
          <ConfirmButton
            icon={CircleStop}
            action={t.run.stop}
            title={w.stopTitle(run.requester, run.device.name)}
            hint={w.stopHint}
            change={() => answer(api.POST("/api/v1/oversight/runs/{run_id}/cancel", withPath({ run_id: run.id })))}
            refreshes={["runs", "approvals"]}
          />
        )}
        <RunBadge status={run.status} />
        <TemporalLink runId={run.id} small />
      </div>
    </li>
  );
}
