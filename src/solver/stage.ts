// A substep is a list of stages. A stage is a list of sweeps, done once or in passes. A sweep is a list of work items.
import type { Derivation } from "../constraints/kind";
import type { ConstraintState } from "../constraints/system";
import { Role, type Cursor } from "./cursor";
import type { State } from "./state";

export interface Stage {
  readonly role: Role;
  /** As Call Stack shows it: "predict", or for a stage that has passes, what one is called. */
  readonly name: string;
  /** In a sentence, if "the <name> phase" would not do. */
  readonly phrase?: string;
  /** How often its sweeps are repeated. Only a stage that solves or stabilises has passes. */
  readonly passes?: number;
  readonly sweeps: readonly Sweep[];
  /** About as long as how many projections a work item takes here, if far more than one. For the whole system, that is per node. */
  readonly cost?: number;
}

export type Costed = Pick<State, "system" | "schedule">;

export type Sweep = ItemSweep | SystemStep;

/** One work item for each constraint, spring, contact or node. F11 does one. */
export interface ItemSweep {
  /** Constraints are the positional ones, in the scene's order for this pass. Nodes are the free ones, as that order meets them. */
  readonly over: "constraints" | "springs" | "contacts" | "nodes";
  /** What it does to each, if that is not to solve it: "warm start". */
  readonly name?: string;
  /** The buffer that `solve` is given. `pending` holds corrections to the pose that wait for the end of the sweep. */
  readonly changes: "pose" | "pending" | "velocity" | "forces" | "multipliers";
  /**
   * Adds to `to`, and changes nothing else but the item's own λ. So it can be tried on scratch, and what the
   * view shows of it is what runs.
   */
  solve(state: State, item: number, to: Float64Array, derivation?: Derivation): ConstraintState;
  /** The same as `solve` on `items[first]` up to `items[end]`, for a sweep whose speed counts. */
  solveMany?(state: State, items: Int32Array, first: number, end: number, to: Float64Array): void;
  /**
   * A quicker way to the same bits, which the stepper can do without. Does the whole sweep up to `wanted` times and
   * returns how many, or 0 to decline. If it is `busy`, it has spent `budget` and changed nothing yet, and goes on when
   * it is asked again. A stage may have one such sweep.
   */
  wholePasses?(state: State, wanted: number, budget: number): number | "busy";
  /** Part of the sweep's first work item, and of its last. */
  before?(state: State): void;
  after?(state: State): void;
}

/** One work item that acts on everything at once. */
export interface SystemStep {
  readonly over: "system";
  /** In place of its stage's, where that has other work too. */
  readonly name?: string;
  /** Whether there is anything to do. By default there is. */
  isDue?(state: State): boolean;
  run(state: State): void;
  /** Set if it is the turn of every constraint, so that their breakpoints stop before it. */
  readonly solvesAll?: boolean;
  /** Its arithmetic in projections, if it is part of a pass. */
  worth?(run: Costed): number;
  /** A sentence on what it will do. Its inputs go to `derivation`, and if it `solvesAll`, its move to a buffer of freedoms. */
  describe(state: State, derivation: Derivation, motion?: Float64Array): string;
}

/** The constraints of a sweep, in its order. Null if its items are something else. */
export function constraintsOf(sweep: Sweep, state: State): Int32Array | null {
  if (sweep.over === "constraints") return state.orderAt(state.at);
  return sweep.over === "springs" ? state.schedule.springs : null;
}

/** Null if they count from 0. */
export function itemsOf(sweep: Sweep, state: State): Int32Array | null {
  return sweep.over === "nodes"
    ? state.schedule.nodesInOrderOf(state.passNumber(state.at))
    : constraintsOf(sweep, state);
}

export function countOf(sweep: Sweep, state: State): number {
  switch (sweep.over) {
    case "constraints":
      return state.schedule.positional.length;
    case "springs":
      return state.schedule.springs.length;
    case "contacts":
      return state.contacts.count;
    case "nodes":
      return state.schedule.freeNodes.length;
    case "system":
      return (sweep.isDue?.(state) ?? true) ? 1 : 0;
  }
}

export function bufferOf(state: State, name: ItemSweep["changes"] | "kept"): Float64Array {
  return name === "pending" || name === "forces" || name === "kept" ? state[name] : state.system[name];
}

/** Does the items from `first` up to `end`. Returns about how many projections that was worth. */
export function runSweep(sweep: Sweep, state: State, first: number, end: number): number {
  if (sweep.over === "system") {
    sweep.run(state);
    return 1 + state.system.nodeCount;
  }
  const to = bufferOf(state, sweep.changes);
  const items = itemsOf(sweep, state);
  if (first === 0) sweep.before?.(state);
  if (items && sweep.solveMany) sweep.solveMany(state, items, first, end, to);
  else for (let place = first; place < end; place++) sweep.solve(state, items ? items[place] : place, to);
  if (sweep.after && end === countOf(sweep, state)) sweep.after(state);
  return end - first;
}

/** Whether a pass goes through the constraints or nodes in an order, each seeing what those before it did. */
export function takesTurns(stages: readonly Stage[]): boolean {
  const { sweeps = [] } = stages.find(({ role }) => role === Role.solve) ?? {};
  return sweeps.some(
    (sweep) => (sweep.over === "constraints" || sweep.over === "nodes") && sweep.changes !== "pending",
  );
}

/** Whether it takes its velocities from what the passes did to the positions. */
export function derivesVelocities(stages: readonly Stage[]): boolean {
  return stages.every(({ role }) => role !== Role.integrate);
}

/** A stage without its arithmetic, as the view gets it. */
export type StageInfo = Pick<Stage, "role" | "name" | "passes">;

/** The passes of a substep that come before the stage with this role. */
export function passesBefore(stages: readonly StageInfo[], role: Role): number {
  return stages.reduce((sum, stage) => sum + (stage.role < role ? (stage.passes ?? 0) : 0), 0);
}

/** Names the pass at a cursor among its stage's own, from 1: "pass 5", "position pass 2". */
export function namePass(
  stages: readonly StageInfo[],
  { role, pass }: Cursor,
  format: (count: number) => string = String,
): string {
  return `${stages.find((stage) => stage.role === role)?.name ?? "pass"} ${format(pass - passesBefore(stages, role) + 1)}`;
}
