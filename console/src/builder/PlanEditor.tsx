import "./builder.css";
import { useMutation } from "@tanstack/react-query";
import { Eye, Plus, Undo2 } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { answer, api, withPath } from "../api/client";
import { useCapabilities, useDevices } from "../api/queries";
import type { Capability, Plan } from "../api/types";
import { deviceOptions } from "../devices/DevicePick";
import { useWords } from "../i18n";
import { useBuilderWords } from "../i18n/builder";
import { useRequestId } from "../lib/uuid";
import { SERVER_DEVICE } from "../plans/device";
import type { Fields } from "../plans/values";
import { Button } from "../ui/Button";
import { Field, Pick } from "../ui/fields";
import { Form } from "../ui/Form";
import { Notice, RequestError, Unloaded } from "../ui/Notice";
import { CapabilityMenu } from "./CapabilityMenu";
import { NumberControl, Problems } from "./controls";
import { below, type Draft, type DraftStep, moved, newKey, placed, type Problem, standing, writtenOf } from "./draft";
import { blank, type Schema, shapesOf } from "./schema";
import { StepEditor } from "./StepEditor";

const OPEN_UP_TO = 3;

interface Props {
  draft: Draft;
  onChange: (draft: Draft) => void;
  deviceId: string;
  onDevice: (id: string) => void;
  /** The plan of which this is the next version. */
  revises?: string;
  onPlanned: (plan: Plan) => void;
  /** Buttons beside the main one. */
  children?: ReactNode;
}

function useProposal({ draft, deviceId, revises, onPlanned }: Props) {
  const [checked, setChecked] = useState({ draft, problems: [] as Problem[] });
  const withId = useRequestId();
  const propose = useMutation({
    async mutationFn() {
      const body = withId({ device_id: deviceId, plan: writtenOf(draft) });
      const call = revises
        ? api.POST("/api/v1/plans/{plan_id}/revisions", { ...withPath({ plan_id: revises }), body })
        : api.POST("/api/v1/plans", { body });
      const refusal = (await call.catch(() => undefined))?.error as { error?: { details?: Fields } } | undefined;
      const listed = (refusal?.error?.details?.problems ?? []) as Parameters<typeof placed>[0][];
      // A fault in the plan's own fields is named from the top of the request.
      const problems = listed.map((each) =>
        placed({ ...each, place: each.place.replace(/^(body\.)?plan\./, "") }, draft),
      );
      setChecked({ draft, problems });
      return answer(call);
    },
    onSuccess: onPlanned,
  });
  return { propose, checked, problems: standing(checked.problems, checked.draft, draft) };
}

/** Edits a draft and has the server check it. What comes of that is a card, which still has to be confirmed. */
export function PlanEditor(props: Props) {
  const { draft, onChange, deviceId, onDevice, revises, children } = props;
  const t = useWords();
  const w = useBuilderWords();
  const devices = useDevices().data ?? [];
  const capabilities = useCapabilities(deviceId);
  const { propose, checked, problems } = useProposal(props);
  const [isAdding, setAdding] = useState(false);
  const [deleted, setDeleted] = useState<{ step: DraftStep; index: number }>();
  const [folded] = useState(() => new Set(draft.steps.length > OPEN_UP_TO ? draft.steps.map(({ key }) => key) : []));
  const [focused, setFocused] = useState<{ selector: string }>();
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    // After a closing menu or dialog has given the focus back.
    const timer = setTimeout(() => focused && form.current?.querySelector<HTMLElement>(focused.selector)?.focus(), 50);
    return () => clearTimeout(timer);
  }, [focused]);
  useEffect(() => {
    form.current?.querySelector<HTMLElement>("[aria-invalid], [data-testid=problem]")?.focus();
  }, [checked]);

  const { steps } = draft;
  const offered = new Map(capabilities.data?.map((each) => [each.id, each]));
  function arrange(next: DraftStep[], selector: string) {
    onChange({ ...draft, steps: next });
    setFocused({ selector });
  }
  const headOf = ({ key }: DraftStep) => `[data-key="${key}"] .step-toggle`;
  const insert = (step: DraftStep, index: number) => arrange(steps.toSpliced(index, 0, step), headOf(step));
  function add({ id, params_schema }: Capability) {
    const root = params_schema as Schema;
    setAdding(false);
    insert(
      { key: newKey(), capability: id, params: (blank(root, shapesOf(root, root)[0]) ?? {}) as Fields },
      steps.length,
    );
  }
  const places = [...deviceOptions(devices), [SERVER_DEVICE, w.noDevice] as const];
  const ofDeadline = below(problems, "deadline_s");
  const unplaced = problems.filter(
    ({ path: [first] }) => first !== "deadline_s" && !steps.some(({ key }) => key === first),
  );

  return (
    <>
      <Form
        ref={form}
        className="stack plan-editor"
        data-testid="plan-editor"
        isPending={propose.isPending}
        onSubmit={() => steps.length > 0 && propose.mutate()}
      >
        <div className="pairs">
          <Field
            label={w.title}
            value={draft.title}
            onChange={(title) => onChange({ ...draft, title })}
            maxLength={200}
          />
          <Pick label={t.chat.device} options={places} value={deviceId} onChange={onDevice} />
          <div className="value-field">
            <NumberControl
              label={w.deadline}
              value={draft.deadline_s}
              onChange={(seconds) => onChange({ ...draft, deadline_s: seconds as number | undefined })}
            />
            <Problems label={w.deadline} problems={ofDeadline} />
          </div>
        </div>
        {!capabilities.data && <Unloaded error={capabilities.error} retry={capabilities.refetch} />}
        {capabilities.data && (
          <ol className="step-editors">
            {steps.map((step, index) => (
              <StepEditor
                key={step.key}
                {...{ step, index, steps, offered }}
                startsOpen={!folded.has(step.key)}
                problems={below(problems, step.key)}
                onChange={(next) => onChange({ ...draft, steps: steps.with(index, next) })}
                onMove={(to) => arrange(moved(steps, index, to), headOf(step))}
                onCopy={() => insert({ ...step, key: newKey(), id: undefined }, index + 1)}
                onDelete={() => {
                  setDeleted({ step, index });
                  arrange(steps.toSpliced(index, 1), "[data-testid=add-step]");
                }}
              />
            ))}
          </ol>
        )}
        <div className="add-step">
          {steps.length === 0 && <p className="aside">{w.noSteps}</p>}
          <div className="actions">
            <Button icon={Plus} data-testid="add-step" isDisabled={!capabilities.data} onPress={() => setAdding(true)}>
              {w.addStep}
            </Button>
            {deleted && !steps.some(({ key }) => key === deleted.step.key) && (
              <Button variant="quiet" icon={Undo2} onPress={() => insert(deleted.step, deleted.index)}>
                {w.undoDelete}
              </Button>
            )}
          </div>
        </div>
        <Problems label={t.plan.untitled} problems={unplaced} />
        {checked.problems.length === 0 && <RequestError error={propose.error} />}
        {problems.length > 0 && (
          <Notice tone="bad" role="alert">
            {w.mend(problems.length)}
          </Notice>
        )}
        <div className="actions end editor-foot">
          <p className="aside">{revises ? w.revisionHint : w.reviewHint}</p>
          {children}
          <Button
            type="submit"
            variant="primary"
            icon={Eye}
            data-testid="review-plan"
            isDisabled={steps.length === 0}
            isPending={propose.isPending}
          >
            {revises ? w.reviewVersion : w.review}
          </Button>
        </div>
      </Form>
      {isAdding && <CapabilityMenu offered={capabilities.data ?? []} onChoose={add} onClose={() => setAdding(false)} />}
    </>
  );
}
