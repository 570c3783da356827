import { KINDS } from "../constraints/registry";
import { ConstraintState, STATE_NAMES, angularAt, orientationAt } from "../constraints/system";
import { degreesAboutZ } from "../math/trig";
import { timeAfter } from "../model/clock";
import { measure, measureResidual, type Measurable } from "../solver/measure";
import type { RunState } from "../solver/run-source";
import { strainOf, type Gauges } from "../solver/strain";
import type { BodyReading, ConstraintReading, ParticleReading, SceneReading } from "./types";

function part(buffer: Float64Array, at: number, length: number): number[] {
  return [...buffer.subarray(at, at + length)];
}

export function readParticle({ model, system }: RunState, node: number): ParticleReading {
  return {
    id: model.nodes.names.at(node),
    position: part(system.pose, 3 * node, model.dimension),
    velocity: part(system.velocity, 3 * node, model.dimension),
  };
}

export function readBody(state: RunState, node: number): BodyReading {
  const { system } = state;
  const { id, position, velocity } = readParticle(state, node);
  const orientation = part(system.pose, orientationAt(system, node), 4);
  return {
    id,
    position,
    orientation,
    ...(system.dimension === 2 && { angle: degreesAboutZ(orientation, 0) }),
    velocity,
    angularVelocity: part(system.velocity, angularAt(system, node), 3),
  };
}

type Readable = Measurable & Pick<RunState, "model">;

function forceOnA({ model, life, system }: Readable, c: number): number[] {
  const figure: number[] = [];
  // A force's figure starts with the force on A.
  KINDS[system.kind[c]].figure?.(system, c, figure);
  return figure
    .slice(0, model.dimension)
    .map((value) => (life[c] === ConstraintState.active ? value + 0 : 0));
}

export function readConstraint(solver: Readable, c: number, gauges?: Gauges): ConstraintReading {
  const kind = KINDS[solver.system.kind[c]];
  const { state, error, force } = measure(solver, c);
  const measurement = {
    id: solver.model.constraints.names.at(c),
    type: kind.name,
    state: STATE_NAMES[state],
    error,
    force,
    strain: strainOf(solver, c, gauges),
  };
  // Another engine does not tell its motors' forces.
  if (kind.motor && !solver.model.engine) {
    const isOn = solver.life[c] === ConstraintState.active;
    return { ...measurement, motorForce: isOn ? kind.motor.read(solver.system, c).force : 0 };
  }
  return kind.force ? { ...measurement, forceOnA: forceOnA(solver, c) } : measurement;
}

interface LazyList<Element> {
  readonly length: number;
  readonly at: (place: number) => Element;
}

export type Lists = {
  readonly [Key in Exclude<keyof SceneReading, "time" | "residual">]: LazyList<SceneReading[Key][number]>;
};

/** The lists of a scene's reading, each element of which is read when it is asked for. */
export function listsOf(state: RunState): Lists {
  const { particleCount, nodeCount, count } = state.system;
  return {
    particles: { length: particleCount, at: (node) => readParticle(state, node) },
    bodies: { length: nodeCount - particleCount, at: (body) => readBody(state, particleCount + body) },
    constraints: { length: count, at: (c) => readConstraint(state, c) },
  };
}

export function readAll(state: RunState): SceneReading {
  const { particles, bodies, constraints } = listsOf(state);
  const whole = <Element>({ length, at }: LazyList<Element>): Element[] =>
    Array.from({ length }, (_, place) => at(place));
  return {
    time: timeAfter(state.model, state.at.frame),
    residual: measureResidual(state),
    particles: whole(particles),
    bodies: whole(bodies),
    constraints: whole(constraints),
  };
}
