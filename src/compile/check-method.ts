import { quote } from "../base/words";
import type { Path } from "../formats/document";
import { startingSystem, type Model } from "../model/model";
import { lackedBy, type Feature } from "../solver/method";
import { METHODS, methodOf, refusal } from "../solver/methods/registry";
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

  for (const key of Object.keys(model.solver.settings).filter((one) => !method.settings?.[one])) {
    const owners = METHODS.filter(({ settings }) => settings?.[key]).map(({ name }) => quote(name));
    const message = `${quote(key)} is ignored: it is for the method ${owners.join(" or ")}, and this is ${quote(method.name)}`;
    report.warning(["solver", key], message, removeFix(["solver", key], quote(key)));
  }
}
