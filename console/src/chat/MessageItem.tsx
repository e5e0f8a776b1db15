import { createContext, lazy, memo, type ReactNode, Suspense, use } from "react";
import type { Message } from "../api/types";
import { later } from "../frame/later";
import { useWords } from "../i18n";
import { useChatWords } from "../i18n/chat";
import { PlanCard } from "../plans/PlanCard";
import { Shared } from "../plans/Share";
import { CopyButton } from "../ui/Copy";
import { FailureNotice } from "../ui/Notice";
import { SentFiles } from "./Attachments";
import { Look } from "./Look";
import { SaveRun } from "./SaveWork";
import { isFolded } from "./turns";

function PlainText({ text }: { text: string }) {
  return <p className="text">{text}</p>;
}

// If its code cannot be fetched, a reply is still readable.
const Markdown = lazy<React.ComponentType<{ text: string }>>(() =>
  import("./Markdown").catch(() => ({ default: PlainText })),
);

const ScriptCard = later(() => import("./ScriptCard"));

/** The position of the message that a search led to. */
export const Found = createContext<number | undefined>(undefined);

interface Props {
  message: Message;
  inTurn?: boolean;
  /** Its error is the turn's, which is said under the turn. */
  endsTurn?: boolean;
  /** It is a background task's instruction. */
  startsTask?: boolean;
  children?: ReactNode;
}

export const MessageItem = memo(function MessageItem(props: Props) {
  const { message, inTurn, endsTurn, startsTask, children } = props;
  const t = useWords();
  const w = useChatWords();
  const isShared = use(Shared);
  const person = isShared ? t.share.owner : t.chat.you;
  const { author, state, text, error, plan, position, script_id: script } = message;
  const isAnswer = author === "model" && state === "done" && !plan && !script;
  const lookedIn = inTurn && isFolded(message) && plan?.run_id;
  return (
    <article
      className="message"
      aria-label={author === "user" ? person : "Surehand"}
      aria-busy={state === "writing"}
      data-testid="message"
      data-author={author}
      data-state={state}
      data-found={use(Found) === position || undefined}
    >
      {children}
      {startsTask && <small className="caption">{w.background.one}</small>}
      <SentFiles paths={message.attachments} />
      {author === "user" ? (
        <div className="said">
          <CopyButton text={text} label={w.copy.message} />
          <p className="bubble" dir="auto">
            {text}
          </p>
        </div>
      ) : (
        text && (
          <div className={lookedIn ? "markdown muted" : "markdown"}>
            <Suspense fallback={<PlainText text={text} />}>
              <Markdown text={text} />
            </Suspense>
          </div>
        )
      )}
      {isAnswer && text && (
        <div className="under-reply">
          <CopyButton text={text} label={w.copy.reply} />
        </div>
      )}
      {error && !endsTurn && <FailureNotice failure={error} tone="warn" lead={inTurn ? w.turn.refused : undefined} />}
      {plan &&
        (lookedIn ? <Look plan={plan} runId={lookedIn} /> : <PlanCard key={plan.id} plan={plan} inTurn={inTurn} />)}
      {!inTurn && plan?.run_id && <SaveRun id={plan.run_id} />}
      {script && !isShared && <ScriptCard id={script} />}
    </article>
  );
});
