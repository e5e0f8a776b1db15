import { useMutation, useQuery } from "@tanstack/react-query";
import { CircleStop } from "lucide-react";
import { answer, api, withPath } from "../api/client";
import { whileWorking } from "../api/polling";
import type { Schemas } from "../api/types";
import { useWords } from "../i18n";
import { useChatWords } from "../i18n/chat";
import { CardHead } from "../plans/CardFrame";
import { useDeviceName } from "../plans/device";
import { LOOKS } from "../plans/looks";
import { RunLink } from "../plans/marks";
import { Value } from "../plans/Output";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Fold } from "../ui/Fold";
import { FailureNotice, RequestError } from "../ui/Notice";

export const useScript = (id: string) =>
  useQuery({
    queryKey: ["script", id],
    queryFn: () => answer(api.GET("/api/v1/scripts/{script_id}", withPath({ script_id: id }))),
    refetchInterval(polled) {
      const { data } = polled.state;
      const isAsking = data?.calls.some(({ state }) => state === "card");
      return !data?.ended_at && whileWorking(polled, isAsking ? "asking" : data?.status);
    },
  });

export function ScriptBadge({ status }: Pick<Schemas["ScriptView"], "status">) {
  const w = useChatWords().script;
  return <Badge look={LOOKS[status === "stopping" ? "cancel_requested" : status]}>{w.status[status]}</Badge>;
}

export default function ScriptCard({ id }: { id: string }) {
  const t = useWords();
  const w = useChatWords().script;
  const deviceName = useDeviceName();
  const path = withPath({ script_id: id });
  const { data, error, refetch } = useScript(id);
  const cancel = useMutation({
    mutationFn: () => answer(api.POST("/api/v1/scripts/{script_id}/cancel", path)),
    onSuccess: () => refetch(),
  });
  if (!data) return <RequestError error={error} />;
  const { calls, code, value } = data;
  const status = (
    <>
      <ScriptBadge status={data.status} />
      {data.status === "running" && (
        <Button small icon={CircleStop} isPending={cancel.isPending} onPress={() => cancel.mutate()}>
          {t.run.stop}
        </Button>
      )}
    </>
  );
  return (
    <div role="group" aria-label={w.title} className="card" data-testid="script" data-state={data.status}>
      <CardHead title={w.title} status={status}>
        <bdi className="device-name">{deviceName(data.device)}</bdi>
        <span>{w.calls(calls.length)}</span>
      </CardHead>
      <div className="card-body script">
        <ol className="calls">
          {calls.map(({ path, capability, line, state, effect, run_id: run, error: failure }) => (
            <li key={path} data-testid="script-call" data-state={state}>
              <p className="meta">
                <span>{w.line(line)}</span>
                <code>{capability}</code>
                <Badge bare look={LOOKS[state === "card" ? "proposed" : state]}>
                  {state === "card" ? t.plan.state.proposed : t.run.task[state]}
                </Badge>
                {(effect === "sent" || effect === "verified") && <span>{t.run.effect[effect]}</span>}
                {run && <RunLink id={run} />}
              </p>
              {failure && failure.code !== data.error?.code && <FailureNotice failure={failure} tone="neutral" />}
            </li>
          ))}
        </ol>
        {data.error && <FailureNotice failure={data.error} />}
        <RequestError error={cancel.error ?? error} />
        {value !== null && (
          <div className="output" role="group" aria-label={w.value} tabIndex={0}>
            <p className="aside">{w.value}</p>
            <Value value={value} />
          </div>
        )}
        <Fold title={w.code}>
          <ol className="log code" dir="ltr">
            {code.split("\n").map((line, index) => (
              <li key={index}>{line}</li>
            ))}
          </ol>
        </Fold>
      </div>
    </div>
  );
}
