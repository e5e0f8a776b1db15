/** A plan while it is edited. References name a step by its key, so they follow it wherever it is moved. */

import type { Schemas } from "../api/types";
import { type Fields, isFields, isList } from "../plans/values";

type Written = Schemas["PlanDraft-Input"];

export interface DraftStep {
  key: string;
  /** One that somebody chose. Otherwise it goes by its position. */
  id?: string;
  capability: string;
  version?: number;
  params: Fields;
  timeout_s?: number;
}

export interface Draft {
  title: string;
  steps: DraftStep[];
  deadline_s?: number;
}

export type Path = (string | number)[];

export interface Problem {
  /** In a step, it begins with the step's key. */
  path: Path;
  cause: Schemas["Text"];
}

export interface Reference extends Fields {
  $from: string;
}

export const EMPTY: Draft = { title: "", steps: [] };
const DELETED = "deleted-step";
let made = 0;

/** No id can look like this. */
export const newKey = () => `#${++made}`;
export const isReference = (value: unknown): value is Reference => isFields(value) && typeof value.$from === "string";
export const isSecret = (value: unknown): value is { $secret: string } =>
  isFields(value) && typeof value.$secret === "string";

export function sourceOf({ $from }: Reference): [step: string, field: string] {
  const [step = "", ...field] = $from.split(".");
  return [step, field.join(".")];
}

function renamed(value: unknown, name: (step: string) => string): unknown {
  if (isReference(value)) return { ...value, $from: value.$from.replace(/^[^.]*/, name) };
  if (isList(value)) return value.map((item) => renamed(item, name));
  if (!isFields(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, renamed(inner, name)]));
}

const idAt = ({ id }: { id?: string | null }, index: number) => id ?? `step${index + 1}`;

export function withKeys(value: unknown, steps: Pick<DraftStep, "id" | "key">[]): unknown {
  return renamed(value, (id) => steps.find((step, index) => idAt(step, index) === id)?.key ?? id);
}

export function withIds(value: unknown, steps: DraftStep[]): unknown {
  const ids = new Map(steps.map((step, index) => [step.key, idAt(step, index)]));
  return renamed(value, (key) => ids.get(key) ?? (key.startsWith("#") ? DELETED : key));
}

export function draftOf(written: Written): Draft {
  const steps = written.steps.map(({ id, capability, version, params = {}, timeout_s }, index) => ({
    key: newKey(),
    id: id && id !== idAt({}, index) ? id : undefined,
    capability,
    version: version ?? undefined,
    params,
    timeout_s: timeout_s ?? undefined,
  }));
  return {
    title: written.title ?? "",
    deadline_s: written.deadline_s ?? undefined,
    steps: steps.map((step) => ({ ...step, params: withKeys(step.params, steps) as Fields })),
  };
}

export function writtenOf({ title, deadline_s, steps }: Draft): Written {
  return {
    title: title.trim(),
    deadline_s,
    steps: steps.map(({ id, capability, version, params, timeout_s }) => ({
      ...{ id, capability, version, timeout_s },
      params: withIds(params, steps) as Fields,
    })),
  };
}

export function moved<T>(items: T[], from: number, to: number): T[] {
  return items.toSpliced(from, 1).toSpliced(to, 0, ...items.slice(from, from + 1));
}

/** The server names a place as `steps[0].params.url`. */
export function placed({ place, cause }: { place: string; cause: Problem["cause"] }, { steps }: Draft): Problem {
  const path = [...place.matchAll(/\[(\d+)\]|[^.[\]]+/g)].map(([name, index]) => (index ? Number(index) : name));
  const key = path[0] === "steps" && typeof path[1] === "number" && steps[path[1]]?.key;
  return { cause, path: key ? [key, ...path.slice(2)] : path };
}

export const below = (problems: Problem[], name: string | number): Problem[] =>
  problems.filter(({ path }) => path[0] === name).map(({ path, cause }) => ({ cause, path: path.slice(1) }));

export const valueAt = (value: unknown, path: Path): unknown =>
  path.reduce((inner, name) => (typeof inner === "object" ? (inner as Fields | null)?.[name] : undefined), value);

/** A problem goes when the value that it is about has changed. */
export function standing(problems: Problem[], checked: Draft, now: Draft): Problem[] {
  const byKey = (draft: Draft) => ({ ...draft, ...Object.fromEntries(draft.steps.map((step) => [step.key, step])) });
  const [before, after] = [byKey(checked), byKey(now)];
  return problems.filter(({ path }) => valueAt(before, path) === valueAt(after, path));
}
