/** What the pages that propose a table, a schedule or a fleet have in common. */

import { Repeat } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Link, useLocation, useSearchParams } from "wouter";
import { useChange } from "../api/queries";
import { useWords } from "../i18n";
import { useMandateWords } from "../i18n/mandates";
import { useRoutineWords } from "../i18n/routines";
import { Button } from "../ui/Button";
import { Pick } from "../ui/fields";
import { Form } from "../ui/Form";
import { Empty, Loaded, RequestError } from "../ui/Notice";
import { InputFields, inputsOf } from "./inputs";
import { Detail } from "./parts";
import { type Routine, useRoutine, useRoutines } from "./queries";

type Kind = "tables" | "schedules" | "fleets";
const WAITS_IN_MINUTES = [1, 5, 15, 60, 240, 1440];

interface PageProps {
  of: Kind;
  title: string;
  /** Chosen, until another is. */
  routineId?: string;
  children: (routine: Routine) => ReactNode;
}

export function ProposalPage({ of, title, routineId, children }: PageProps) {
  const t = useWords();
  const w = useRoutineWords();
  const [search, setSearch] = useSearchParams();
  return (
    <Detail of={of} title={title}>
      <Loaded query={useRoutines()}>
        {(routines) => {
          if (routines.length === 0) {
            return (
              <Empty icon={Repeat} title={w.none} hint={w.neededFirst}>
                <Link href="/routines" className="button plain">
                  {t.tabs.routines}
                </Link>
              </Empty>
            );
          }
          const wanted = search.get("routine") ?? routineId;
          const id = (routines.length === 1 && !routineId ? routines[0] : routines.find(({ id }) => id === wanted))?.id;
          return (
            <div className="panel form stack">
              <FormPart of="what" isFirst>
                <Pick
                  label={w.one}
                  options={routines.map((each) => [each.id, `${each.name} · ${each.owner_name}`] as const)}
                  value={id ?? ""}
                  onChange={(routine) => setSearch({ ...Object.fromEntries(search), routine }, { replace: true })}
                />
              </FormPart>
              {id && (
                <Chosen key={id} id={id}>
                  {children}
                </Chosen>
              )}
            </div>
          );
        }}
      </Loaded>
    </Detail>
  );
}

interface PartProps {
  of: keyof ReturnType<typeof useMandateWords>["parts"];
  isFirst?: boolean;
  children: ReactNode;
}

export function FormPart({ of, isFirst, children }: PartProps) {
  const name = useMandateWords().parts[of];
  return (
    <div className={isFirst ? "form-part first" : "form-part"}>
      <h2>{name}</h2>
      <div className="stack">{children}</div>
    </div>
  );
}

export function InputsPart(inputs: ComponentProps<typeof InputFields>) {
  return (
    inputsOf(inputs.routine).length > 0 && (
      <FormPart of="inputs">
        <div className="pairs">
          <InputFields {...inputs} />
        </div>
      </FormPart>
    )
  );
}

function Chosen({ id, children }: { id: string; children: PageProps["children"] }) {
  return <Loaded query={useRoutine(id)}>{children}</Loaded>;
}

interface FormProps {
  of: Kind;
  propose: () => Promise<{ id: string }>;
  isIncomplete?: boolean;
  children: ReactNode;
}

export function ProposalForm({ of, propose, isIncomplete, children }: FormProps) {
  const w = useMandateWords();
  const [, navigate] = useLocation();
  const request = useChange(propose, ["automation"]);
  return (
    <Form
      isPending={request.isPending}
      onSubmit={() => request.mutate(undefined, { onSuccess: ({ id }) => navigate(`/${of}/${id}`) })}
    >
      {children}
      <RequestError error={request.error} />
      <div className="actions review">
        <Button type="submit" variant="primary" isDisabled={isIncomplete} isPending={request.isPending}>
          {w.review}
        </Button>
        <span className="aside">{w.reviewHint}</span>
      </div>
    </Form>
  );
}

export function WaitPick(pick: { hint: string; value: number; onChange: (seconds: number) => void }) {
  const t = useWords();
  const w = useMandateWords();
  const minutes = [...new Set([...WAITS_IN_MINUTES, pick.value / 60])].sort((a, b) => a - b);
  const options = minutes.map((n) => [Math.round(n * 60), n % 60 ? w.minutes(n) : t.common.hours(n / 60)] as const);
  return <Pick {...pick} label={w.wait} options={options} />;
}
