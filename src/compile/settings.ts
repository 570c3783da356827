import { clip } from "../base/words";
import { toVec3 } from "../constraints/keys";
import type { Keys, Path } from "../formats/document";
import type { SolverSettings, World } from "../model/model";
import { METHODS, keysRefusedBy } from "../solver/methods/registry";
import type { CompileContext } from "./context";
import type { SceneKeys } from "./definitions/scene";
import { METHOD_KEYS, solver as solverKeys, world as worldKeys } from "./definitions/settings";
import { overridden, peekKey } from "./overrides";
import { removeFix } from "./reporter";
import type { Variant } from "./scene";

export type SolverKeys = NonNullable<SceneKeys["solver"]>;
export type WorldKeys = NonNullable<SceneKeys["world"]>;

/** `solver` and `world` with a variant's overrides, which are reported under `base`. */
export function settingsKeys(
  { checker }: CompileContext,
  top: Partial<SceneKeys>,
  variant: Variant,
  base: Path,
): { solver: SolverKeys; world: WorldKeys | undefined } {
  // Every key of these two has a default, so they are whole even after an error.
  const merged = <Checked>(name: "solver" | "world", keys: Readonly<Keys>): Checked =>
    checker.keys(name === "solver" ? solverKeys : worldKeys, overridden(top[name], keys), [
      ...base,
      name,
    ]) as Checked;
  const solver =
    variant.solver || !top.solver ? merged<SolverKeys>("solver", variant.solver ?? {}) : top.solver;
  // Another method does not inherit what it would refuse.
  if (solver.method !== (top.solver?.method ?? METHODS[0].name))
    for (const key of keysRefusedBy(solver.method, solver))
      if (peekKey(variant.solver, key) === undefined) Reflect.deleteProperty(solver, key);
  return {
    solver,
    world: variant.world ? merged<WorldKeys>("world", variant.world) : top.world,
  };
}

export function toWorld(keys: WorldKeys, collides: World["collisions"]): World {
  const { gravity, dt, drag, ground = null, collisions = collides } = keys;
  return { gravity: toVec3(gravity), dt, drag, ground, collisions };
}

export function readSolver(context: CompileContext, keys: SolverKeys): SolverSettings {
  const { passes, substeps, order, method, omega, seed, mistakes } = keys;
  const resolved = typeof order === "string" ? order : resolveOrder(context, order, ["solver", "order"]);
  const written = Object.entries(keys).filter(([key, value]) => key in METHOD_KEYS && value !== undefined);
  const settings = Object.fromEntries(
    written.map(([key, value]) => [key, value || 0]),
  ) as SolverSettings["settings"];
  return {
    passes,
    substeps,
    order: resolved,
    method,
    settings,
    omega,
    seed,
    mistakes: [...new Set(mistakes)],
    ...(keys.contactOrder === "first" && { contactsFirst: true }),
  };
}

export function resolveOrder(
  { ids, report }: CompileContext,
  order: readonly string[],
  base: Path,
): number[] {
  const listed = new Set<number>();
  order.forEach((id, place) => {
    const path = [...base, place];
    const item = ids.resolve(id, path, "constraint");
    if (item && listed.has(item.index))
      report.error(path, `${clip(id)} is listed twice; a pass projects it once`, removeFix(path, "it"));
    if (item) listed.add(item.index);
  });
  return [...listed];
}
