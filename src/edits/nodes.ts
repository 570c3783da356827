import { pathOf } from "../compile/source-map";
import { DEFAULT_PREFIX, type WrittenSection } from "../formats/document";
import { roundAllForText } from "../math/rounding";
import type { Vec3 } from "../math/vec3";
import { findItem } from "../model/model";
import type { Draft } from "./draft";

/** What defaulted from where the node was is written out first, so that its rods stretch. */
export function move(draft: Draft, node: number, to: Vec3): void {
  const entry = draft.entryOf({ sort: "node", index: node });
  for (const c of draft.constraintsOn(node)) {
    const constraint = draft.entryOf({ sort: "constraint", index: c });
    for (const [key, value] of Object.entries(draft.startingKeys(c, draft.keysOf(constraint))))
      draft.set([...pathOf(constraint), key], roundAllForText(value, draft.model.size));
  }
  const position = draft.keysOf(entry).position as number[];
  draft.set([...pathOf(entry), "position"], draft.vector(to, position.length));
}

export function pin(draft: Draft, node: number, pinned: boolean): void {
  const entry = draft.entryOf({ sort: "node", index: node });
  const [path, keys] = [pathOf(entry), draft.keysOf(entry)];
  if (pinned === (draft.model.nodes.inverseMass[node] === 0)) return;
  if (entry.sort === "body") draft.set([...path, "motion"], pinned ? "static" : undefined);
  else if (pinned || keys.pinned) draft.set([...path, "pinned"], pinned || undefined);
  for (const key of ["mass", "inverseMass"]) if (keys[key] === 0) draft.remove([...path, key]);
}

export function addParticle(draft: Draft, at: Vec3): void {
  const particle = { id: idForNew(draft, "particles"), position: draft.vector(at) };
  draft.changes.push({ path: ["particles"], insert: [particle] });
}

/** The id to write for one more entry. Undefined where its default is free and its neighbour has none. */
export function idForNew(draft: Draft, section: WrittenSection): string | undefined {
  const entries = draft.section(section);
  const taken = (id: string): boolean =>
    findItem(draft.model, id) !== null || draft.builders.some((built) => built.id === id);
  let number = entries.length;
  while (taken(DEFAULT_PREFIX[section] + number)) number++;
  return number === entries.length && entries.at(-1)?.id === undefined
    ? undefined
    : DEFAULT_PREFIX[section] + number;
}
