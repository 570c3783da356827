import { drain } from "../../base/slices";
import type { Built } from "../../compile/run-builders";
import type { Entry, Scene } from "../../compile/scene";
import { pathOf } from "../../compile/source-map";
import { Draft } from "../../edits/draft";
import { setKeys, type Change, type Keys } from "../../formats/document";
import { startingSystem, type Item, type Model } from "../../model/model";
import { methodNamed } from "../../solver/methods/registry";
import { isAngle, isLink, isPositional, traitsOf } from "../structure";
import { rewritten, type Subject } from "../subject";

const drafts = new WeakMap<Scene, Draft>();

/** The scene as it is written. Only for reading. */
export function draftOf(scene: Scene): Draft {
  const draft = drafts.get(scene) ?? drain(Draft.of(scene));
  drafts.set(scene, draft);
  return draft;
}

/** The builder that made a node, if one did. */
export function builderOf(scene: Scene, node: number): Built | undefined {
  const { sort, place } = entryOf(scene, { sort: "node", index: node });
  return sort === "builder" ? draftOf(scene).builders.find((built) => built.place === place) : undefined;
}

/** Sets keys of the entries that made these nodes. Of two changes to one key, the later stands. */
export function nodeChanges(scene: Scene, nodes: Iterable<number>, keysOf: (node: number) => Keys): Change[] {
  return distinct(
    [...nodes].flatMap((node) =>
      setKeys(pathOf(entryOf(scene, { sort: "node", index: node })), keysOf(node)),
    ),
  );
}

export function distinct(changes: readonly Change[]): Change[] {
  const keyOf = (change: Change, place: number): string | number =>
    "set" in change ? change.path.join() : place;
  return [...new Map(changes.map((change, place) => [keyOf(change, place), change])).values()];
}

export function entryOf({ source }: Scene, item: Item): Entry {
  return source.entries[source.entryOf(item)];
}

export function solverChanges(keys: Readonly<Keys>): Change[] {
  return setKeys(["solver"], keys);
}

/** Takes out the keys that were set for the scene's method, and mean something else or nothing to the new one. */
export function methodChanges({ solver }: Model, method: string): Change[] {
  const [from, to] = [solver.method, method].map(methodNamed);
  const stale = Object.keys(solver.settings).filter(
    (key) =>
      method !== solver.method &&
      (from.settings?.[key] || to.settings?.[key]) &&
      from.settings?.[key] !== to.settings?.[key],
  );
  return solverChanges({ method, ...Object.fromEntries(stale.map((key) => [key, undefined])) });
}

/** Sets keys of constraints. Those that a builder made are set on its `link` or `bend`, from the first of them. */
export function constraintChanges(
  scene: Scene,
  constraints: Iterable<number>,
  keysOf: (c: number) => Keys,
): Change[] {
  const system = startingSystem(scene.model);
  const changes = new Map<string, Change[]>();
  for (const c of constraints) {
    const entry = entryOf(scene, { sort: "constraint", index: c });
    const key = entry.sort === "builder" && (isLink(system, c) ? "link" : isAngle(system, c) && "bend");
    const path = key ? [...pathOf(entry), key] : pathOf(entry);
    if (!changes.has(path.join())) changes.set(path.join(), setKeys(path, keysOf(c)));
  }
  return [...changes.values()].flat();
}

/**
 * The scene that the changed text gives, or null if its format cannot say the change. A rod's `damping` is
 * per substep, so where their number changes it is rescaled to take the same share of the speed per frame.
 */
export function changedScene(scene: Subject, changes: readonly Change[]): Subject | null {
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

/** A number fit to be written into a scene. */
export function rounded(value: number, digits = 3): number {
  return Number(value.toPrecision(digits));
}

/** A coordinate, to a ten-millionth of a length that matters. */
export function roundedTo(value: number, length: number): number {
  return Number(value.toFixed(Math.min(100, Math.max(0, 7 - Math.floor(Math.log10(length)))))) || 0;
}
