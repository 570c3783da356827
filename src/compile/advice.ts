import { clip } from "../base/words";
import { KINDS } from "../constraints/registry";
import { DisjointSets } from "../math/disjoint-sets";
import { formatNumber } from "../math/format";
import { vectorAt } from "../math/vec3";
import { LIMITS } from "../model/limits";
import { startingSystem, substepLength, type Model } from "../model/model";
import { correctionsOf, methodOf } from "../solver/methods/registry";
import { tooMuchWork, warnOfCrowding } from "./cost";
import { type Concern, type Reporter } from "./reporter";
import type { SourceMap } from "./scene";
import { pathOf } from "./source-map";

/** A depth under this share of the scene's size is too little to throw anything. */
const BURIED = 1e-3;

/** Warnings about a scene that is sound, but unlikely to be what was meant. */
export function adviseOn(model: Model, source: SourceMap, report: Reporter): void {
  const { world, nodes, constraints, events } = model;
  for (const { path, message, fixes } of concernsOf(model)) report.warning(path, message, ...fixes);
  warnOfBurial(model, source, report);
  warnOfCrowding(model, source, report);
  if (!world && events.length > 0) {
    const message = 'a scene without "world" has no frames, so its events never act; add "world": {}';
    report.add(
      "warning",
      ["events"],
      () => ({ message, fixes: [{ title: 'Add "world"', changes: [{ path: ["world"], set: {} }] }] }),
      "key",
    );
  }

  const falls = world && !world.ground && world.gravity.some((part) => part !== 0);
  const jointed =
    falls && nodes.bodies.length > 0
      ? constraints.ends.find((node) => node >= nodes.particleCount)
      : undefined;
  if (
    jointed !== undefined &&
    !nodes.inverseMass.includes(0) &&
    !events.some(({ type }) => type === "move" || type === "oscillate")
  ) {
    const path = ["bodies", jointed - nodes.particleCount];
    report.warning(
      path,
      'nothing is static, so everything falls; give a body "motion": "static", or add a ground',
      {
        title: `Make ${clip(nodes.names.at(jointed))} static`,
        changes: [{ path: [...path, "motion"], set: "static" }],
      },
    );
  }
}

/** The warnings that follow from the keys of `solver`. */
export function concernsOf(model: Model): Concern[] {
  return [...overshoot(model), ...heldKeys(model), ...tooFastSpins(model), ...tooMuchWork(model)];
}

function heldKeys(model: Model): Concern[] {
  const { world, solver } = model;
  return Object.entries(solver.settings).flatMap(([key, value]) => {
    const held = world && methodOf(model).heldTo?.(key, Number(value), substepLength(model));
    if (!held) return [];
    const [path, substeps] = [["solver", "substeps"], Math.ceil(world.dt / held.h - 1e-9)];
    return {
      path: ["solver", key],
      causes: [path, ["world", "dt"]],
      message: `"${key}" is capped at ${formatNumber(held.most, 3)} by the length of a substep; ${value} needs ${substeps} substeps`,
      fixes:
        substeps > LIMITS.substeps
          ? []
          : [{ title: `Use ${substeps} substeps`, changes: [{ path, set: substeps }] }],
    };
  });
}

/** One warning for all that omega makes overshoot. A stiffness above 1 has its own. */
function overshoot(model: Model): Concern[] {
  const { omega } = model.solver;
  if (omega <= 1) return [];
  const system = startingSystem(model);
  let stiffest = 0;
  for (let c = 0; c < system.count && stiffest < 1; c++) {
    const kind = KINDS[system.kind[c]];
    const stiffness = kind.project ? (kind.traits(system, c).stiffness ?? 1) : 0;
    if (stiffness <= 1) stiffest = Math.max(stiffest, stiffness);
  }
  if (stiffest * omega <= 1) return [];
  const danger =
    correctionsOf(model) === "summed"
      ? "under Jacobi that can already fail"
      : model.world
        ? "a moving scene can fail from 4/3 on"
        : "a still solve fails from 2 on";
  const message = `each projection removes ${formatNumber(stiffest * omega)} times the error, so it overshoots; ${danger}`;
  const path = ["solver", "omega"];
  const fixes = [{ title: "Use an omega of 1", changes: [{ path, set: 1 }] }];
  return [{ path, causes: [["solver", "method"]], message, fixes }];
}

/** The solver lifts what is free out of the ground. What hangs from a pin is squeezed out, and thrown. */
function warnOfBurial(
  { world, nodes, constraints, yDown, size }: Model,
  source: SourceMap,
  report: Reporter,
): void {
  const ground = world?.ground;
  if (!ground) return;
  const depthOf = (node: number): number => (yDown ? -1 : 1) * (ground.y - nodes.pose[3 * node + 1]);
  const isBuried = (w: number, node: number): boolean => w > 0 && depthOf(node) > BURIED * size;
  if (!nodes.inverseMass.some(isBuried)) return;

  const { count, ends, endStart, enabled } = constraints;
  const groups = new DisjointSets(nodes.count);
  for (let c = 0; c < count; c++) {
    for (let end = endStart[c]; enabled[c] && end < endStart[c + 1]; end++)
      groups.union(ends[endStart[c]], ends[end]);
  }
  const held = new Set<number>();
  nodes.inverseMass.forEach((w, node) => w === 0 && held.add(groups.find(node)));
  let deepest = -1;
  nodes.inverseMass.forEach((w, node) => {
    const counts = isBuried(w, node) && held.has(groups.find(node));
    if (counts && (deepest < 0 || depthOf(node) > depthOf(deepest))) deepest = node;
  });
  if (deepest < 0) return;
  report.warning(
    pathOf(source.entries[source.entryOf({ sort: "node", index: deepest })]),
    `${clip(nodes.names.at(deepest))} starts ${formatNumber(depthOf(deepest))} inside the ground and is tied to a pin, so it will be thrown out; raise it, or lower the ground`,
  );
}

/** A body's spin is taken from how far it has turned, and half a turn looks the same either way round. */
function tooFastSpins(model: Model): Concern[] {
  const { world, nodes } = model;
  if (!world) return [];
  return nodes.bodies.flatMap(({ motion }, place) => {
    const [x, y, z] = vectorAt(nodes.velocity, nodes.count + place);
    const spin = Math.sqrt(x * x + y * y + z * z);
    if (motion !== "dynamic" || spin * substepLength(model) < Math.PI) return [];
    const substeps = Math.floor((spin * world.dt) / Math.PI) + 1;
    const path = ["solver", "substeps"];
    return {
      path: ["bodies", place, "angularVelocity"],
      causes: [path, ["world", "dt"]],
      message: `${clip(nodes.names.at(nodes.particleCount + place))} turns half a turn or more in one substep, which the solver takes for a slower spin; it needs at least ${substeps} substeps`,
      fixes: [{ title: `Use ${substeps} substeps`, changes: [{ path, set: substeps }] }],
    };
  });
}
