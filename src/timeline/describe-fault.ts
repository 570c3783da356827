import { KINDS } from "../constraints/registry";
import { ConstraintState } from "../constraints/system";
import { formatNumber } from "../math/format";
import { isInPass, type Cursor } from "../solver/cursor";
import { measure } from "../solver/measure";
import { correctionsOf } from "../solver/methods/registry";
import { Health, divergenceBound, healthOf } from "../solver/outcome";
import type { RunState } from "../solver/run-source";
import { namePass } from "../solver/stage";

export interface Fault {
  /** The work that does it. */
  readonly cursor: Cursor;
  readonly nonFinite: boolean;
  readonly node: number;
  /** The constraint at work, or else the one on `node` that is furthest off. -1 if there is none. */
  readonly constraint: number;
  readonly message: string;
}

/** The solver stands just before the work that goes wrong. */
export function describeFault(state: RunState, nonFinite: boolean, node: number): Fault {
  const { model, cursor } = state;
  const atWork = state.nextConstraint;
  const constraint = atWork >= 0 || model.engine ? atWork : mostStrained(state, node);
  const name = model.nodes.names.at(node);
  const contact = state.nextContact >= 0 ? state.contacts.titleOf(state.nextContact) : null;
  const culprit = contact ?? (constraint >= 0 ? model.constraints.names.at(constraint) : null);
  const outcome = nonFinite
    ? `${name} turns NaN or infinite`
    : `The solve diverges: ${name} goes beyond ${formatNumber(divergenceBound(model), 3)}`;
  const place = `${describePlace(state)}${culprit === null ? "" : `, ${atWork >= 0 ? "at" : "pulled by"} ${culprit}`}`;
  const cause = likelyCause(state, constraint, nonFinite);
  const message = `${outcome} in ${place}.${cause ? ` Likely cause: ${cause}.` : ""}`;
  return { cursor, nonFinite, node, constraint, message };
}

/** Where the next work is, counting from 1: "frame 3, substep 2, pass 5". */
export function describePlace(state: RunState): string {
  const { model, at, stages } = state;
  const { name, phrase = `the ${name} phase` } = state.stageAt(at) ?? { name: "", phrase: "the end" };
  return [
    model.world && `frame ${at.frame + 1}`,
    model.world && model.solver.substeps > 1 && `substep ${at.substep + 1}`,
    isInPass(at) ? namePass(stages, at) : phrase,
  ]
    .filter(Boolean)
    .join(", ");
}

function mostStrained(state: RunState, node: number): number {
  const { count, ends, endStart } = state.system;
  let worst = -1;
  let strain = -1;
  for (let c = 0; c < count; c++) {
    let onNode = false;
    for (let e = endStart[c]; e < endStart[c + 1]; e++) onNode ||= ends[e] === node;
    if (!onNode || state.life[c] !== ConstraintState.active) continue;
    const size = Math.abs(measure(state, c).force);
    if (!(size <= strain)) [worst, strain] = [c, size];
  }
  return worst;
}

/** Only what can be read off the scene. It names no cure, since none has been tried. */
function likelyCause(state: RunState, constraint: number, nonFinite: boolean): string | null {
  const { model, system, at } = state;
  const { mistakes, omega } = model.solver;
  if (nonFinite && healthOf(state) === Health.runaway)
    return "the solve had already diverged, and a number overflowed";
  // The rest holds only for our own solver.
  if (model.engine) return null;
  if (nonFinite && constraint >= 0 && isInPass(at)) {
    const standing = measure(state, constraint).state;
    if (standing === ConstraintState.coincident)
      return "its ends are at the same point, so it divides by dist = 0";
    if (standing === ConstraintState.pinned) return "both its ends are pinned, so it divides by wA + wB = 0";
  }
  if (mistakes.length > 0) return `"mistakes" switches on ${mistakes.join(" and ")}`;

  const spring = stiffestSpring(state);
  if (spring) return spring;
  const stiffness = state.schedule.positional.reduce(
    (most, c) => Math.max(most, KINDS[system.kind[c]].traits(system, c).stiffness ?? 1),
    0,
  );
  if (stiffness * omega > 1) {
    return `stiffness times omega is ${formatNumber(stiffness * omega)}, so each projection overshoots`;
  }
  if (nonFinite) return "a value in the scene is so large or so small that the arithmetic overflows";
  if (correctionsOf(model) === "summed") return "Jacobi adds up corrections that overshoot together";
  return null;
}

/** A spring alone is stable while k W h² + 2 c W h < 4. With neighbours on both ends the margin is half that. */
function stiffestSpring({ model, schedule, system }: RunState): string | null {
  const { ends, endStart, inverseMass, h } = system;
  let worst: { c: number; load: number } | null = null;
  for (const c of schedule.springs) {
    const { compliance = Infinity, damping = 0 } = KINDS[system.kind[c]].traits(system, c);
    const name = model.constraints.names.at(c);
    if (damping < 0) return `${name} has negative damping, which adds energy`;
    const W = inverseMass[ends[endStart[c]]] + inverseMass[ends[endStart[c] + 1]];
    const load = (W * h * h) / compliance + 2 * damping * W * h;
    if (load > (worst?.load ?? 1)) worst = { c, load };
  }
  if (!worst) return null;
  return `the stiffness or damping of ${model.constraints.names.at(worst.c)} is too high for a substep of ${formatNumber(h, 3)} s`;
}
