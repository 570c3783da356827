// Finds a stack that comes down, and would stand under a better solve.
import { distanceAcross, dot, magnitude, normalised, subtract, vectorAt, ZERO } from "../../math/vec3";
import { LIMITS } from "../../model/limits";
import { startOfFrame } from "../../solver/cursor";
import { Solver } from "../../solver/solver";
import { thicknessOf } from "../colliding";
import { frameWork, type WorkLimits } from "../work";
import type { RealRun } from "./real-run";

export interface Topple {
  readonly pairs: readonly Pair[];
  /** With so many substeps of one pass it stands. Null for a changed scene, which is judged by the unchanged one. */
  readonly substeps: number | null;
}

type Pair = readonly [upper: number, lower: number];

interface Unchanged {
  readonly run: RealRun | null;
  readonly trouble: string | null;
  readonly topple?: Topple | null;
}

const FINER = { least: 32, factor: 4 };

export function findTopple(run: RealRun, limits: WorkLimits, before?: Unchanged): Topple | null {
  const pairs = fallenPairs(run);
  if (pairs.length === 0) return null;
  if (before) {
    const isSound = before.topple ?? (before.run && !before.trouble && fallenPairs(before.run).length === 0);
    return isSound ? { pairs, substeps: null } : null;
  }
  const { model, system } = run.solver;
  const { passes, substeps: own } = model.solver;
  const substeps = Math.min(LIMITS.substeps, Math.max(FINER.least, FINER.factor * passes * own));
  const refined = { ...model, solver: { ...model.solver, substeps, passes: 1 } };
  if (run.frames * frameWork(refined, pairs.length) > limits.run) return null;
  const finer = new Solver(refined);
  const stays = (node: number): boolean =>
    distanceAcross(finer.system.pose, model.nodes.pose, node) < thicknessOf({ model, system }, node);
  while (finer.at.frame < run.frames) {
    finer.advance(startOfFrame(finer.at.frame + 1));
    if (!pairs.every(([upper]) => stays(upper))) return null;
  }
  return { pairs, substeps };
}

/** Loose things that touched, of which one began on top of the other and has lost most of that height. */
function fallenPairs({ solver, touches }: RealRun): Pair[] {
  const { nodes, constraints, world } = solver.model;
  const down = normalised(world?.gravity ?? ZERO);
  const tied = new Set(touches.possible ? constraints.ends : []);
  const isLoose = (side: number): boolean =>
    side < nodes.count &&
    nodes.inverseMass[side] > 0 &&
    !tied.has(side) &&
    magnitude(vectorAt(nodes.velocity, side)) === 0;
  const height = (pose: Float64Array, [upper, lower]: Pair): number =>
    dot(subtract(vectorAt(pose, lower), vectorAt(pose, upper)), down);
  return touches.sides
    .filter((sides) => sides.every(isLoose))
    .map(([a, b]): Pair => (height(nodes.pose, [a, b]) > 0 ? [a, b] : [b, a]))
    .filter((pair) => {
      const first = height(nodes.pose, pair);
      return first > thicknessOf(solver, pair[0]) && height(solver.system.pose, pair) < first / 2;
    });
}
