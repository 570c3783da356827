import { isSliceEnd, type Sliced } from "../base/slices";
import { quote } from "../base/words";
import type { Keys, Path } from "../formats/document";
import { startingSystem, type Model } from "../model/model";
import { lackedBy, type Feature, type Method } from "../solver/method";
import { METHODS, keysRefusedBy, methodNamed, methodOf, ownersOf, refusal } from "../solver/methods/registry";
import { removeFix, writeFix, type Concern, type Reporter } from "./reporter";
import type { SourceMap } from "./scene";
import { pathOf } from "./source-map";

const METHOD = ["solver", "method"];

/** Refuses what a scene's method does not take, where that is written, and warns of other methods' keys. */
export function* checkMethod(model: Model, source: SourceMap, report: Reporter): Sliced {
  const { method, settings } = model.solver;
  for (const { path, message, fixes } of yield* refusalsOf(model, source))
    report.error(path, message, ...fixes);
  refuseSettings(method, settings, model.world !== null, [], report);
  for (const { path, message, fixes } of ignoredKeys(model)) report.warning(path, message, ...fixes);
}

/** What a scene's method does not take. It looks no further once it has found `enough`. */
export function* refusalsOf(model: Model, source: SourceMap, enough = Infinity): Sliced<Concern[]> {
  const method = methodOf(model);
  const refuse = (path: Path, what: string): Concern => ({
    path,
    causes: [METHOD],
    message: refusal(method, what),
    fixes: [writeFix(METHOD, METHODS[0].name)],
  });
  const places: Record<Feature, [Path, string]> = {
    "still solves": [METHOD, 'a scene without "world"'],
    contacts: model.world?.ground
      ? [["world", "ground"], "a ground"]
      : [["world", "collisions"], "collisions"],
    "contacts first": [
      ["solver", "contactOrder"],
      'a "contactOrder", as it solves contacts together with constraints',
    ],
    bodies: [["bodies", 0], "bodies"],
    mistakes: [["solver", "mistakes"], "mistakes"],
  };
  const found = lackedBy(method, model).map((feature) => refuse(...places[feature]));

  const system = method.refuses && found.length === 0 ? startingSystem(model) : null;
  for (let c = 0, told = -1; system && c < system.count && found.length < enough; c++) {
    const what = method.refuses?.(system, c);
    const entry = what ? source.entryOf({ sort: "constraint", index: c }) : told;
    if (what && entry !== told) found.push(refuse(pathOf(source.entries[(told = entry)]), what));
    if (isSliceEnd(c)) yield;
  }

  const limit = found.length === 0 && method.tooLarge?.(model);
  return limit ? [refuse(METHOD, limit)] : found;
}

/** The keys of other methods that do no harm. */
export function ignoredKeys(model: Model): Concern[] {
  const [method, { settings }] = [methodOf(model), model.solver];
  const refused = keysRefusedBy(method.name, settings);
  return Object.keys(settings)
    .filter((key) => !method.settings?.[key] && !refused.includes(key))
    .map((key) => ({
      path: ["solver", key],
      causes: [],
      message: `${quote(key)} is ignored: ${belongs(key, method)}`,
      fixes: [removeFix(["solver", key], quote(key))],
    }));
}

/** Reports those of the keys, written in the `solver` under `base`, that cannot work there. */
export function refuseSettings(
  name: string,
  keys: Readonly<Keys>,
  moving: boolean,
  base: Path,
  report: Reporter,
): void {
  const method = methodNamed(name);
  const reasons = keysRefusedBy(method.name, keys).map((key) => [
    key,
    `cannot be used: ${belongs(key, method)}`,
  ]);
  for (const [key, { needsWorld, default: usual }] of Object.entries(method.settings ?? {})) {
    if (needsWorld && !moving && (keys[key] || usual) !== usual)
      reasons.push([key, 'needs a "world": a still solve has no substeps; add one, or remove this key']);
  }
  for (const [key, reason] of reasons) {
    const path = [...base, "solver", key];
    report.error(path, `${quote(key)} ${reason}`, removeFix(path, quote(key)));
  }
}

function belongs(key: string, { name }: Method): string {
  const owners = ownersOf(key).map((owner) => quote(owner.name));
  return `it is for the method ${owners.join(" or ")}, and this is ${quote(name)}`;
}
