import { clip } from "../base/words";
import { formatCount, formatNumber, formatWhole } from "../math/format";
import { distanceBetween } from "../math/vec3";
import type { Model } from "../model/model";
import type { Concern, Reporter } from "./reporter";
import type { SourceMap } from "./scene";
import { pathOf } from "./source-map";

// Each number of a scene has a limit, but their products have none.

/** Some tens of seconds. */
const SLOW_PROJECTIONS = 1e9;

export function tooMuchWork({ world, solver, constraints }: Model): Concern[] {
  const { passes } = solver;
  const substeps = world ? solver.substeps : 1;
  const projections = substeps * passes * constraints.count;
  if (projections < SLOW_PROJECTIONS) return [];
  const factors = [
    ...(substeps > 1 ? [formatCount(substeps, "substep")] : []),
    formatCount(passes, "pass", "passes"),
    formatCount(constraints.count, "constraint"),
  ];
  const key = substeps > passes ? "substeps" : "passes";
  const message = `${world ? "each frame" : "the solve"} takes ${formatWhole(projections)} projections (${factors.join(" × ")}), so it will be very slow; use fewer ${key}`;
  const causes = ["passes", "substeps"].map((cause) => ["solver", cause]);
  return [{ path: ["solver", key], causes, message, fixes: [] }];
}

/** Equal spheres that only touch have 12 neighbours at most. */
const CROWDED_NEIGHBOURS = 50;
const SLOW_CONTACTS = 200_000;
const SAMPLES = 8;

/** Counts the neighbours of a few particles only: finding every pair is the very cost that this warns of. */
export function warnOfCrowding({ world, nodes }: Model, source: SourceMap, report: Reporter): void {
  if (!world?.collisions) return;
  const { pose, radius, inverseMass, particleCount } = nodes;
  const colliding: number[] = [];
  for (let node = 0; node < particleCount; node++)
    if (radius[node] > 0 && inverseMass[node] > 0) colliding.push(node);
  if (colliding.length ** 2 / 2 < SLOW_CONTACTS) return;

  const samples = Array.from({ length: SAMPLES }, (_, sample) => {
    const node = colliding[Math.floor(((sample + 0.5) / SAMPLES) * colliding.length)];
    let [overlaps, nearest] = [0, Infinity];
    for (const other of colliding) {
      const distance = distanceBetween(pose, node, other);
      if (other === node || distance >= radius[node] + radius[other]) continue;
      overlaps++;
      nearest = Math.min(nearest, distance);
    }
    return { node, overlaps, nearest };
  });
  const mean = samples.reduce((sum, { overlaps }) => sum + overlaps, 0) / SAMPLES;
  const contacts = (mean * colliding.length) / 2;
  if (mean < CROWDED_NEIGHBOURS || contacts < SLOW_CONTACTS) return;
  const { node, overlaps, nearest } = samples.reduce((a, b) => (b.overlaps > a.overlaps ? b : a));
  const cure = nearest > 0 ? `use a radius of at most ${formatNumber(nearest / 2, 3)}` : "move them apart";
  report.warning(
    [...pathOf(source.entries[source.entryOf({ sort: "node", index: node })]), "radius"],
    `${clip(nodes.names.at(node))} starts inside ${formatWhole(overlaps)} other particles. With about ${formatWhole(Number(contacts.toPrecision(1)))} contacts the scene will be very slow; ${cure}, or turn "collisions" off`,
  );
}
