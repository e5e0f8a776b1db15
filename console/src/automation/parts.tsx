import { Pause, Play, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { ApiError } from "../api/client";
import { useChange } from "../api/queries";
import type { Sentence } from "../api/types";
import { useWords } from "../i18n";
import { useMandateWords } from "../i18n/mandates";
import { useRoutineWords } from "../i18n/routines";
import { FullSentence } from "../plans/Sentence";
import { useAnnouncement } from "../ui/Announcer";
import { Badge, type Look } from "../ui/Badge";
import { Button } from "../ui/Button";
import { RequestError, Unloaded } from "../ui/Notice";
import { Page } from "../ui/Page";
import { type Standing, STANDING_LOOKS } from "./looks";
import type { Routine } from "./queries";
import "../styles/automation.css";

type List = "routines" | "tables" | "schedules" | "fleets";

interface DetailProps {
  of: List;
  title?: string;
  intro?: ReactNode;
  action?: ReactNode;
  children: ReactNode;
}

export function Detail({ of: list, title, intro, action, children }: DetailProps) {
  const name = useWords().tabs[list];
  return (
    <Page title={title ?? name} windowTitle={name} intro={intro} action={action} back={{ to: `/${list}`, name }}>
      {children}
    </Page>
  );
}

interface Reading {
  error: ApiError | null;
  refetch: () => unknown;
}

/** What was read last, unless the server now refuses it. */
export const stillReadable = <T,>({ data, error }: Reading & { data?: T }) =>
  error && !error.mayPass ? undefined : data;

export function Unread({ of, query }: { of: List; query: Reading }) {
  return (
    <Detail of={of}>
      <Unloaded error={query.error} retry={query.refetch} />
    </Detail>
  );
}

export function NewLink({ href, children }: { href: string; children: string }) {
  return (
    <Link href={href} className="button primary">
      <Plus />
      {children}
    </Link>
  );
}

export function Steps({ sentences }: { sentences: Sentence[] }) {
  return (
    <ol className="steps">
      {sentences.map((sentence, index) => (
        <li key={index} data-testid="step">
          <span className="step-number">{index + 1}</span>
          <div className="step-body">
            <FullSentence sentence={sentence} />
          </div>
        </li>
      ))}
    </ol>
  );
}

export function ResetSteps({ sentences }: { sentences: Sentence[] }) {
  const w = useMandateWords();
  return (
    sentences.length > 0 && (
      <div className="card-part">
        <h3 className="aside">{w.reset}</h3>
        <Steps sentences={sentences} />
      </div>
    )
  );
}

export function StandingBadge({ standing }: { standing: Standing }) {
  return (
    <Badge look={STANDING_LOOKS[standing]} data-testid="standing" data-state={standing}>
      {useMandateWords().standing[standing]}
    </Badge>
  );
}

/** It appears above the button that was just pressed. */
const reveal = (panel: HTMLElement | null) => panel?.scrollIntoView({ block: "nearest" });

interface StatusProps {
  standing: Standing;
  actions: ReactNode;
  /** Of the latest reading, which leaves what is shown out of date. */
  error: ApiError | null;
  children: ReactNode;
}

export function Status({ standing, actions, error, children }: StatusProps) {
  const w = useMandateWords();
  useAnnouncement(standing, w.standing[standing]);
  return (
    <div ref={reveal} className="panel form stack status" data-testid="status" data-state={standing}>
      <div className="actions">
        <StandingBadge standing={standing} />
        {actions}
      </div>
      <RequestError error={error} lead={w.stale} />
      {children}
    </div>
  );
}

export function PauseButton({ paused, set }: { paused: boolean; set: (paused: boolean) => Promise<unknown> }) {
  const w = useMandateWords();
  const change = useChange(set, ["automation"]);
  return (
    <>
      <Button icon={paused ? Play : Pause} isPending={change.isPending} onPress={() => change.mutate(!paused)}>
        {paused ? w.resume : w.pause}
      </Button>
      <RequestError error={change.error} />
    </>
  );
}

interface CountsProps<State extends string> {
  counts: Record<string, number>;
  looks: Record<State, Look>;
  names: Record<State, string>;
}

export function Counts<State extends string>({ counts, looks, names }: CountsProps<State>) {
  return (
    <p className="meta" data-testid="counts">
      {(Object.keys(looks) as State[])
        .filter((state) => counts[state])
        .map((state) => (
          <Badge key={state} bare look={looks[state]}>
            {names[state]} · {counts[state]}
          </Badge>
        ))}
    </p>
  );
}

export function SharedWith({ routine }: { routine: Pick<Routine, "editable" | "owner_name" | "shared_with"> }) {
  const t = useWords();
  const w = useRoutineWords();
  if (!routine.editable) return <span>{w.sharedBy(routine.owner_name)}</span>;
  const roles = routine.shared_with.map((role) => t.frame.roles[role]);
  return roles.length > 0 && <span>{w.sharedWith(roles)}</span>;
}
