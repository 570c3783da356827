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
  const entry = draft.entryOf({ sort: "constraint", index: constraint });
  const target = before === null ? null : draft.entryOf({ sort: "constraint", index: before }).place;
  const [from, gap] = [entry.place, target ?? draft.section("constraints").length];
  if (gap === from || gap === from + 1) return;
  draft.keepNames("constraints", (place) =>
    gap > from ? place >= from && place < gap : place >= gap && place <= from,
  );
  draft.changes.push({ path: pathOf(entry), moveBefore: target });
}
