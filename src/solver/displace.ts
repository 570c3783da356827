import { angularAt, orientationAt, type System } from "../constraints/system";
import { Quaternion } from "../math/quaternion";
import { Vector } from "../math/vector";

const orientation = new Quaternion();
const change = new Quaternion();
const spin = new Vector();

/** Turns a body by `factor` times a rotation vector in the world's frame. */
export function turnBy(system: System, node: number, turn: Vector, factor: number): void {
  if (turn.length() === 0) return;
  const at = orientationAt(system, node);
  change
    .fromRotationVector(turn, factor)
    .multiply(orientation.read(system.pose, at))
    .normalise()
    .write(system.pose, at);
}

/** Moves the pose by `factor` times a buffer of freedoms, whose angular parts are rotation vectors. */
export function displace(system: System, freedoms: ArrayLike<number>, factor = 1): void {
  for (let i = 0; i < 3 * system.nodeCount; i++) system.pose[i] += factor * freedoms[i];
  for (let node = system.particleCount; node < system.nodeCount; node++) {
    turnBy(system, node, spin.read(freedoms, angularAt(system, node)), factor);
  }
}
