// The expectation that keeps a fix fixed. The scene with the fix must pass it, and the scene without it must not.
import { expressionFor } from "../expressions/names";
import { FORMATS } from "../formats/registry";
import { canStrain, gaugesOf } from "../solver/strain";
import { blowsUp, type Assessment } from "./assessment";
import type { Facts } from "./facts";
import { rounded } from "./remedies/changes";
import { strainToMeet } from "./remedies/target";
import { nodesOf } from "./structure";
import { STRAIN_LIMITS } from "./symptoms";
import type { Extremes } from "./trials/extremes";

/** Null if nothing that an expression can read tells the two apart, if it still falls, and for a compared run or a joint file, which have no `expect`. */
export function guardFor(facts: Facts, result: Assessment, maxStrain?: number): string | null {
  if (result.fall || result.scene.run || !FORMATS[result.scene.format].complete) return null;
  const strain = strainGuard(facts, result, maxStrain);
  const [before, after] = [facts, result].map(({ run }) => run?.extremes);
  const isAboutStrain =
    maxStrain !== undefined || !facts.lead || facts.lead.sort === "strain" || blowsUp(facts);
  if (!before || !after || (strain && isAboutStrain)) return strain;
  const energy = apart("energy", before, after, 0, 0);
  const kinetic = apart("kinetic", before, after, 1, 0);
  const motion =
    facts.lead?.sort === "loss" || blowsUp(facts) ? energy : facts.lead?.sort === "throw" && kinetic;
  return (motion || placeGuard(facts, result, before, after) || kinetic)?.expression ?? strain;
}

/** What Healthy or the target asks for, or less if the scene would pass that. With a fifth to spare. */
function strainGuard(facts: Facts, result: Assessment, maxStrain?: number): string | null {
  const [before, after] = [facts, result].map(strainToMeet);
  if (after === Infinity || !canStrain(result.scene.model)) return null;
  if (maxStrain !== undefined && after < maxStrain) return `strain < ${rounded(maxStrain, 12)}`;
  const asked = Math.min(STRAIN_LIMITS[result.still ? "rest" : "peak"], rounded(before / 2, 1));
  const bound = after < asked ? asked : rounded(1.2 * after, 2);
  return bound < before ? `strain < ${bound}` : null;
}

/** On the coordinate that the fix changes most, of the things that the report is about. */
function placeGuard(
  { lead, scene, depth, judged }: Facts,
  result: Assessment,
  before: Extremes,
  after: Extremes,
): Guard | undefined {
  const { names, count } = scene.model.nodes;
  if (result.scene.model.nodes.count !== count) return undefined;
  const nodes = (lead?.items ?? []).flatMap((item) => nodesOf(judged.system, item));
  const least = gaugesOf(scene.model).meanLink / 50;
  return [...nodes, ...(depth && lead?.sort !== "fall" ? [depth.drooping] : [])]
    .flatMap((node) =>
      ["x", "y", "z"].flatMap(
        (axis, place) =>
          apart(`${expressionFor(names.at(node))}.${axis}`, before, after, 2 + 3 * node + place, least) ?? [],
      ),
    )
    .sort((a, b) => b.gap - a.gap)[0];
}

interface Guard {
  readonly expression: string;
  /** How much further the scene goes without the fix. */
  readonly gap: number;
}

/** A bound a little beyond the furthest that a quantity goes with the fix. */
function apart(
  name: string,
  before: Extremes,
  after: Extremes,
  place: number,
  least: number,
): Guard | undefined {
  const [below, above] = [after.low[place] - before.low[place], before.high[place] - after.high[place]];
  const gap = Math.max(below, above);
  const range = after.high[place] - after.low[place];
  if (!(gap > (least || range / 10))) return undefined;
  const margin = Math.min(gap / 3, Math.max(range / 2, 10 * least) || gap);
  const unit = 10 ** Math.floor(Math.log10(margin / 2));
  const bound = below > above ? after.low[place] - margin : after.high[place] + margin;
  return {
    expression: `${name} ${below > above ? ">" : "<"} ${rounded(Math.round(bound / unit) * unit, 12)}`,
    gap,
  };
}
