import { Eye, Pencil, Plus, Server, TriangleAlert } from "lucide-react";
import type { Plan, PlanStep } from "../api/types";
import { useWords } from "../i18n";
import { useCardWords } from "../i18n/cards";
import { Badge } from "../ui/Badge";
import { Notice } from "../ui/Notice";
import { placeOfPlan, SERVER_DEVICE } from "./device";
import { LOOKS } from "./looks";
import { RiskBadge } from "./marks";
import { FullSentence } from "./Sentence";

const LONG_STEP_S = 60;

/** A mark under every step would soon go unread, so an ordinary one that acts has none. */
export function Consequence({ step }: { step: PlanStep }) {
  const t = useWords();
  return (
    <>
      {(!step.acts || step.risk === "high") && (
        <Badge bare look={{ tone: "neutral", icon: step.acts ? TriangleAlert : Eye }}>
          {step.acts ? t.plan.cannotUndo : t.plan.readsOnly}
        </Badge>
      )}
      {step.risk === "high" && <RiskBadge risk="high" />}
    </>
  );
}

export function PlannedSteps({ plan }: { plan: Plan }) {
  const t = useWords();
  const w = useCardWords();
  return (
    <>
      {plan.earlier.length > 0 && <Earlier steps={plan.earlier} />}
      <Dropped plan={plan} />
      <ol className="steps">
        {plan.steps.map((step, index) => (
          <li key={step.id} data-testid="step">
            <span className="step-number">{index + 1}</span>
            <div className="step-body">
              <FullSentence sentence={step.sentence} replaces={step.change === "changed" ? plan.removed : undefined} />
              <p className="meta">
                {step.change && (
                  <Badge
                    bare
                    look={{ tone: "busy", icon: step.change === "added" ? Plus : Pencil }}
                    data-testid="change"
                  >
                    {t.plan.change[step.change]}
                  </Badge>
                )}
                <Consequence step={step} />
                {(step.change ?? step.timeout_s > LONG_STEP_S) && <span>{w.timeLimit(step.timeout_s)}</span>}
                <OnServer plan={plan} step={step} />
                <StepName plan={plan} step={step} />
              </p>
            </div>
          </li>
        ))}
      </ol>
    </>
  );
}

/** What the version before had and this one has not. A step that it carried out is listed as done instead. */
function Dropped({ plan }: { plan: Plan }) {
  const t = useWords();
  const done = plan.earlier
    .filter(({ state }) => state === "succeeded")
    .map(({ sentence }) => JSON.stringify(sentence));
  const removed = plan.removed.filter((sentence) => !done.includes(JSON.stringify(sentence)));
  if (removed.length === 0 && !plan.previous_device) return null;
  return (
    <div className="earlier stack" data-testid="dropped">
      {plan.previous_device && (
        <Notice tone="warn">{t.plan.otherDevice(plan.previous_device.name, plan.device.name)}</Notice>
      )}
      {removed.length > 0 && <p className="aside">{t.plan.removed(plan.version - 1)}</p>}
      {removed.map((sentence, index) => (
        <del key={index}>
          <FullSentence sentence={sentence} />
        </del>
      ))}
    </div>
  );
}

function Earlier({ steps }: { steps: Plan["earlier"] }) {
  const t = useWords();
  return (
    <div className="earlier stack" data-testid="earlier">
      <p className="aside">{t.plan.earlier}</p>
      {steps.map(({ version, sentence, state, effect }, index) => (
        <div key={index}>
          <FullSentence sentence={sentence} />
          <p className="meta">
            <Badge bare look={LOOKS[state]}>
              {t.run.task[state]}
            </Badge>
            {effect !== "unknown" && <span>{t.run.effect[effect]}</span>}
            <span>{t.plan.version(version)}</span>
          </p>
        </div>
      ))}
    </div>
  );
}

/** For a step that does not run where its card's head says. */
export function OnServer({ plan, step }: { plan: Plan; step: PlanStep }) {
  const w = useCardWords();
  return (
    step.on_server &&
    placeOfPlan(plan).id !== SERVER_DEVICE && (
      <Badge bare look={{ tone: "neutral", icon: Server }} data-testid="on-server">
        {w.onServer}
      </Badge>
    )
  );
}

/** References name a step by its id, so the id is shown wherever a later step uses it. */
export function StepName({ plan, step }: { plan: Plan; step: PlanStep }) {
  const isUsed = plan.steps.some(({ sentence }) =>
    [...sentence.en.map((part) => part.text), ...sentence.details.map((detail) => detail.value)].some((text) =>
      text.startsWith(`‹${step.id}.`),
    ),
  );
  return isUsed && <span className="reference">‹{step.id}›</span>;
}
