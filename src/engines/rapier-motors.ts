// A Rapier joint cannot be asked about its motor, so that is noted as it is configured.
import type * as Rapier from "@dimforge/rapier3d-compat";
import { toDegrees } from "../math/trig";
import { afterEach, type JointSpec } from "./engine";

/** It pulls by `stiffness` times how far it is from its target, and by `damping` times how far it is from its speed. */
type Motor = Partial<Record<"target" | "speed" | "stiffness" | "damping" | "maxForce", number>>;

/** What each method's arguments are. */
const METHODS: Readonly<Record<string, readonly (keyof Motor)[]>> = {
  configureMotor: ["target", "speed", "stiffness", "damping"],
  configureMotorVelocity: ["speed", "damping"],
  configureMotorPosition: ["target", "stiffness", "damping"],
  setMotorMaxForce: ["maxForce"],
};
/** With less damping, but some, a motor is late to its speed and slows under a load. A scene's does neither. */
const FIRM = 1e4;

const motors = new WeakMap<object, Motor>();

export function noteMotors({ UnitImpulseJoint, SphericalImpulseJoint }: Partial<typeof Rapier>): void {
  for (const kind of [UnitImpulseJoint, SphericalImpulseJoint]) {
    const methods = (kind?.prototype ?? {}) as Record<string, (...values: number[]) => void>;
    for (const [name, keys] of Object.entries(METHODS).filter(([each]) => each in methods))
      afterEach(methods, name, (_, values, joint) => {
        const reset = keys.includes("damping") && { speed: 0, stiffness: 0 };
        const given = Object.fromEntries(keys.map((key, place) => [key, values[place]]));
        motors.set(joint, { ...motors.get(joint), ...reset, ...given });
      });
  }
}

/** A scene's motor holds a speed, and not a position. */
export function motorOf(joint: object, type: string): Pick<JointSpec<unknown>, "motor" | "leftOut"> {
  const { speed, stiffness, damping = 0, maxForce } = motors.get(joint) ?? {};
  if (speed === undefined) return {};
  if (stiffness || (type !== "revolute" && type !== "prismatic")) return { leftOut: ["a motor"] };
  return {
    motor: { speed: type === "revolute" ? toDegrees(speed) : speed, maxForce },
    leftOut: ["a motor", ...(damping > 0 && damping < FIRM ? ["a motor's softness"] : [])],
  };
}
