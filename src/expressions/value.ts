import { formatExact, formatNumber, formatVector } from "../math/format";
import { vectorAt, type Vec3 } from "../math/vec3";
import type { Item } from "../model/model";
import type { Solver } from "../solver/solver";
import { CONSTRAINT_PROPERTIES } from "./properties";

export type Value = number | boolean | string | Vec3 | Item;
export type ValueType = "number" | "boolean" | "string" | "vector" | Item["sort"];

/** What an expression is evaluated against. */
export interface Scope {
  readonly solver: Solver;
  /** The constraint that `error`, `force` and `state` mean, or -1. */
  readonly constraint: number;
}

export interface Expression {
  readonly type: ValueType;
  evaluate(scope: Scope): Value;
}

/** A fault in what the user wrote. Its message is shown as it is. */
export class ExpressionError extends Error {}

export function isItem(value: Value): value is Item {
  return typeof value === "object" && !Array.isArray(value);
}

const SHOWN_DIGITS = 7;

/** With `exact`, each number parses back to the same double. */
export function formatValue(value: Value, solver: Solver, exact = false): string {
  const format = exact ? formatExact : (number: number): string => formatNumber(number, SHOWN_DIGITS);
  if (typeof value === "number") return format(value);
  if (typeof value !== "object") return String(value);
  if (!isItem(value)) return formatVector(value, solver.model.dimension, format);
  if (value.sort === "node") return formatValue(vectorAt(solver.system.pose, value.index), solver, exact);
  const part = (name: string): string =>
    formatValue(CONSTRAINT_PROPERTIES.get(name)?.read(solver, value.index) ?? "", solver, exact);
  return `${part("type")}, ${part("state")}, error ${part("error")}`;
}
