import { applySplices } from "../../base/splices";
import { readScene } from "../../compile/read-scene";
import type { Entry, Scene } from "../../compile/scene";
import { pathOf } from "../../compile/source-map";
import { changeScene } from "../../edits/change-scene";
import { setKeys, type Change, type Keys } from "../../formats/document";
import { startingSystem, type Item } from "../../model/model";
import { isPositional, traitsOf } from "../structure";

export function entryOf({ source }: Scene, item: Item): Entry {
  return source.entries[source.entryOf(item)];
}

export function solverChanges(keys: Readonly<Keys>): Change[] {
  return setKeys(["solver"], keys);
}

/** Sets keys of constraints. Those that a builder made are set on its `link`, from the first of them. */
export function constraintChanges(
  scene: Scene,
  constraints: Iterable<number>,
  keysOf: (c: number) => Keys,
): Change[] {
  const { endStart } = scene.model.constraints;
  const changes = new Map<string, Change[]>();
  for (const c of constraints) {
    const entry = entryOf(scene, { sort: "constraint", index: c });
    const isBuiltLink = entry.sort === "builder" && endStart[c + 1] - endStart[c] === 2;
    const path = isBuiltLink ? [...pathOf(entry), "link"] : pathOf(entry);
    if (!changes.has(path.join())) changes.set(path.join(), setKeys(path, keysOf(c)));
  }
  return [...changes.values()].flat();
}

/**
 * The scene that the changed text gives, or null if its format cannot say the change. A rod's `damping` is
 * per substep, so where their number changes it is rescaled to take the same share of the speed per frame.
 */
export function changedScene(scene: Scene, changes: readonly Change[]): Scene | null {
  const changed = rewritten(scene, changes);
  const ratio = scene.model.solver.substeps / (changed?.model.solver.substeps ?? NaN);
  if (!changed || ratio === 1 || !scene.model.world) return changed;
  const [before, after] = [scene, changed].map(({ model }) => startingSystem(model));
  const dampingOf = (c: number): number => traitsOf(before, c).damping ?? 0;
  const stale = [...before.kind.keys()].filter(
    (c) => isPositional(before, c) && dampingOf(c) > 0 && traitsOf(after, c).damping === dampingOf(c),
  );
  const rescaled = (c: number): Keys => ({ damping: rounded(1 - (1 - dampingOf(c)) ** ratio, 4) });
  return stale.length > 0 ? rewritten(changed, constraintChanges(changed, stale, rescaled)) : changed;
}

function rewritten(scene: Scene, changes: readonly Change[]): Scene | null {
  const { text, format, files } = scene;
  const plan = changeScene(scene, changes);
  return "splices" in plan ? readScene(applySplices(text, plan.splices), { format, files }).scene : null;
}

/** A number fit to be written into a scene. */
export function rounded(value: number, digits = 3): number {
  return Number(value.toPrecision(digits));
}
