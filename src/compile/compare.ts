import type { z } from "zod";
import type { Sliced } from "../base/slices";
import { quote } from "../base/words";
import { KINDS } from "../constraints/registry";
import { isKeys, type Keys, type Path } from "../formats/document";
import type { Model } from "../model/model";
import { concernsOf } from "./advice";
import { TETHERS } from "./builders/tethers";
import { ignoredKeys, refusalsOf, refuseSettings } from "./check-method";
import { checkLink } from "./constraint-keys";
import type { CompileContext } from "./context";
import { definitionsOf } from "./definitions/constraint";
import { body, particle } from "./definitions/entries";
import { variant as variantKeys, type SceneKeys } from "./definitions/scene";
import { describeValue } from "./describe";
import { copyOf, overridden, peekKey } from "./overrides";
import { linkKeysOf, type Built } from "./run-builders";
import type { SourceMap, Variant } from "./scene";
import { readSolver, resolveOrder, settingsKeys, toWorld } from "./settings";

export interface Compared {
  readonly variant: Variant;
  readonly path: Path;
  /** The scene's own items under the variant's settings. */
  readonly model: Model;
}

/** Checks the `compare` list as far as can be done without reading the scene once for each variant. */
export function readCompare(
  context: CompileContext,
  top: Partial<SceneKeys>,
  model: Model,
  builders: readonly Built[],
): Compared[] {
  return (top.compare ?? []).flatMap((written, place) => {
    const path = ["compare", place];
    const variant = context.checker.whole(variantKeys, written, [...path]) as Variant | null;
    if (!variant) return [];
    const { solver, world } = settingsKeys(context, top, variant, path);
    const own = Object.entries(solver).filter(([key]) => peekKey(variant.solver, key) !== undefined);
    refuseSettings(solver.method, Object.fromEntries(own), world !== undefined, path, context.report);
    if (peekKey(variant.solver, "order") && typeof solver.order !== "string")
      resolveOrder(context, solver.order, [...path, "solver", "order"]);
    checkSet(context, variant, [...path, "set"], model, builders);
    const settings = {
      solver: readSolver(context, { ...solver, order: "input" }),
      world: world ? toWorld(world, model.world?.collisions ?? false) : null,
    };
    return [{ variant, path, model: { ...model, ...settings } }];
  });
}

/** What a `set` may change and leave the scene's own items a fair sample of the variant's. */
const INCIDENTAL = ["mass", "inverseMass", "endMass", "position", "length", "pinned", "color"];

/**
 * Gives each variant the warnings that a scene with its settings would get, at the key of its own that is to blame.
 * What its method refuses is only a warning, as the other runs can do without it.
 */
export function* adviseOnVariants(
  { report }: CompileContext,
  compared: readonly Compared[],
  own: Model,
  source: SourceMap,
): Sliced {
  const known = new Set(compared.length > 0 ? concernsOf(own).map(({ message }) => message) : []);
  for (const { variant, path: base, model } of compared) {
    const isWritten = ([section, key]: Path): boolean =>
      peekKey(peekKey(variant, String(section)), String(key)) !== undefined;
    const concerns = ignoredKeys(model);
    const changed = Object.values(variant.set ?? {}).flatMap((keys) => Object.keys(keys));
    if ((variant.solver ?? variant.world) && changed.every((key) => INCIDENTAL.includes(key))) {
      concerns.push(...concernsOf(model));
      for (const refused of yield* refusalsOf(model, source, 1))
        concerns.push({ ...refused, message: `this variant is left out: ${refused.message}` });
    }
    for (const { path, causes, message, fixes } of concerns) {
      const blamed = [path, ...(known.has(message) ? [] : causes)].find(isWritten);
      const inVariant = fixes.map(({ title, changes }) => ({
        title,
        changes: changes.map((change) => ({ ...change, path: [...base, ...change.path] })),
      }));
      if (blamed) report.warning([...base, ...blamed], message, ...inVariant);
    }
  }
}

export function checkSet(
  context: CompileContext,
  variant: Variant,
  base: Path,
  model: Model,
  builders: readonly Built[],
): void {
  const { ids, report } = context;
  for (const [id, keys] of Object.entries(variant.set ?? {})) {
    const path = [...base, id];
    const built = builders.find((one) => one.id === id);
    const item = ids.builders.has(id) ? null : ids.resolve(id, path, undefined, true);
    if (!isKeys(keys)) report.error(path, `write the keys to override in { }, not ${describeValue(keys)}`);
    else if (built) {
      const checked = checkSome(context, built.builder.keys, keys, path);
      for (const key of linkKeysOf(built.builder)) {
        const link = checked[key];
        if (isKeys(link)) checkLink(context, overridden(built.keys[key], link), [...path, key]);
      }
    } else if (item?.sort === "node")
      checkSome(context, item.index < model.nodes.particleCount ? particle : body, keys, path);
    // Another type brings other keys, which are checked when the variant is read.
    else if (item && report.errorCount === 0 && peekKey(keys, "type") === undefined) {
      checkSome(context, definitionsOf(KINDS[model.constraints.kind[item.index]]).whole, keys, path);
    }
    if (item?.sort === "constraint" && isKeys(keys)) warnOfTethers(context, variant, id, path, builders);
  }
}

/** Tethers are worked out from a builder's own keys, and know nothing of a change to one of its links. */
function warnOfTethers(
  { report }: CompileContext,
  { set = {} }: Variant,
  id: string,
  path: Path,
  builders: readonly Built[],
): void {
  const built = builders.find((one) => id.startsWith(`${one.id}.`) && !id.startsWith(`${one.id}.tether[`));
  const changed = ["length", "enabled", "breakForce", "type"].find(
    (key) => peekKey(set[id], key) !== undefined,
  );
  if (!built || !changed || (peekKey(set[built.id], TETHERS) ?? built.keys[TETHERS]) !== true) return;
  const name = quote(built.id);
  report.warning(
    [...path, changed],
    `the tethers of ${name} do not follow a change to one link; add ${name}: { "tethers": false } to this "set"`,
  );
}

const partials = new Map<z.ZodObject, z.ZodObject>();

function checkSome({ checker }: CompileContext, definition: z.ZodObject, keys: Keys, path: Path): Keys {
  const partial = partials.get(definition) ?? definition.partial();
  partials.set(definition, partial);
  return checker.keys(partial, copyOf(keys), [...path]) ?? {};
}
