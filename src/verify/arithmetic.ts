import type { Derivation } from "../constraints/kind";
import { ConstraintState, STATE_NAMES } from "../constraints/system";
import { formatNumber, formatVector } from "../math/format";
import { vectorAt, type Vec3 } from "../math/vec3";
import { Role } from "../solver/cursor";
import type { Solver } from "../solver/solver";
import { endOf } from "../solver/tape";
import type { Difference } from "./difference";
import { followToEnd, type Evidence } from "./follow";
import { solverFor } from "./guesses/guess";
import { startOfForces } from "./recording";

/** One piece of our solver's work on the particle that differs. */
export interface Step {
  /** "c0, a rod from P0 to P1". */
  readonly title: string;
  readonly lines: readonly string[];
  /** Why it was skipped, if it was. */
  readonly skipped?: string;
}

export interface Arithmetic {
  /** Where the particle stood before the pass, which in a substep's first is where we predict it. */
  readonly start: Vec3;
  /** The constraints that move it in our pass. */
  readonly movers: readonly string[];
  readonly steps: readonly Step[];
}

const MOST_STEPS = 6;
const DIGITS = 7;

export function showValue(value: number | Vec3, dimension: number): string {
  const show = (part: number): string => formatNumber(part, DIGITS);
  return typeof value === "number" ? show(value) : formatVector(value, dimension, show);
}

/** Goes back to just before a difference, and takes down what our solver does to that particle. */
export function arithmeticAt(evidence: Evidence, difference: Difference): Arithmetic {
  const { model, recording } = evidence;
  const solver = solverFor(model);
  const { pose, ends, endStart } = solver.system;
  const { node, spring, place, what, way } = difference;
  const passes = recording.passes.slice(0, what === "missing" ? place + 1 : place);
  // Cut, so that the last substep is not filled up.
  followToEnd({ ...evidence, recording: { ...recording, passes, cut: true } }, way, solver);
  solver.advance(startOfForces(difference));
  if (spring >= 0)
    return { start: vectorAt(pose, node), movers: [], steps: [constraintStep(solver, spring)] };

  const steps: Step[] = [];
  const touches = (c: number): boolean => ends.subarray(endStart[c], endStart[c + 1]).includes(node);
  if (model.world && difference.pass === 1 && solver.at.role < Role.solve) {
    const springs = [...solver.schedule.springs].filter(touches).slice(0, MOST_STEPS / 2);
    steps.push(...springs.map((c) => constraintStep(solver, c)), predictStep(solver, difference));
  }
  solver.advance(endOf({ ...difference, pass: difference.pass - 1 }));
  const start = vectorAt(pose, node);
  const movers: string[] = [];
  const takeDown = (): boolean => {
    const c = solver.nextConstraint;
    if (solver.at.pass >= difference.pass) return true;
    const contact = solver.nextContact;
    if (c < 0 ? contact < 0 || !solver.contacts.nodesOf(contact).includes(node) : !touches(c)) return false;
    const step = constraintStep(solver, c);
    if (!step.skipped) movers.push(c < 0 ? "a contact" : model.constraints.names.at(c));
    if (steps.length < MOST_STEPS) steps.push(step);
    return false;
  };
  if (solver.at.role === Role.solve && !takeDown()) solver.advance(endOf(difference), Infinity, takeDown);
  return { start, movers, steps };
}

function predictStep(solver: Solver, difference: Difference): Step {
  const { pose, velocity, h, dimension } = solver.system;
  const at = (buffer: Float64Array): string => showValue(vectorAt(buffer, difference.node), dimension);
  const before = `p = ${at(pose)}, v = ${at(velocity)}, h = ${showValue(h, dimension)}`;
  solver.advance(endOf({ ...difference, pass: 0 }));
  if (solver.system.inverseMass[difference.node] === 0)
    return {
      title: "predict",
      lines: [before, `w = 0, so gravity and forces leave it alone: p = ${at(pose)}`],
    };
  return {
    title: "predict",
    lines: [before, `v = v / (1 + drag h) + h (g + w F) = ${at(velocity)}`, `p = p + h v = ${at(pose)}`],
  };
}

/** Of constraint c, or with -1 of the next contact. */
function constraintStep(solver: Solver, c: number): Step {
  const { dimension, nodes } = solver.model;
  const values = new Map<string, string>();
  const inputs: string[] = [];
  const lines: string[] = [];
  const derivation: Derivation = {
    term(name, value, formula) {
      const shown = showValue(value, dimension);
      const fill = (pick: (term: string) => string | undefined): string | undefined =>
        formula?.replace(/\{([^}]+)\}/g, (_, term: string) => pick(term) ?? term);
      const forms = new Set([name, fill((term) => term), fill((term) => values.get(term)), shown]);
      (formula ? lines : inputs).push([...forms].filter(Boolean).join(" = "));
      values.set(name, shown.startsWith("-") ? `(${shown})` : shown);
    },
  };
  const dryRun = (c < 0 && solver.tryNext(derivation)) || solver.tryConstraint(c, derivation);
  const names = dryRun.nodes.map((node) => nodes.names.at(node));
  const title = `${dryRun.title}, a ${dryRun.type}${names.length === 2 ? ` from ${names[0]} to ${names[1]}` : ""}`;
  const skipped = dryRun.state === ConstraintState.active ? undefined : STATE_NAMES[dryRun.state];
  const moves = dryRun.moves
    .slice(0, MOST_STEPS)
    .map(({ node, delta }) => `${nodes.names.at(node)} += ${showValue(delta, dimension)}`);
  const outcome = skipped && dryRun.moves.length > 0 ? `skipped: ${skipped}` : moves.join(", ");
  return { title, skipped, lines: [inputs.join(", "), ...lines, outcome].filter(Boolean) };
}
