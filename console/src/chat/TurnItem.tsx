import { useMutation, useQueries } from "@tanstack/react-query";
import { CircleStop, Clock, RotateCcw, Shuffle } from "lucide-react";
import { memo, use, useEffect, useState } from "react";
import { answer, api, refresh, withPath } from "../api/client";
import { runQuery, takeMessages } from "../api/following";
import type { Failure, Message, Plan, Turn } from "../api/types";
import { useLanguage } from "../i18n";
import { useChatWords } from "../i18n/chat";
import { utcOffset } from "../lib/clock";
import { newId } from "../lib/uuid";
import { SERVER_DEVICE } from "../plans/device";
import { Passages, passagesOf } from "../plans/Findings";
import { Shared } from "../plans/Share";
import { Button } from "../ui/Button";
import { FailureNotice, Notice, RequestError } from "../ui/Notice";
import { MessageItem } from "./MessageItem";
import { Remedy } from "./Obstacles";
import { SaveWork } from "./SaveWork";
import type { Stretch } from "./turns";

const ON_PURPOSE = ["TURN_STOPPED", "TURN_REDIRECTED", "RUN_CANCELLED"];

interface Props extends Stretch {
  turn: Turn;
  /** Nothing in the conversation comes after it. */
  isNewest: boolean;
}

const isSameList = <T,>(a: T[] = [], b: T[] = []) => a.length === b.length && a.every((each, at) => each === b[at]);

/** Stretches are made anew for every streamed word, and all but one of them are as they were. */
export const TurnItem = memo(
  TurnStretch,
  (a, b) =>
    a.turn === b.turn &&
    a.isNewest === b.isNewest &&
    !a.whole === !b.whole &&
    a.whole?.asked === b.whole?.asked &&
    isSameList(a.messages, b.messages) &&
    isSameList(a.whole?.plans, b.whole?.plans),
);

function TurnStretch({ turn, messages, whole, isNewest }: Props) {
  const w = useChatWords();
  const hasEnded = whole && turn.state === "ended";
  const plans = whole?.plans ?? [];
  // Once something has run, the same words could make it run twice.
  const mayRepeat = turn.scene === "chat" && turn.actions === 0 && plans.every((plan) => !plan.run_id);
  return (
    <div className="turn" data-testid="turn" data-state={turn.state} data-scene={turn.scene}>
      {turn.scene === "background" && (
        <p className="meta snug">
          <Clock />
          {w.background.one}
          <bdi className="device-name">{turn.title}</bdi>
        </p>
      )}
      {messages.map((message, index) => (
        <MessageItem
          key={message.id}
          message={message}
          inTurn
          endsTurn={turn.state === "ended" && message.error !== null && message.error.code === turn.error?.code}
        >
          {failover(message) !== failover(messages[index - 1]) ? <FailedOver message={message} /> : undefined}
        </MessageItem>
      ))}
      {whole && !hasEnded && (
        <p className="writing" data-testid="turn-state" data-state={turn.state}>
          {w.turn.states[turn.state]}
        </p>
      )}
      {hasEnded && <Sources plans={plans} />}
      {hasEnded && !turn.error && plans.some(hasActed) && <SaveWork from={{ turn_id: turn.id }} />}
      {hasEnded && turn.error && (
        <EarlyEnd failure={turn.error} turn={turn} isNewest={isNewest} asked={mayRepeat ? whole.asked : undefined} />
      )}
    </div>
  );
}

const hasActed = ({ run_id: run, steps }: Plan) => run !== null && steps.some(({ acts }) => acts);

const failover = (message: Message | undefined) =>
  message?.answered_by?.instead_of.length ? message.answered_by.model_id : null;

function FailedOver({ message: { answered_by: model } }: { message: Message }) {
  const w = useChatWords().turn;
  const failed = model?.instead_of.map(({ name, code }) => `${name} (${code})`).join(", ");
  return (
    model &&
    failed && (
      <p className="aside with-icon" data-testid="failed-over">
        <Shuffle />
        {w.failedOver(`${model.name} (${model.provider})`, failed)}
      </p>
    )
  );
}

/** What the turn's searches really returned, whatever the answer says that it drew on. */
function Sources({ plans }: { plans: Plan[] }) {
  const w = useChatWords().turn;
  const isSearch = (plan: Plan | undefined, index: number) => plan?.steps[index]?.capability === "knowledge.search";
  const searches = plans.filter((plan) => plan.run_id && plan.steps.some((_, index) => isSearch(plan, index)));
  const found = useQueries({ queries: searches.map((plan) => runQuery(plan.run_id ?? "")) }).flatMap(
    ({ data }, at) => data?.steps.filter(({ index }) => isSearch(searches[at], index)).flatMap(passagesOf) ?? [],
  );
  const passages = [...new Map(found.map((each) => [`${each.document_id}/${each.number}`, each])).values()];
  return (
    passages.length > 0 && (
      <div className="sources" data-testid="sources">
        <p className="aside">{w.sources}</p>
        <Passages passages={passages} />
      </div>
    )
  );
}

interface EndProps {
  failure: Failure;
  turn: Turn;
  isNewest: boolean;
  asked: Message | undefined;
}

function EarlyEnd({ failure, turn, isNewest, asked }: EndProps) {
  const w = useChatWords();
  const language = useLanguage();
  const offersHelp = !use(Shared) && isNewest;
  useEffect(() => {
    // The cause may be a change to the models, which the message box then offers to mend.
    if (offersHelp) refresh("models");
  }, [offersHelp]);
  if (ON_PURPOSE.includes(failure.code)) {
    return (
      <p className="aside with-icon" data-testid="turn-end" data-code={failure.code}>
        <CircleStop />
        {failure.message[language]}
      </p>
    );
  }
  return (
    <>
      {failure.code === "CONSENT_NEEDED" ? (
        <Notice tone="warn" data-testid="turn-end" data-code={failure.code}>
          {w.consent.missing}
        </Notice>
      ) : (
        <FailureNotice failure={failure} data-testid="turn-end" />
      )}
      {offersHelp && (
        <div className="actions">
          {asked && <SendAgain turn={turn} asked={asked} />}
          <Remedy failure={failure} />
        </div>
      )}
    </>
  );
}

function SendAgain({ turn, asked: { text, attachments } }: { turn: Turn; asked: Message }) {
  const w = useChatWords().turn;
  const [id] = useState(newId);
  const send = useMutation({
    mutationFn() {
      const device = turn.device_id === SERVER_DEVICE ? null : turn.device_id;
      const body = { id, text, attachments, device_id: device, ...utcOffset() };
      const path = withPath({ conversation_id: turn.conversation_id });
      return answer(api.POST("/api/v1/conversations/{conversation_id}/messages", { ...path, body }));
    },
    onSuccess: (update) => takeMessages(turn.conversation_id, update),
  });
  return (
    <>
      <Button small icon={RotateCcw} data-testid="send-again" isPending={send.isPending} onPress={() => send.mutate()}>
        {w.again}
      </Button>
      <RequestError error={send.error} />
    </>
  );
}
