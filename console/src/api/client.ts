import { type DefaultOptions, QueryClient } from "@tanstack/react-query";
import createClient from "openapi-fetch";
import { en } from "../i18n/en";
import { zh } from "../i18n/zh";
import { setClock } from "../lib/clock";
import { language } from "../lib/preferences";
import { createStore } from "../lib/store";
import type { paths } from "./schema";
import type { ErrorResponse, Failure, Session } from "./types";

const GIVE_UP_MS = 30_000;
/** These answer 401 about what was typed or opened, and say nothing of the sign-in that this browser holds. */
const FAILED_ATTEMPTS = ["SIGN_IN_LINK_INVALID", "SIGN_IN_FAILED", "INVITATION_INVALID"];
const NO_ANSWER: Failure = { code: "NO_ANSWER", message: { en: en.errors.noAnswer, zh: zh.errors.noAnswer } };

export class ApiError extends Error {
  constructor(
    readonly failure: Failure,
    /** 0 if the server gave no answer of its own. */
    readonly status: number,
    readonly correlationId?: string,
  ) {
    super(failure.code);
  }

  get mayPass(): boolean {
    return this.status === 0 || this.status >= 500;
  }
}

declare module "@tanstack/react-query" {
  interface Register {
    defaultError: ApiError;
  }
}

const defaultOptions: DefaultOptions = {
  // The server is often on this machine, where it answers with no network at all.
  queries: { networkMode: "always", retry: (failures, error) => error.mayPass && failures < 2 },
  // A change is never held back to be sent later, when the person may no longer want it.
  mutations: { networkMode: "always" },
};

export const cache = new QueryClient({ defaultOptions });
/** For what is read before signing in, which must outlast `loseAccess`. */
export const lobbyCache = new QueryClient({ defaultOptions });
// The server words a refusal in the language that it was asked in.
language.subscribe(() => void cache.refetchQueries({ type: "active", predicate: ({ state }) => !!state.error }));

export type SignedOutBecause = "never" | "left" | "ended" | "badLink";
export const signedOut = createStore<SignedOutBecause | null>(null);

/** Takes everything private off the screen and out of memory. */
export function loseAccess(because: SignedOutBecause): void {
  if (!signedOut.get()) signedOut.set(because);
  cache.clear();
}

const currentSession = () => cache.getQueryData<Session>(["session"]);

export const api = createClient<paths>({
  fetch: (request) => fetch(request, { signal: AbortSignal.timeout(GIVE_UP_MS) }),
});
api.use({
  onRequest({ request }) {
    request.headers.set("Accept-Language", language.get());
    const token = currentSession()?.csrf_token;
    if (token && request.method !== "GET") request.headers.set("X-CSRF-Token", token);
  },
});

/** The body of a successful answer. Anything else is thrown as an `ApiError`. */
export async function answer<T>(call: Promise<{ data?: T; error?: unknown; response: Response }>): Promise<T> {
  const { data, error, response } = await call.catch(() => {
    throw new ApiError(NO_ANSWER, 0);
  });
  setClock(response.headers.get("Date"));
  if (response.ok) return data as T;
  // A proxy in between answers in its own way.
  const body = (error as Partial<ErrorResponse> | undefined)?.error;
  if (!body?.code) throw new ApiError(NO_ANSWER, 0);
  if (!FAILED_ATTEMPTS.includes(body.code) && response.status === 401) loseAccess(currentSession() ? "ended" : "never");
  noteRefusal(body.code);
  const failure = { code: body.code, message: { en: body.message, zh: body.message } };
  throw new ApiError(failure, response.status, body.correlation_id);
}

/** These refusals mean that the session we hold is stale: chat or the role was changed, or another tab signed in. */
export function noteRefusal(code: string): void {
  if (["CHAT_DISABLED", "CROSS_SITE_REQUEST", "FORBIDDEN", "ROLE_CANNOT_RUN"].includes(code)) refresh("session");
}

export type List =
  | "approvals"
  | "audit"
  | "automation"
  | "background"
  | "caps"
  | "codes"
  | "conversations"
  | "devices"
  | "documents"
  | "extensions"
  | "files"
  | "grants"
  | "invitations"
  | "mcp"
  | "models"
  | "notes"
  | "notices"
  | "people"
  | "policy"
  | "profiles"
  | "providers"
  | "restore"
  | "retention"
  | "runs"
  | "scripts"
  | "secrets"
  | "session"
  | "shares"
  | "skills"
  | "stop"
  | "terminal"
  | "tokens"
  | "unknown"
  | "webhooks";

export function refresh(...lists: List[]): void {
  for (const list of lists) void cache.invalidateQueries({ queryKey: [list] });
}

export const withPath = <T>(path: T) => ({ params: { path } });
