// What keeps a scene moving from outside: motors, oscillations and kinematic bodies.
import { KINDS } from "../constraints/registry";
import { largest } from "../math/dense";
import { vectorAt } from "../math/vec3";
import { startingSystem, type Model } from "../model/model";

export function motorsOf({ constraints: { kind } }: Model): number[] {
  return [...kind.keys()].filter((c) => KINDS[kind[c]].motor);
}

/** Those that are no brakes. */
export function runningMotors(model: Model): number[] {
  const system = startingSystem(model);
  return motorsOf(model).filter((c) => KINDS[system.kind[c]].motor?.read(system, c).speed);
}

/** The scene with each motor as a brake. A motor's speed is the last of its parameters but one. */
export function braked(model: Model): Model {
  const { constraints } = model;
  const params = constraints.params.slice();
  for (const c of motorsOf(model)) params[constraints.paramStart[c + 1] - 2] = 0;
  return { ...model, constraints: { ...constraints, params } };
}

export function maxForceOf({ constraints }: Model, c: number): number {
  return constraints.params[constraints.paramStart[c + 1] - 1];
}

export function withMaxForce(model: Model, c: number, force: number): Model {
  const { constraints } = model;
  const params = constraints.params.with(constraints.paramStart[c + 1] - 1, force);
  return { ...model, constraints: { ...constraints, params } };
}

/** The kinematic bodies that move, and that something is tied to or can hit. */
export function movingBodies({ nodes, constraints, world }: Model): number[] {
  return nodes.bodies.flatMap(({ motion }, place) => {
    const node = nodes.particleCount + place;
    const speeds = [...vectorAt(nodes.velocity, node), ...vectorAt(nodes.velocity, nodes.count + place)];
    const moves = motion === "kinematic" && largest(speeds) > 0;
    return moves && (world?.collisions === "all" || constraints.ends.includes(node)) ? node : [];
  });
}

/** Whether something keeps it moving for ever. */
export function isDriven(model: Model): boolean {
  const { events, constraints } = model;
  const lasts = (c: number): boolean => {
    const last = events.findLast((event) => "constraint" in event && event.constraint === c);
    return last ? last.type === "enable" : constraints.enabled[c] === 1;
  };
  return (
    movingBodies(model).length > 0 ||
    runningMotors(model).some(lasts) ||
    events.some((event) => event.type === "oscillate" && event.frames === Infinity)
  );
}
