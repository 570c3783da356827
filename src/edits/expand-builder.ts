import { drain } from "../base/slices";
import type { Entry } from "../compile/scene";
import { angle } from "../constraints/angle";
import type { Keys } from "../formats/document";
import { formatCount } from "../math/format";
import { roundAllForText } from "../math/rounding";
import { distanceBetween } from "../math/vec3";
import { Obstacle, type Draft } from "./draft";
import { writtenOut } from "./written-out";

/** More lines than this are of no use to anyone in an editor. */
const MOST_WRITTEN_OUT = 100_000;
const COMPUTED = ["position", "velocity", "length", "rest", "angle"];

/** Replaces a builder with what it makes, under the same ids and ahead of what is already written out. */
export function expandBuilder(draft: Draft, place: number, rounded = false): void {
  const entry = draft.scene.source.entries[place] as Entry | undefined;
  if (entry?.sort !== "builder") throw new Obstacle({ refusal: "There is no builder here." });
  const built = draft.builders[entry.place];
  const lines = entry.nodeCount + entry.constraintCount;
  if (lines > MOST_WRITTEN_OUT) {
    throw new Obstacle({
      refusal: `${built.id} would take ${formatCount(lines, "line")}: too many to write out.`,
    });
  }

  const { particles, constraints } = drain(writtenOut(draft.model, built));
  // Positions keep enough digits for the gaps between them.
  const gap = entry.nodeCount > 1 ? distanceBetween(built.product.positions, 0, 1) : 0;
  const round = (keys: Keys): Keys => {
    const computed = COMPUTED.filter((key) => key in keys);
    return { ...keys, ...Object.fromEntries(computed.map((key) => [key, roundAllForText(keys[key], gap)])) };
  };
  // Rounded positions would put a kink in a straight cable.
  if (rounded)
    constraints.forEach((keys, made) => {
      if (keys.type === angle.name)
        Object.assign(keys, draft.startingKeys(built.firstConstraint + made, keys));
    });
  for (const [section, insert] of [
    ["particles", particles],
    ["constraints", constraints],
  ] as const) {
    if (insert.length === 0) continue;
    draft.keepNames(section, () => true);
    draft.changes.push({ path: [section], insert: rounded ? insert.map(round) : insert, before: 0 });
  }
  for (const later of draft.builders.slice(entry.place + 1)) {
    if (later.keys.id === undefined && later.id !== later.builder.name)
      draft.set(["builders", later.place, "id"], later.id);
  }
  const { world } = draft.keys;
  if (built.product.collides && world && world.collisions === undefined)
    draft.set(["world", "collisions"], true);
  draft.removeFrom("builders", [entry.place]);
}
