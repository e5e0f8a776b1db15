import { useMutation, useQuery } from "@tanstack/react-query";
import { Monitor, RefreshCw } from "lucide-react";
import { useEffect, useState } from "react";
import { Link } from "wouter";
import { answer, api, cache, withPath } from "../api/client";
import { takeRun, useRun } from "../api/following";
import { useDevices } from "../api/queries";
import type { RunUpdate } from "../api/types";
import { useWords } from "../i18n";
import { useCardWords } from "../i18n/cards";
import { Picture } from "../plans/Artifacts";
import { situation } from "../plans/situation";
import { Stop } from "../plans/Stop";
import { Button } from "../ui/Button";
import { FailureNotice, Notice, RequestError } from "../ui/Notice";
import { Time } from "../ui/Time";

/** The latest picture that this person's own steps took on a device. Refresh confirms one step that takes another. */
export function LatestScreen({ deviceId }: { deviceId: string }) {
  return <OfDevice key={deviceId} deviceId={deviceId} />;
}

function useScreen(deviceId: string) {
  // A run that is followed elsewhere on the page says when one of its pictures has arrived.
  useEffect(() => {
    const seen = new Map<string, number>();
    return cache.getQueryCache().subscribe(({ type, query }) => {
      const [kind] = query.queryKey as unknown[];
      const update = type === "updated" && kind === "run" ? (query.state.data as RunUpdate | undefined) : undefined;
      if (update?.run.device.id !== deviceId) return;
      const latest = update.events.findLast((event) => event.kind === "task.artifact")?.seq ?? 0;
      if (latest > (seen.get(update.run.id) ?? 0)) {
        void cache.invalidateQueries({ queryKey: ["runs", "screen", deviceId] });
      }
      seen.set(update.run.id, latest);
    });
  }, [deviceId]);
  return useQuery({
    queryKey: ["runs", "screen", deviceId],
    queryFn: () => answer(api.GET("/api/v1/devices/{device_id}/screen", withPath({ device_id: deviceId }))),
    gcTime: 0,
  });
}

function OfDevice({ deviceId }: { deviceId: string }) {
  const w = useCardWords().latestScreen;
  const { data: screen, error } = useScreen(deviceId);
  const device = useDevices().data?.find(({ id }) => id === deviceId);
  const refresh = useMutation({
    mutationFn: () => answer(api.POST("/api/v1/devices/{device_id}/screen/refresh", withPath({ device_id: deviceId }))),
    onSuccess: takeRun,
  });
  // Kept after its end, since its picture arrives later and its failure must be said.
  const [lookId, setLookId] = useState<string>();
  const newest = screen?.refresh_id ?? refresh.data?.run.id;
  if (newest && newest !== lookId) setLookId(newest);
  // Without the grant, nothing that was seen there stays on the screen.
  if (!device) return null;

  const picture = error && !error.mayPass ? null : screen?.picture;
  const caption = (picture?.of_page ?? !device.has_display) ? w.page(device.name) : w.screen(device.name);
  return (
    <div role="group" aria-label={caption} className="latest-screen" data-testid="latest-screen">
      {picture ? (
        <Picture key={picture.artifact_id} taskId={picture.task_id} id={picture.artifact_id} caption={caption} bare />
      ) : (
        <div className="no-screen">
          <Monitor />
          {screen && <strong>{w.none}</strong>}
          {screen && <small>{w.hint}</small>}
        </div>
      )}
      <div className="screen-foot">
        <p className="meta">
          {picture && (
            <>
              <Link href={`/runs/${picture.run_id}`}>
                <Time at={picture.seen_at} say={w.taken} />
              </Link>
              <span>{w.notLive}</span>
            </>
          )}
        </p>
        <Button
          small
          icon={RefreshCw}
          data-testid="refresh-screen"
          isPending={refresh.isPending || Boolean(screen?.refresh_id)}
          onPress={() => refresh.mutate()}
        >
          {w.refresh}
        </Button>
      </div>
      <RequestError error={refresh.error ?? error} />
      {lookId && !refresh.error && <Look key={lookId} runId={lookId} shownAt={picture?.seen_at} />}
    </div>
  );
}

/** What holds a refresh up, or why it gave no picture. */
function Look({ runId, shownAt }: { runId: string; shownAt: string | undefined }) {
  const t = useWords();
  const w = useCardWords().latestScreen;
  const { data } = useRun(runId);
  if (!data) return null;
  const { run } = data;
  if (run.ended_at) {
    const isPast = shownAt && Date.parse(shownAt) > Date.parse(run.ended_at);
    if (!run.error || run.error.code === "RUN_CANCELLED" || isPast) return null;
    return run.error.code === "NO_PAGE_OPEN" ? (
      <Notice role="status">{w.noPage}</Notice>
    ) : (
      <FailureNotice role="alert" failure={run.error} />
    );
  }
  const note = run.status === "awaiting_approval" ? w.needsApproval : situation(data, t);
  return (
    note && (
      <Notice tone="warn" role="status" action={<Stop run={run} />}>
        {note}
      </Notice>
    )
  );
}
