import { keysOf } from "../compile/constraint-keys";
import { pathOf } from "../compile/source-map";
import { KINDS, findKind } from "../constraints/registry";
import type { Keys } from "../formats/document";
import { Obstacle, type Draft } from "./draft";
import { idForNew } from "./nodes";

/** In N/m for each kilogram that a new link carries: it then swings about once a second. */
const STIFFNESS_PER_MASS = 40;

export function addLink(draft: Draft, a: number, b: number, type: string): void {
  const { names, particleCount, inverseMass, count } = draft.model.nodes;
  if (a === b || Math.min(a, b) < 0 || Math.max(a, b) >= count)
    throw new Obstacle({ refusal: "A link needs two different ends." });
  const keys: Keys = { id: idForNew(draft, "constraints"), type, a: names.at(a), b: names.at(b) };
  const kind = findKind(type, Math.max(a, b) < particleCount ? "particles" : "bodies");
  if (kind >= 0 && keysOf(KINDS[kind]).required.includes("stiffness")) {
    keys.stiffness = Number((STIFFNESS_PER_MASS / (inverseMass[a] + inverseMass[b] || 1)).toPrecision(2));
  }
  draft.changes.push({ path: ["constraints"], insert: [keys] });
}

export function reorder(draft: Draft, constraint: number, before: number | null): void {
  const { order } = draft.model.solver;
  if (typeof order !== "string") return moveTurn(draft, order, constraint, before);
  const entry = draft.entryOf({ sort: "constraint", index: constraint });
  const target = before === null ? null : draft.entryOf({ sort: "constraint", index: before }).place;
  const [from, gap] = [entry.place, target ?? draft.section("constraints").length];
  if (gap === from || gap === from + 1) return;
  draft.keepNames("constraints", (place) =>
    gap > from ? place >= from && place < gap : place >= gap && place <= from,
  );
  draft.changes.push({ path: pathOf(entry), moveBefore: target });
}

/** The constraints that an `order` list leaves out follow it, so those that come before the new place join it. */
function moveTurn(draft: Draft, order: readonly number[], constraint: number, before: number | null): void {
  const { names, kind } = draft.model.constraints;
  const takesTurns = (c: number): boolean => KINDS[kind[c]].project !== undefined;
  if (!takesTurns(constraint))
    throw new Obstacle({ refusal: `${names.at(constraint)} is a force, so it takes no part in the passes.` });
  const path = ["solver", "order"];
  const [from, target] = [order.indexOf(constraint), before === null ? -1 : order.indexOf(before)];
  const listed = new Set([...order, constraint]);
  const passed = [...kind.keys()].filter((c) => c < (before ?? Infinity) && !listed.has(c) && takesTurns(c));
  const ahead = target < 0 ? passed : [];
  if (from >= 0 && ahead.length === 0) {
    const gap = target < 0 ? order.length : target;
    if (gap !== from && gap !== from + 1) draft.changes.push({ path: [...path, from], moveBefore: gap });
    return;
  }
  if (from >= 0) draft.remove([...path, from]);
  const insert = [...ahead, constraint].map((c) => names.at(c));
  draft.changes.push({ path, insert, before: target < 0 ? undefined : target });
}
