import { notifyManager, useMutation } from "@tanstack/react-query";
import { useSyncExternalStore } from "react";
import { answer, api, cache, withPath } from "../api/client";
import type { Transcript } from "../api/merging";
import type { Message, Plan, Turn } from "../api/types";

/** Messages that are shown together: what one turn wrote without interruption, or a single other message. */
export interface Stretch {
  messages: [Message, ...Message[]];
  turn?: Turn;
  /** Set if the turn has written nothing below it: all its plans, and the message that asked for it. */
  whole?: { plans: Plan[]; asked?: Message };
}

export function stretchesOf(messages: Message[], turns: Transcript["turns"]): Stretch[] {
  const stretches: Stretch[] = [];
  const latest = new Map<Turn, Stretch>();
  const ofTurn = new Map<string | null, Message[]>();
  for (const message of messages) {
    const others = ofTurn.get(message.turn_id) ?? [];
    others.push(message);
    ofTurn.set(message.turn_id, others);
    const turn = message.author !== "user" && message.turn_id ? turns[message.turn_id]?.turn : undefined;
    const last = stretches.at(-1);
    if (turn && last?.turn === turn) {
      last.messages.push(message);
      continue;
    }
    const stretch: Stretch = { messages: [message], turn };
    stretches.push(stretch);
    if (turn) latest.set(turn, stretch);
  }
  for (const [turn, stretch] of latest) {
    const all = ofTurn.get(turn.id) ?? [];
    stretch.whole = {
      plans: all.flatMap(({ plan }) => plan ?? []),
      asked: all.find(({ author }) => author === "user"),
    };
  }
  return stretches;
}

/** Nobody was asked about its plan. One that is risky, or that a review model judged, still gets its card. */
export function isFolded({ author, plan }: Message): boolean {
  if (!plan?.run_id || plan.confirmed_by === "console" || plan.confirmed_by === "token") return false;
  return !plan.card?.review && (author === "command" || plan.risk !== "high");
}

/** The turn that a new message would take over from. It reads what the transcript holds, and asks for nothing. */
export function useOpenTurn(id: string | undefined): Turn | undefined {
  return useSyncExternalStore(subscribe, () => {
    const turns = Object.values(cache.getQueryData<Transcript>(["conversation", id])?.turns ?? {});
    return turns.findLast(({ turn }) => turn.scene === "chat" && turn.state !== "ended")?.turn;
  });
}

function subscribe(changed: () => void) {
  const tell = notifyManager.batchCalls(changed);
  return cache.getQueryCache().subscribe(({ query }) => (query.queryKey as string[])[0] === "conversation" && tell());
}

export const useStopTurn = () =>
  useMutation({
    mutationFn: (id: string) => answer(api.POST("/api/v1/turns/{turn_id}/stop", withPath({ turn_id: id }))),
    onSuccess: ({ scene }) => scene === "background" && cache.invalidateQueries({ queryKey: ["background"] }),
  });
