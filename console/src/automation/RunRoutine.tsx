import { useMutation } from "@tanstack/react-query";
import { Eye, Play } from "lucide-react";
import { useRef, useState } from "react";
import { answer, api, withPath } from "../api/client";
import { usePlan } from "../api/queries";
import type { Plan, Schemas } from "../api/types";
import { useLanguage, useWords } from "../i18n";
import { useRoutineWords } from "../i18n/routines";
import { PlanCard } from "../plans/PlanCard";
import { announce } from "../ui/Announcer";
import { Button } from "../ui/Button";
import { Flag } from "../ui/fields";
import { Form } from "../ui/Form";
import { Notice, RequestError } from "../ui/Notice";
import { givenFor, InputFields, useDeviceChoice, type Values } from "./inputs";
import { ROUTINE, type Routine } from "./queries";
import { RepairOffer } from "./Repair";

type Unchecked = Schemas["DryRun"]["unchecked"];

const reveal = (card: HTMLElement | null) => card?.scrollIntoView({ block: "nearest" });

export function RunRoutine({ routine }: { routine: Routine }) {
  const t = useWords();
  const w = useRoutineWords();
  const [deviceId, deviceField] = useDeviceChoice();
  const [values, setValues] = useState<Values>({});
  const [opensFirst, setOpensFirst] = useState(false);
  const [shown, setShown] = useState<{ plan: Plan; unchecked: Unchecked }[]>([]);
  const form = useRef<HTMLFormElement>(null);
  function show(plan: Plan, unchecked: Unchecked = []) {
    setShown((earlier) => [{ plan, unchecked }, ...earlier]);
    announce(t.chat.planArrived(plan.steps.length, plan.device.name));
  }
  const propose = useMutation({
    async mutationFn(isDry: boolean): Promise<Schemas["DryRun"]> {
      const path = withPath({ routine_id: routine.id });
      const body = { device_id: deviceId, version: routine.version, inputs: givenFor(routine, values) };
      return isDry
        ? answer(api.POST(`${ROUTINE}/dry-runs`, { ...path, body: { ...body, open_first: opensFirst } }))
        : { plan: await answer(api.POST(`${ROUTINE}/plans`, { ...path, body })), unchecked: [] };
    },
    onSuccess: ({ plan, unchecked }) => plan && show(plan, unchecked),
  });
  const button = (isDry: boolean) => ({
    isPending: propose.isPending && propose.variables === isDry,
    isDisabled: !deviceId || (propose.isPending && propose.variables !== isDry),
  });
  return (
    <div className="stack">
      <Form
        ref={form}
        className="panel form stack"
        isPending={propose.isPending}
        onSubmit={() => propose.mutate(false)}
      >
        {deviceField}
        <div className="pairs">
          <InputFields routine={routine} values={values} onChange={setValues} />
        </div>
        <Flag label={w.opensFirst} hint={w.dryHint} value={opensFirst} onChange={setOpensFirst} />
        <RequestError error={propose.error} />
        <div className="actions">
          <Button type="submit" variant="primary" icon={Play} {...button(false)}>
            {w.plan}
          </Button>
          <Button icon={Eye} {...button(true)} onPress={() => form.current?.reportValidity() && propose.mutate(true)}>
            {w.dryRun}
          </Button>
        </div>
        {propose.data?.plan === null && <NotChecked lead={w.nothingToTry} steps={propose.data.unchecked} />}
      </Form>
      {shown.map(({ plan, unchecked }) => (
        <div key={plan.id} ref={reveal} className="stack">
          <NotChecked lead={w.unchecked} steps={unchecked} />
          <PlanCard plan={plan} onPlanned={(next) => show(next, unchecked)} />
          <RepairAfter planId={plan.id} />
        </div>
      ))}
    </div>
  );
}

function RepairAfter({ planId }: { planId: string }) {
  const runId = usePlan(planId).data?.run_id;
  return runId && <RepairOffer runId={runId} />;
}

function NotChecked({ lead, steps }: { lead: string; steps: Unchecked }) {
  const w = useRoutineWords();
  const language = useLanguage();
  return (
    steps.length > 0 && (
      <Notice tone="warn" role="status" data-testid="unchecked">
        {lead}
        <ul className="bullets">
          {[...new Set(steps.map(({ reason }) => reason[language]))].map((why) => (
            <li key={why}>
              <strong>
                {w.steps(steps.filter(({ reason }) => reason[language] === why).map(({ number }) => number))}
              </strong>{" "}
              {why}
            </li>
          ))}
        </ul>
      </Notice>
    )
  );
}
