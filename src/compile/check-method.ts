import { quote } from "../base/words";
import type { Keys, Path } from "../formats/document";
import { startingSystem, type Model } from "../model/model";
import { lackedBy, type Feature, type Method } from "../solver/method";
import { METHODS, keysRefusedBy, methodNamed, methodOf, ownersOf, refusal } from "../solver/methods/registry";
import { removeFix, writeFix, type Reporter } from "./reporter";
import type { SourceMap } from "./scene";
import { pathOf } from "./source-map";

/** Refuses what a scene's method does not take, where that is written, and warns of other methods' keys. */
export function checkMethod(model: Model, source: SourceMap, report: Reporter): void {
  const method = methodOf(model);
  const refuse = (path: Path, what: string): void =>
    report.error(path, refusal(method, what), writeFix(["solver", "method"], METHODS[0].name));
  const places: Record<Feature, [Path, string]> = {
    "still solves": [["solver", "method"], 'a scene without "world"'],
    contacts: model.world?.ground
      ? [["world", "ground"], "a ground"]
      : [["world", "collisions"], "collisions"],
    bodies: [["bodies", 0], "bodies"],
    mistakes: [["solver", "mistakes"], "mistakes"],
  };
  for (const feature of lackedBy(method, model)) refuse(...places[feature]);

  const system = method.refuses && report.errorCount === 0 ? startingSystem(model) : null;
  for (let c = 0, told = -1; system && c < system.count; c++) {
    const what = method.refuses?.(system, c);
    const entry = what ? source.entryOf({ sort: "constraint", index: c }) : told;
    if (what && entry !== told) refuse(pathOf(source.entries[(told = entry)]), what);
  }

  const limit = report.errorCount === 0 && method.tooLarge?.(model);
  if (limit) refuse(["solver", "method"], limit);

  const refused = refuseSettings(method.name, model.solver.settings, model.world !== null, [], report);
  for (const key of Object.keys(model.solver.settings)) {
    if (!method.settings?.[key] && !refused.includes(key))
      report.warning(
        ["solver", key],
        `${quote(key)} is ignored: ${belongs(key, method)}`,
        removeFix(["solver", key], quote(key)),
      );
  }
}

/** Reports those of the keys, written in the `solver` under `base`, that cannot work there. Returns them. */
export function refuseSettings(
  name: string,
  keys: Readonly<Keys>,
  moving: boolean,
  base: Path,
  report: Reporter,
): string[] {
  const method = methodNamed(name);
  const reasons = keysRefusedBy(method.name, keys).map((key) => [
    key,
    `cannot be used: ${belongs(key, method)}`,
  ]);
  for (const [key, { needsWorld, default: usual }] of Object.entries(method.settings ?? {})) {
    if (needsWorld && !moving && (keys[key] ?? usual) !== usual)
      reasons.push([key, 'needs a "world": a still solve has no substeps; add one, or remove this key']);
  }
  for (const [key, reason] of reasons) {
    const path = [...base, "solver", key];
    report.error(path, `${quote(key)} ${reason}`, removeFix(path, quote(key)));
  }
  return reasons.map(([key]) => key);
}

function belongs(key: string, { name }: Method): string {
  const owners = ownersOf(key).map((owner) => quote(owner.name));
  return `it is for the method ${owners.join(" or ")}, and this is ${quote(name)}`;
}
