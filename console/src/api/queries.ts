import { keepPreviousData, queryOptions, useInfiniteQuery, useMutation, useQuery } from "@tanstack/react-query";
import { createContext, use } from "react";
import { answer, api, cache, type List, loseAccess, refresh, withPath } from "./client";
import { rereadRunsOn, takeRun } from "./following";
import { edgeAt, FIRST_PAGE } from "./paging";
import { POLL_MS, SELDOM_MS } from "./polling";
import type { Conversation, Device, Power, Session } from "./types";

const CONVERSATIONS_PAGE = 100;

export const sessionQuery = queryOptions({
  queryKey: ["session"],
  async queryFn() {
    const session = await answer(api.GET("/api/v1/session"));
    // Tabs share one cookie. If someone else signed in with it, nothing of the last person's may stay.
    const held = cache.getQueryData<Session>(["session"]);
    if (held && held.user.id !== session.user.id) loseAccess("ended");
    else if (held && held.user.role !== session.user.role) {
      void cache.resetQueries({ predicate: ({ queryKey }) => queryKey[0] !== "session" });
    }
    return session;
  },
  refetchInterval: 3 * POLL_MS,
  staleTime: POLL_MS,
});

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error("This component needs a signed-in frame around it.");
  return session;
}

/** What to offer. The server decides what is allowed. */
export function useMay(): (power: Power) => boolean {
  const { powers } = useSession();
  return (power) => powers.includes(power);
}

/** A request that changes these lists. Nothing of it is kept, since it may hold a password or answer with a secret. */
export function useChange<T, V = void>(change: (input: V) => Promise<T>, lists: List[], then?: () => void) {
  return useMutation({
    mutationFn: change,
    onSuccess() {
      refresh(...lists);
      then?.();
    },
    gcTime: 0,
  });
}

async function readUsableDevices(): Promise<Device[]> {
  const devices = await answer(api.GET("/api/v1/devices"));
  const held = cache.getQueryData<Device[]>(["devices", "usable"]) ?? devices;
  const isIn = (list: Device[], id: string) => list.some((device) => device.id === id);
  // An ended run is not followed, so this is how its outputs leave the screen with the grant, and come back with it.
  for (const { id } of [...held, ...devices]) if (isIn(held, id) !== isIn(devices, id)) rereadRunsOn(id);
  return devices;
}

export const useDevices = () =>
  useQuery({ queryKey: ["devices", "usable"], queryFn: readUsableDevices, refetchInterval: POLL_MS });

/** Everyone's for those who oversee, and otherwise those that one may use. */
export function useVisibleDevices() {
  const everyones = useMay()("oversee");
  return useQuery({
    queryKey: ["devices", everyones ? "all" : "usable"],
    queryFn: everyones
      ? () => answer(api.GET("/api/v1/devices", { params: { query: { everyones } } }))
      : readUsableDevices,
    refetchInterval: POLL_MS,
  });
}

export const useUnknownOutcomes = () =>
  useQuery({
    queryKey: ["unknown"],
    queryFn: () => answer(api.GET("/api/v1/unknown-outcomes")),
    refetchInterval: POLL_MS,
  });

export const useStopSwitch = () =>
  useQuery({
    queryKey: ["stop"],
    queryFn: () => answer(api.GET("/api/v1/installation/stop")),
    refetchInterval: POLL_MS,
  });

export const useShares = () => useQuery({ queryKey: ["shares"], queryFn: () => answer(api.GET("/api/v1/shares")) });

export const useColleagues = () =>
  useQuery({ queryKey: ["people", "active"], queryFn: () => answer(api.GET("/api/v1/colleagues")) });

export const usePeople = () =>
  useQuery({ queryKey: ["people", "all"], queryFn: () => answer(api.GET("/api/v1/people")) });

export const useSecrets = () => useQuery({ queryKey: ["secrets"], queryFn: () => answer(api.GET("/api/v1/secrets")) });

export const useProfiles = () =>
  useQuery({ queryKey: ["profiles"], queryFn: () => answer(api.GET("/api/v1/profiles")), refetchInterval: SELDOM_MS });

export const useExecutionCaps = (enabled = true) =>
  useQuery({ queryKey: ["caps"], queryFn: () => answer(api.GET("/api/v1/execution-caps")), enabled });

export const useReach = () => useQuery({ queryKey: ["reach"], queryFn: () => answer(api.GET("/api/v1/reach")) });

export const useApprovals = () =>
  useQuery({ queryKey: ["approvals"], queryFn: () => answer(api.GET("/api/v1/approvals")), refetchInterval: POLL_MS });

export const useAgentPlans = () =>
  useQuery({
    queryKey: ["approvals", "agents"],
    queryFn: () => answer(api.GET("/api/v1/agent-plans")),
    refetchInterval: POLL_MS,
  });

export const useMandateApprovals = () =>
  useQuery({
    queryKey: ["approvals", "mandates"],
    queryFn: () => answer(api.GET("/api/v1/mandate-approvals")),
    refetchInterval: POLL_MS,
  });

export const useCapabilities = (deviceId: string) =>
  useQuery({
    queryKey: ["capabilities", deviceId],
    queryFn: () => answer(api.GET("/api/v1/devices/{device_id}/capabilities", withPath({ device_id: deviceId }))),
    staleTime: 60_000,
  });

export const usePlan = (id: string, enabled = true) =>
  useQuery({
    enabled,
    queryKey: ["plan", id],
    queryFn: () => answer(api.GET("/api/v1/plans/{plan_id}", withPath({ plan_id: id }))),
  });

export const useConversations = (search = "") =>
  useInfiniteQuery({
    queryKey: ["conversations", "list", search],
    queryFn: ({ pageParam }) =>
      answer(api.GET("/api/v1/conversations", { params: { query: { ...pageParam, search } } })),
    placeholderData: keepPreviousData,
    initialPageParam: FIRST_PAGE,
    getNextPageParam: (page: Conversation[]) => edgeAt(page[CONVERSATIONS_PAGE - 1], "updated_at"),
    select: ({ pages }) => pages.flat(),
  });

export const useStop = (runId: string) =>
  useMutation({
    mutationFn: () => answer(api.POST("/api/v1/runs/{run_id}/cancel", withPath({ run_id: runId }))),
    onSuccess: takeRun,
  });

export const useChatSwitch = () =>
  useMutation({
    mutationFn: (enabled: boolean) => answer(api.PUT("/api/v1/installation/chat", { body: { enabled } })),
    onSuccess({ enabled }) {
      cache.setQueryData(sessionQuery.queryKey, (session) => session && { ...session, chat_enabled: enabled });
      refresh("runs", "approvals");
    },
  });

export const useSignOut = () =>
  useMutation({ mutationFn: () => answer(api.DELETE("/api/v1/session")), onSuccess: () => loseAccess("left") });
