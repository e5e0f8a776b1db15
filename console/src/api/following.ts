/** Runs and conversations: read once, then kept up to date from the stored events. */

import { queryOptions, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useNow } from "../lib/clock";
import { newId } from "../lib/uuid";
import { answer, api, ApiError, cache, noteRefusal, refresh, withPath } from "./client";
import { mergeRun, type Transcript, withChanges, withMessages, withPage } from "./merging";
import { type Follower, streams } from "./socket";
import type { ConversationUpdate, RunUpdate } from "./types";

const LATE_IMAGES_MS = 120_000;

export function takeRun(update: RunUpdate): void {
  const key = ["run", update.run.id];
  const seen = cache.getQueryData<RunUpdate>(key)?.cursor ?? 0;
  cache.setQueryData<RunUpdate>(key, (held) => mergeRun(held, update));
  if (update.events.some(({ seq, kind }) => seq > seen && !kind.startsWith("task.")))
    refresh("runs", "approvals", "unknown");
}

/** Drops what is shown of this device's runs, and reads them again as the server now shows them. */
export function rereadRunsOn(deviceId: string): void {
  void cache.resetQueries({
    queryKey: ["run"],
    predicate: ({ state }) => (state.data as RunUpdate | undefined)?.run.device.id === deviceId,
  });
}

function amendTranscript(id: string, amend: (held: Transcript) => Transcript): void {
  cache.setQueryData<Transcript>(["conversation", id], (held) => held && amend(held));
}

export function takeMessages(id: string, update: ConversationUpdate): void {
  amendTranscript(id, (held) => withMessages(held, update));
}

function readPage(id: string, before?: number): Promise<ConversationUpdate> {
  const params = { path: { conversation_id: id }, query: { before } };
  return answer(api.GET("/api/v1/conversations/{conversation_id}/messages", { params }));
}

export async function loadOlder(id: string, before: number): Promise<void> {
  const page = await readPage(id, before);
  amendTranscript(id, (held) => withPage(held, page));
}

function useFollowed<T extends { cursor: number }>(stream: Follower["stream"], id: string, read: () => Promise<T>) {
  const [refusal, setRefusal] = useState<ApiError | null>(null);
  const query = useQuery({
    queryKey: [stream, id],
    queryFn: read,
    staleTime: Infinity,
    enabled: !refusal,
    // Comparing by index would copy every message whenever older ones are put in front.
    structuralSharing: stream === "run",
  });
  useEffect(() => {
    if (refusal) cache.removeQueries({ queryKey: [stream, id] });
  }, [refusal, stream, id]);
  const retry = () => (refusal ? setRefusal(null) : void query.refetch());
  return { data: refusal ? undefined : query.data, error: refusal ?? query.error, retry, setRefusal };
}

function useFrames(stream: Follower["stream"], id: string, wanted: boolean, refused: (error: ApiError) => void): void {
  useEffect(() => {
    if (!wanted) return;
    return streams.follow(id, {
      stream,
      cursor: () => cache.getQueryData<{ cursor: number }>([stream, id])?.cursor ?? 0,
      receive(frame) {
        switch (frame.type) {
          case "run":
            takeRun(frame.update);
            break;
          case "conversation":
            amendTranscript(id, (held) => withChanges(held, frame.update));
            break;
          case "waiting":
            break;
          case "refused":
            // Such a run cannot be followed, but can still be read without its outputs.
            if (frame.error.code === "DEVICE_ACCESS_ENDED") void cache.resetQueries({ queryKey: [stream, id] });
            else refused(new ApiError(frame.error, 403));
            noteRefusal(frame.error.code);
            refresh("conversations", "runs", "devices", "shares");
        }
      },
    });
  }, [stream, id, wanted, refused]);
}

function lastChangeBy({ run, steps, events }: RunUpdate): number {
  // A device that comes back can still settle a step, or contradict what a person said of it.
  const inDoubt = steps.some((step) => step.started_at && step.evidence !== "device" && step.evidence !== "journal");
  return run.ended_at && !inDoubt ? Date.parse(events.at(-1)?.at ?? run.ended_at) + LATE_IMAGES_MS : Infinity;
}

async function readRun(id: string): Promise<RunUpdate> {
  const update = await answer(api.GET("/api/v1/runs/{run_id}", withPath({ run_id: id })));
  return mergeRun(cache.getQueryData(["run", id]), update);
}

/** For a run that something else on the page follows. */
export const runQuery = (id: string) =>
  queryOptions({ queryKey: ["run", id], queryFn: () => readRun(id), staleTime: Infinity });

/** With `always`, it is followed even after its end, so that it leaves the screen when its share ends. */
export function useRun(id: string, always = false) {
  const { setRefusal, ...followed } = useFollowed("run", id, () => readRun(id));
  // A long conversation holds more runs than a connection may follow, so those that cannot change are let go.
  const until = followed.data && !always ? lastChangeBy(followed.data) : Infinity;
  useFrames("run", id, useNow(LATE_IMAGES_MS, until) <= until && followed.data?.withheld === false, setRefusal);
  return followed;
}

export function useTranscript(id: string) {
  const { setRefusal, ...followed } = useFollowed("conversation", id, async () =>
    withPage(undefined, await readPage(id)),
  );
  useFrames("conversation", id, followed.data !== undefined, setRefusal);
  return followed;
}

/** Reads what waits for this person as soon as it changes, and not only at the next poll. */
export function useNudges(): void {
  useEffect(
    () =>
      streams.follow(newId(), { stream: "waiting", cursor: () => 0, receive: () => refresh("approvals", "unknown") }),
    [],
  );
}
