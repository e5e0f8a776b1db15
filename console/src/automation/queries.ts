import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { answer, api, withPath } from "../api/client";
import { POLL_MS } from "../api/polling";
import type { Schemas } from "../api/types";

export type Mandate = Schemas["MandateView"];
export type Routine = Schemas["RoutineView"];
export type RoutineInput = Routine["routine"]["inputs"][string];
export type Table = Schemas["TableView"];
export type RowState = Schemas["RowState"];
export type Schedule = Schemas["ScheduleView"];
export type Fleet = Schemas["FleetSummary"];

export const ROUTINE = "/api/v1/routines/{routine_id}";
export const SCHEDULE = "/api/v1/schedules/{schedule_id}";

export const useSchedule = (id: string) =>
  useQuery({
    queryKey: ["automation", "schedule", id],
    queryFn: () => answer(api.GET(SCHEDULE, withPath({ schedule_id: id }))),
    refetchInterval: POLL_MS,
  });

export const useRoutines = () =>
  useQuery({ queryKey: ["automation", "routines"], queryFn: () => answer(api.GET("/api/v1/routines")) });

export const useRoutine = (id: string, version?: number) =>
  useQuery({
    queryKey: ["automation", "routine", id, version],
    queryFn: () => answer(api.GET(ROUTINE, { params: { path: { routine_id: id }, query: { version } } })),
    placeholderData: keepPreviousData,
    refetchInterval: 3 * POLL_MS,
  });

export const isAgreed = ({ state }: Mandate) => state === "in_force" || state === "ended";

export const sum = (counts: Record<string, number>, of = Object.keys(counts)) =>
  of.reduce((total, state) => total + (counts[state] ?? 0), 0);
