import { useState } from "react";
import { answer, api, withPath } from "../api/client";
import { useChange, useDevices, useUnknownOutcomes } from "../api/queries";
import type { Plan, Sentence } from "../api/types";
import { LatestScreen } from "../devices/LatestScreen";
import { useWords } from "../i18n";
import { useCardWords } from "../i18n/cards";
import { useNow } from "../lib/clock";
import { Button } from "../ui/Button";
import { Field } from "../ui/fields";
import { Fold } from "../ui/Fold";
import { RequestError } from "../ui/Notice";
import { Deadline } from "../ui/Time";
import { signsOf } from "./details";
import { useDeviceName } from "./device";
import { InLine } from "./Sentence";

interface Props {
  taskId: string;
  place: Plan["device"];
  /** Absent if the step is private to someone else. */
  sentence?: Sentence;
  onSettled?: (happened: boolean) => void;
}

export function UnknownOutcome({ taskId, place, sentence, onSettled }: Props) {
  const t = useWords();
  const w = useCardWords().check;
  const device = useDeviceName()(place);
  const mayLook = useDevices().data?.some(({ id }) => id === place.id);
  const signs = sentence ? signsOf(sentence) : [];
  const [howKnown, setHowKnown] = useState("");
  const resolve = useChange(
    async (happened: boolean) => {
      const body = { happened, how_known: howKnown };
      await answer(api.POST("/api/v1/tasks/{task_id}/resolve", { ...withPath({ task_id: taskId }), body }));
      onSettled?.(happened);
    },
    ["unknown", "runs"],
  );
  const allowedUntil = useUnknownOutcomes().data?.find((each) => each.task_id === taskId)?.allowed_until;
  const end = allowedUntil ? Date.parse(allowedUntil) : 0;
  const mayStillAct = useNow(1000, end) <= end;
  return (
    <div className="ask" data-tone="doubt" data-testid="unknown-outcome">
      <div>
        <h3>{t.unknown.title}</h3>
        <p>{t.unknown.hint(device)}</p>
      </div>
      <p className="aside" data-testid="what-to-check">
        {signs.length > 0 ? (
          <>
            {w.sign}
            <InLine details={signs} />
          </>
        ) : (
          w.otherwise
        )}
      </p>
      {mayLook && (
        <Fold title={w.screen}>
          <LatestScreen deviceId={place.id} />
        </Fold>
      )}
      <Field label={t.unknown.how} value={howKnown} onChange={setHowKnown} maxLength={2000} isRequired />
      {allowedUntil && mayStillAct && (
        <p className="aside">
          <Deadline at={allowedUntil} say={t.unknown.mayStillAct} />
        </p>
      )}
      <RequestError error={resolve.error} />
      <div className="actions decide">
        {[true, false].map((happened) => (
          <Button
            key={String(happened)}
            isDisabled={
              !howKnown.trim() || (mayStillAct && !happened) || (resolve.isPending && resolve.variables !== happened)
            }
            isPending={resolve.isPending && resolve.variables === happened}
            onPress={() => resolve.mutate(happened)}
          >
            {happened ? t.unknown.happened : t.unknown.didNot}
          </Button>
        ))}
      </div>
    </div>
  );
}
