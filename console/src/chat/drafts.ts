import { signedOut } from "../api/client";
import { newId } from "../lib/uuid";
import { createStore } from "../lib/store";

export const NEW_CHAT = "new";

export interface Attachment {
  id: string;
  name: string;
  size: number;
  /** In the workspace, once it has arrived there. */
  path?: string;
}

interface Attempt {
  id: string;
  text: string;
  device_id: string | null;
  attachments: string[];
  /** Set for a background task. */
  task?: { at: string | null };
}

export interface Draft {
  text: string;
  files?: Attachment[];
  /** What was last sent without an answer. The server may have it, so sending it again must use the same ids. */
  attempt?: Attempt;
  /** The conversation that was made for a new chat, by a setting, a file or a first attempt. */
  madeConversation?: string;
}

/** By conversation. */
export const drafts = createStore<Record<string, Draft>>({});

const STORED = "surehand.drafts";

interface Stored {
  owner: string;
  drafts: Record<string, Draft>;
}

/** Where storage is blocked or full, drafts last as long as the page. */
function inTab<T>(access: (storage: Storage) => T): T | undefined {
  try {
    return access(sessionStorage);
  } catch {
    return undefined;
  }
}

/** Lets this person's drafts outlast a reload of this tab. Returns the function that takes them out of memory. */
export function keepDrafts(owner: string): () => void {
  const stored = inTab((storage) => JSON.parse(storage.getItem(STORED) ?? "null") as Stored | null);
  const stop = drafts.subscribe(() =>
    inTab((storage) => {
      // If the next line fails, a message that has since been sent must not come back.
      storage.removeItem(STORED);
      const begun = Object.entries(drafts.get())
        .filter(([, { text }]) => text.trim())
        // An upload does not outlast its page.
        .map(([key, draft]) => [key, { ...draft, files: draft.files?.filter(({ path }) => path) }] as const);
      if (begun.length > 0) storage.setItem(STORED, JSON.stringify({ owner, drafts: Object.fromEntries(begun) }));
    }),
  );
  drafts.set(stored?.owner === owner ? stored.drafts : {});
  return () => {
    stop();
    drafts.set({});
  };
}

signedOut.subscribe(() => {
  if (!signedOut.get()) return;
  drafts.set({});
  inTab((storage) => storage.removeItem(STORED));
});

/** A new chat's draft may have become that conversation, and could then never be sent. */
export function dropDraftOf(id: string): void {
  const others = Object.entries(drafts.get()).filter(([key, draft]) => key !== id && draft.madeConversation !== id);
  drafts.set(Object.fromEntries(others));
}

export function amendDraft(key: string, change: Partial<Draft>): void {
  drafts.set({ ...drafts.get(), [key]: { text: "", ...drafts.get()[key], ...change } });
}

export function attemptFor({ text, files = [], attempt }: Draft, deviceId: string | null, task?: Attempt["task"]) {
  const wanted = { text, device_id: deviceId, attachments: files.flatMap(({ path }) => path ?? []), task };
  const isSame = attempt && JSON.stringify(attempt) === JSON.stringify({ id: attempt.id, ...wanted });
  return isSame ? attempt : { id: newId(), ...wanted };
}

type Key = Pick<KeyboardEvent, "key" | "keyCode" | "shiftKey" | "isComposing">;

/** Safari ends a composition before its Enter arrives, and only the key code gives that away. */
export function sends(event: Key): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  return event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== 229;
}
