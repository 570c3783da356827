/**
 * The substep of every method that corrects positions:
 *
 *   predict       move as if there were no constraints, and find the contacts
 *   passes        the method's own sweeps, and after or before them the contacts, one by one
 *   velocities    what the passes did becomes motion
 */
import { KINDS } from "../../constraints/registry";
import { rod } from "../../constraints/rod";
import { shapeMatch } from "../../constraints/shape-match";
import { ConstraintState, type System } from "../../constraints/system";
import { ZERO } from "../../math/vec3";
import { deriveSpins, predictTurns } from "../bodies";
import { liftAtStart, liftSunkBoxes } from "../contacts/lift";
import { projectContact } from "../contacts/project";
import { Role } from "../cursor";
import { ballProjections } from "../kernel/balls";
import type { Kernel } from "../kernel/kernel";
import { linkProjections } from "../kernel/links";
import { withContacts, type Rules } from "../method";
import type { ItemSweep, Stage, SystemStep } from "../stage";
import type { State } from "../state";
import { warmStarted } from "./warm-start";

export function positionBased(rules: Rules, pass: Pick<Stage, "sweeps">, warmStart = 0): Stage[] {
  const prepare = warmStart > 0 ? warmStarted(predicting(rules), warmStart) : [predicting(rules)];
  return [
    { role: Role.prepare, name: "predict", sweeps: prepare },
    {
      role: Role.solve,
      name: "pass",
      passes: rules.passes,
      sweeps: withContacts(rules, pass.sweeps, contacts),
    },
    velocityPhase(rules),
  ];
}

export function velocityPhase(rules: Rules): Stage {
  return { role: Role.finish, name: "velocities", phrase: "the velocity phase", sweeps: [deriving(rules)] };
}

/** For a method that solves rows and not projections: what of constraint c it cannot take. */
export function notEquations(system: System, c: number): string | undefined {
  const kind = KINDS[system.kind[c]];
  if (kind === shapeMatch) return `a ${kind.name}`;
  return kind.force || (kind.traits(system, c).stiffness ?? 1) === 1
    ? undefined
    : 'a "stiffness", which is a share of a projection';
}

const commonest = rod.project;

/** Each constraint's own `project`, which reads the pose. Its correction is scaled by omega, or else by `scaleOf`. */
export function projections(
  { kinds, beforePass }: Rules,
  changes: "pose" | "pending",
  scaleOf?: (state: State, c: number) => number,
): ItemSweep {
  const projects = kinds.map((kind) => kind.project);
  return {
    over: "constraints",
    changes,
    before: beforePass,
    solve(state, c, to, derivation) {
      const { system } = state;
      const scale = scaleOf?.(state, c) ?? state.model.solver.omega;
      return (
        projects[system.kind[c]]?.(system, c, system.pose, to, scale, derivation) ?? ConstraintState.active
      );
    },
    solveMany(state, order, first, end, to) {
      const { system } = state;
      const { pose, kind } = system;
      const { omega } = state.model.solver;
      for (let place = first; place < end; place++) {
        const c = order[place];
        const project = projects[kind[c]];
        const scale = scaleOf ? scaleOf(state, c) : omega;
        // The same call twice: an engine inlines a call only if it has always led to one function.
        if (project === commonest) commonest?.(system, c, pose, to, scale);
        else project?.(system, c, pose, to, scale);
      }
    },
  };
}

/** Those of `projections`, in WebAssembly. */
export function projectionKernels(
  { kinds }: Rules,
  changes: "pose" | "pending",
  scaleOf: (state: State, c: number) => number = (state) => state.model.solver.omega,
): Kernel[] {
  const links = linkProjections(kinds, changes, scaleOf);
  return changes === "pose" ? [...links, ballProjections(kinds, scaleOf)] : links;
}

const contacts: ItemSweep = {
  over: "contacts",
  changes: "pose",
  solve: (state, contact, to, derivation) =>
    projectContact(state.contacts, contact, to, state.model.solver.omega, derivation),
};

export function predicting({ predict }: Rules): SystemStep {
  return {
    over: "system",
    run(state) {
      const { at, contacts, schedule } = state;
      if (at.frame === 0 && at.substep === 0) liftAtStart(contacts, schedule);
      liftSunkBoxes(contacts);
      predict.run(state);
      state.forces.fill(0);
      contacts.findBetween(schedule, state.previous, state.system.pose);
    },
    describe({ model, system }, derivation) {
      derivation.term("h", system.h);
      derivation.term("g", model.world?.gravity ?? ZERO);
      derivation.term("drag", model.world?.drag ?? 0);
      return `Everything moves as if unconstrained: ${predict.formulas.join(", then ")}.`;
    },
  };
}

function deriving({ deriveVelocities }: Rules): SystemStep {
  return {
    over: "system",
    run: (state) => deriveVelocities?.run(state),
    describe({ system }, derivation) {
      derivation.term("h", system.h);
      const change = deriveVelocities
        ? `What the passes did becomes motion: ${deriveVelocities.formula}.`
        : "Velocities stay as predicted, whatever the passes did.";
      return `${change} Damping, friction and breaking follow.`;
    },
  };
}

/**
 *   v = v / (1 + drag h) + h (g + w F)      previous = p      p = p + h v
 *
 * At a fixed h this is Verlet integration. A node with w = 0 keeps its velocity, which is zero unless it is carried.
 */
export function predict(state: State): void {
  const { model, system, forces } = state;
  const { pose, velocity, inverseMass, nodeCount, h } = system;
  const [gx, gy, gz] = model.world?.gravity ?? ZERO;
  const slowing = 1 + (model.world?.drag ?? 0) * h;
  state.previous.set(pose);
  system.multipliers.fill(0);
  predictTurns(state);
  // The axes are written out, here and below: a loop over three costs more than their arithmetic.
  for (let node = 0, i = 0; node < nodeCount; node++, i += 3) {
    const w = inverseMass[node];
    let vx = velocity[i];
    let vy = velocity[i + 1];
    let vz = velocity[i + 2];
    if (w > 0) {
      if (slowing !== 1) {
        vx /= slowing;
        vy /= slowing;
        vz /= slowing;
      }
      velocity[i] = vx += h * (gx + w * forces[i]);
      velocity[i + 1] = vy += h * (gy + w * forces[i + 1]);
      velocity[i + 2] = vz += h * (gz + w * forces[i + 2]);
    }
    pose[i] += h * vx;
    pose[i + 1] += h * vy;
    pose[i + 2] += h * vz;
  }
}

/** v = (p - previous) / h: whatever the passes did to a position becomes motion. */
export function deriveVelocities({ system, previous }: State): void {
  const { pose, velocity, inverseMass, nodeCount, h } = system;
  // First, as V8 compiles a long loop during its first run, and can then give up at each call that follows it.
  deriveSpins(system, previous);
  for (let node = 0, i = 0; node < nodeCount; node++, i += 3) {
    if (inverseMass[node] === 0) continue;
    velocity[i] = (pose[i] - previous[i]) / h;
    velocity[i + 1] = (pose[i + 1] - previous[i + 1]) / h;
    velocity[i + 2] = (pose[i + 2] - previous[i + 2]) / h;
  }
}
