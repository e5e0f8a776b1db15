/** A conversation's settings. A new chat shows the defaults, and becomes a conversation once something needs one. */

import { useMutation, useQuery } from "@tanstack/react-query";
import { answer, api, cache, withPath } from "../api/client";
import { POLL_MS, SELDOM_MS } from "../api/polling";
import { useExecutionCaps, useSession } from "../api/queries";
import type { Failure, Schemas } from "../api/types";
import { useStore } from "../lib/store";
import type { Provider } from "../models/queries";
import { amendDraft, drafts, NEW_CHAT } from "./drafts";

export type Settings = Schemas["SettingsView"];
export type Change = Schemas["ChangeSettingsInput"];

export const MODELS_PAGE = "/models";
export const USAGE_PAGE = "/models/usage";
export const DEFAULT_PROFILE = "00000000-0000-4000-8000-000000000002";
export const CHANGING = ["chat", "changing"];
const DEFAULTS = { profile_id: DEFAULT_PROFILE, mode: "work", execution_mode: "manual", model_id: null } as const;

let making: Promise<string> | undefined;

/** The id of the conversation that a draft belongs to. Those who ask at the same time get the same one. */
export async function conversationFor(key: string): Promise<string> {
  const known = key === NEW_CHAT ? drafts.get()[key]?.madeConversation : key;
  if (known) return known;
  making ??= answer(api.POST("/api/v1/conversations"))
    .then(({ id }) => {
      amendDraft(key, { madeConversation: id });
      return id;
    })
    .finally(() => (making = undefined));
  return making;
}

/** Undefined until they are known: a guess must not stand for a conversation that may be in another mode. */
export function useSettings(key: string): Settings | undefined {
  const { user } = useSession();
  const made = useStore(drafts)[key]?.madeConversation;
  const id = key === NEW_CHAT ? made : key;
  const { data: caps } = useExecutionCaps(key === NEW_CHAT);
  const { data } = useQuery({
    queryKey: ["chat", "settings", id],
    queryFn: () =>
      answer(api.GET("/api/v1/conversations/{conversation_id}/settings", withPath({ conversation_id: id ?? "" }))),
    enabled: id !== undefined,
    refetchInterval: POLL_MS,
  });
  if (data || key !== NEW_CHAT) return data;
  return { ...DEFAULTS, switched_off: [], execution_cap: caps?.caps[user.role] ?? "manual" };
}

export const useChangeSettings = (key: string) =>
  useMutation({
    mutationKey: CHANGING,
    scope: { id: "settings" },
    async mutationFn(body: Change) {
      const id = await conversationFor(key);
      const request = { ...withPath({ conversation_id: id }), body };
      const settings = await answer(api.PATCH("/api/v1/conversations/{conversation_id}/settings", request));
      await cache.cancelQueries({ queryKey: ["chat", "settings", id] });
      cache.setQueryData(["chat", "settings", id], settings);
      await cache.invalidateQueries({ queryKey: ["chat", "tools"] });
    },
  });

/** Read together, so that a model is not taken for deleted because its list is older than its assignment. */
export const useModelChoice = () =>
  useQuery({
    queryKey: ["models", "choice"],
    async queryFn() {
      const [models, providers, assignments] = await Promise.all([
        answer(api.GET("/api/v1/models")),
        answer(api.GET("/api/v1/model-providers")),
        answer(api.GET("/api/v1/model-assignments")),
      ]);
      return { models, providers, main: assignments.find(({ purpose }) => purpose === "main") };
    },
    refetchInterval: SELDOM_MS,
  });

export interface ModelInUse {
  /** Null if there is none, and only typed commands work. */
  name: string | null;
  isDeleted: boolean;
  provider?: Provider;
  obstacle?: Failure | null;
}

/** The model that the next message would go to. */
export function useModelInUse(settings: Settings | undefined): ModelInUse {
  const { model: assignedName } = useSession();
  const { data } = useModelChoice();
  if (!data) return { name: assignedName, isDeleted: false };
  const id = settings?.model_id ?? data.main?.personal[0] ?? data.main?.shared[0];
  const model = data.models.find((each) => each.id === id);
  return {
    name: model?.name ?? null,
    isDeleted: id !== undefined && !model,
    provider: data.providers.find((each) => each.id === model?.provider_id),
    obstacle: model?.obstacle,
  };
}
