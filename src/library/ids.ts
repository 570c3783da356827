import { nearest, quote } from "../base/words";
import type { Model } from "../model/model";
import type { Names } from "../model/names";
import { shown } from "./plain";

/** Looking for a likely id takes time in proportion to their number. */
const MOST_CANDIDATES = 10_000;

export function noSuchNode({ nodes }: Model, id: unknown): string {
  return noSuch("particle or body", nodes.names, nodes.count, id);
}

export function noSuchConstraint({ constraints }: Model, id: string): string {
  return noSuch("constraint", constraints.names, constraints.count, id);
}

function noSuch(what: string, names: Names, count: number, id: unknown): string {
  if (typeof id !== "string") return `a ${what} is named by its id, which is a string, not ${shown(id)}`;
  const ids = Array.from({ length: Math.min(count, MOST_CANDIDATES) }, (_, index) => names.at(index));
  const likely = nearest(id, ids);
  return `no ${what} has the id ${quote(id)}${likely === undefined ? "" : `; did you mean ${quote(likely)}?`}`;
}
