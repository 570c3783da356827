import type { Working } from "../constraints/kind";
import type { ConstraintState } from "../constraints/system";
import { vectorAt, type Vec3 } from "../math/vec3";
import { Phase } from "./cursor";
import type { Solver } from "./solver";

/** What a projection or a force would do now. It is the solver's own function, run on scratch. */
export interface Trial {
  /** "c0". */
  readonly title: string;
  /** "rod". */
  readonly type: string;
  /** -1 for a contact. */
  readonly constraint: number;
  /** Its place among this substep's contacts, or -1. */
  readonly contact: number;
  readonly state: ConstraintState;
  readonly nodes: readonly number[];
  /** The correction to each of `nodes`. Empty for a force, which moves nothing by itself. */
  readonly moves: readonly TrialMove[];
}

export interface TrialMove {
  readonly node: number;
  readonly delta: Vec3;
  /** For a body, the rotation vector in radians. */
  readonly turn: Vec3 | null;
}

/** All zeros between trials. */
const scratchOf = new WeakMap<Solver, Float64Array>();

export function tryConstraint(solver: Solver, c: number, working?: Working): Trial {
  const { system, rules, model } = solver;
  const kind = rules.kinds[system.kind[c]];
  const scratch = scratchOf.get(solver) ?? new Float64Array(system.pose.length);
  scratchOf.set(solver, scratch);

  const multipliers = system.multipliers.slice(system.multiplierStart[c], system.multiplierStart[c + 1]);
  const state =
    kind.project?.(system, c, system.pose, scratch, solver.scaleOf(c), working) ??
    (kind.force?.(system, c, scratch, working) as ConstraintState);
  system.multipliers.set(multipliers, system.multiplierStart[c]);

  const nodes = [...system.ends.subarray(system.endStart[c], system.endStart[c + 1])];
  const moves = kind.project
    ? nodes.map((node) => ({ node, delta: vectorAt(scratch, node), turn: null }))
    : [];
  for (const node of nodes) scratch.fill(0, 3 * node, 3 * node + 3);
  return {
    title: model.constraints.names.at(c),
    type: kind.name,
    constraint: c,
    contact: -1,
    state,
    nodes,
    moves,
  };
}

/** Null where the next work is a whole phase. */
export function tryNext(solver: Solver, working?: Working): Trial | null {
  const { phase } = solver.at;
  return phase === Phase.pass || phase === Phase.forces
    ? tryConstraint(solver, solver.nextConstraint, working)
    : null;
}
