import { KINDS } from "../../constraints/registry";
import { rod } from "../../constraints/rod";
import { rope } from "../../constraints/rope";
import { spring } from "../../constraints/spring";
import { ConstraintState, type System } from "../../constraints/system";
import { vectorAt } from "../../math/vec3";
import type { Model } from "../../model/model";
import type { Rules } from "../../solver/method";
import { wrapForces, wrapProjections } from "../../solver/mistakes/wrap";
import { standardRules, Solver } from "../../solver/solver";
import { endOf, type PassNumber } from "../../solver/tape";
import { ProblemError } from "../problem";
import { recordedSprings, startOfForces, type RecordedPass, type Recording } from "../recording";
import type { UserParticle, UserSolver } from "./user-solver";

/** Roughly what a recording may take. A large scene is recorded for fewer passes. */
const MOST_BYTES = 32 * 2 ** 20;
const BYTES_PER_PASS = 300;

/**
 * Runs a scene with the user's functions in place of ours, for `ticks` frames, or passes of a still solve.
 * Prediction, contacts and velocities stay ours, as does a function that the module leaves out.
 */
export function recordModule(model: Model, user: UserSolver, ticks: number, onPass: () => void): Recording {
  const springs = recordedSprings(model);
  const forces = new Map<number, Float64Array>();
  const solver = new Solver(model, withUserForces(withUserPass(standardRules(model), user), forces));
  checkFit(solver, user);

  const { system } = solver;
  const passes: RecordedPass[] = [];
  const most = MOST_BYTES / (24 * (system.particleCount + springs.length) + BYTES_PER_PASS);
  for (const moment of momentsOf(solver, ticks)) {
    let springForces: Float64Array | undefined;
    if (moment.pass === 1 && user.springForce && springs.length > 0) {
      solver.advance(startOfForces(moment));
      const all = (springForces = new Float64Array(3 * springs.length));
      springs.forEach((c, place) => {
        if (solver.life[c] === ConstraintState.active) all.set(userForce(system, c, user), 3 * place);
        forces.set(c, all.subarray(3 * place, 3 * place + 3));
      });
    }
    solver.advance(endOf(moment));
    const positions = system.pose.slice(0, 3 * system.particleCount);
    passes.push({ ...moment, positions, springForces });
    onPass();
    if ((passes.length >= most && passes.length > 1) || !positions.every(Number.isFinite)) break;
  }
  return { origin: "module", passes };
}

function* momentsOf(solver: Solver, ticks: number): Generator<PassNumber> {
  const { world, solver: settings } = solver.model;
  for (let frame = 1; frame <= (world ? ticks : 1); frame++) {
    for (let substep = 1; substep <= (world ? settings.substeps : 1); substep++) {
      const passes = solver.schedule.positional.length === 0 ? 1 : world ? settings.passes : ticks;
      for (let pass = 1; pass <= passes; pass++) yield { frame, substep, pass };
    }
  }
}

/** Whether the module has a function for something in the scene. */
export function hasWork({ constraints }: Model, user: UserSolver): boolean {
  return constraints.kind.some(
    (kind, c) => constraints.enabled[c] && (KINDS[kind].project ? user.projectPass : user.springForce),
  );
}

function checkFit({ model, system }: Solver, user: UserSolver): void {
  const refuse = (message: string): never => {
    throw new ProblemError({ message, source: "scene" });
  };
  for (let c = 0; c < system.count; c++) {
    const kind = KINDS[system.kind[c]];
    if (!(kind.project ? user.projectPass : user.springForce)) continue;
    const name = model.constraints.names.at(c);
    if (![rod, rope, spring].some((known) => known === kind)) {
      const detail = kind.between === "bodies" ? " on a body" : kind.gauge ? " with a range" : "";
      const what = `${kind.name === "angle" ? "an" : "a"} ${kind.name}${detail}`;
      refuse(
        `${name} is ${what}, and a module gets only rods, ropes and springs between particles; use a trace`,
      );
    }
    if (kind.project && kind.traits(system, c).compliance) {
      refuse(`${name} is compliant, and projectPass gets neither h nor λ; make it rigid, or use a trace`);
    }
  }
  if (hasWork(model, user)) return;
  const lacks = [...(user.projectPass ? ["rod or rope"] : []), ...(user.springForce ? ["spring"] : [])];
  refuse(`there is nothing to check: the scene has no ${lacks.join(" and no ")} for the module to solve`);
}

function particleAt({ pose, velocity, inverseMass }: System, node: number): UserParticle {
  const [x, y, z] = vectorAt(pose, node);
  const [vx, vy, vz] = vectorAt(velocity, node);
  return { x, y, z, vx, vy, vz, w: inverseMass[node] };
}

function userForce(system: System, c: number, user: UserSolver): ArrayLike<number> {
  const { length = 0, compliance = Infinity, damping = 0 } = spring.traits(system, c);
  const [a, b] = system.ends.subarray(system.endStart[c]);
  // One over one over 49 is not 49, and people print what they are given.
  const stiffness = Number((1 / compliance).toPrecision(15));
  return (
    user.springForce?.(particleAt(system, a), particleAt(system, b), { stiffness, length, damping }) ?? []
  );
}

function withUserForces(rules: Rules, onA: ReadonlyMap<number, Float64Array>): Rules {
  return wrapForces(rules, (ours) => (system, c, forces) => {
    const force = onA.get(c);
    if (!force) return ours(system, c, forces);
    const [a, b] = system.ends.subarray(system.endStart[c]);
    force.forEach((value, axis) => {
      forces[3 * a + axis] += value;
      forces[3 * b + axis] -= value;
    });
    return ConstraintState.active;
  });
}

/**
 * Our projections still run, for the λ that damping and breaking need. The last of them then gives way to
 * the user's positions, which is before the contacts unless those go first.
 */
function withUserPass(rules: Rules, { projectPass }: UserSolver): Rules {
  if (!projectPass) return rules;
  let particles: UserParticle[] = [];
  let left = 0;
  let begin: (() => void) | null = null;
  const replaced = wrapProjections(rules, (ours) => (system, c, from, to, scale) => {
    begin?.();
    begin = null;
    const state = ours(system, c, from, to, scale);
    if (--left > 0) return state;
    if (to !== from) to.fill(0);
    particles.forEach(({ x, y, z }, node) => system.pose.set([x, y, z ?? 0], 3 * node));
    return state;
  });
  return {
    ...replaced,
    beforePass({ system, schedule }) {
      const constraints = Array.from(schedule.positional, (c) => {
        const kind = KINDS[system.kind[c]];
        const { length = 0, stiffness = 1 } = kind.traits(system, c);
        const [a, b] = system.ends.subarray(system.endStart[c]);
        return { type: kind.name, a, b, length, stiffness };
      });
      left = constraints.length;
      begin = () => {
        particles = Array.from({ length: system.particleCount }, (_, node) => particleAt(system, node));
        projectPass(particles, constraints);
      };
    },
  };
}
