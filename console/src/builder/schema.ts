/** What a form needs to know of a capability's JSON Schema. Checking values against it is the server's job. */

import { isFields, isList } from "../plans/values";
import { hasMixedEndings } from "./typing";

export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  anyOf?: Schema[];
  oneOf?: Schema[];
  type?: string;
  enum?: unknown[];
  const?: unknown;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  title?: string;
  description?: string;
  default?: unknown;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  "x-takes-secret"?: boolean;
}

type Kind = "text" | "number" | "flag" | "choice" | "list" | "group" | "json";
export type Shape = Schema & { kind: Kind };

const MOST_DEPTH = 4;

function kindOf(schema: Schema): Kind {
  if (schema.enum) return "choice";
  if (schema.type === "string") return "text";
  if (schema.type === "integer" || schema.type === "number") return "number";
  if (schema.type === "boolean") return "flag";
  if (schema.type === "array" && schema.items) return "list";
  return schema.properties ? "group" : "json";
}

/** Each form that a value may take. Null is none of them: such a value is left out. */
export function shapesOf(root: Schema, schema: Schema): Shape[] {
  const { $ref, anyOf, oneOf, ...own } = schema;
  const options = $ref ? [root.$defs?.[$ref.split("/").at(-1) ?? ""] ?? {}] : (anyOf ?? oneOf);
  if (options) return options.flatMap((option) => shapesOf(root, option)).map((shape) => ({ ...own, ...shape }));
  const fixed = "const" in own ? { ...own, enum: [own.const] } : own;
  return own.type === "null" ? [] : [{ ...fixed, kind: kindOf(fixed) }];
}

/** Whether this shape's control can show the value without changing it. */
export function holds(shape: Shape, value: unknown): boolean {
  return {
    text: typeof value === "string" && !hasMixedEndings(value),
    number: typeof value === "number",
    flag: typeof value === "boolean",
    choice: shape.enum?.includes(value) ?? false,
    list: isList(value),
    group: isFields(value),
    json: true,
  }[shape.kind];
}

/** Among a union's groups, the one whose names and fixed values the value has. */
export function bestShape(root: Schema, shapes: Shape[], value: unknown): Shape | undefined {
  const able = shapes.filter((shape) => holds(shape, value));
  const isExact = ({ properties = {} }: Shape) =>
    Object.entries(isFields(value) ? value : {}).every(([name, inner]) => {
      const declared = Object.hasOwn(properties, name) && properties[name];
      return declared && shapesOf(root, declared).some((shape) => shape.kind !== "choice" || holds(shape, inner));
    });
  return able.find(isExact) ?? able[0];
}

/** What a value that has to be there starts as. Nothing is chosen for the person, unless there is no choice. */
export function blank(root: Schema, shape: Shape | undefined, depth = 0): unknown {
  if (!shape || depth > MOST_DEPTH) return undefined;
  const first = (schema: Schema = {}) => blank(root, shapesOf(root, schema)[0], depth + 1);
  if (shape.kind === "text") return shape.minLength ? undefined : "";
  if (shape.kind === "choice") return shape.enum?.length === 1 ? shape.enum[0] : undefined;
  if (shape.kind === "list") return [first(shape.items)];
  if (shape.kind !== "group") return shape.type === "object" ? {} : undefined;
  const needed = (shape.required ?? []).map((name) => [name, first(shape.properties?.[name])] as const);
  return Object.fromEntries(needed.filter(([, value]) => value !== undefined));
}

export interface Output {
  /** Dotted. Of a list, only the first item is offered. */
  path: string;
  type: string | undefined;
}

export function outputsOf(root: Schema, schema = root, path: string[] = []): Output[] {
  if (path.length > MOST_DEPTH) return [];
  return shapesOf(root, schema).flatMap((shape) => {
    const inner = Object.entries(shape.properties ?? (shape.items ? { 0: shape.items } : {}));
    return [
      ...(path.length > 0 ? [{ path: path.join("."), type: shape.type }] : []),
      ...inner.flatMap(([name, each]) => outputsOf(root, each, [...path, name])),
    ];
  });
}

export const canFill = (shapes: Shape[], { type }: Output) =>
  shapes.some(
    (shape) => !type || !shape.type || shape.type === type || (shape.type === "number" && type === "integer"),
  );
