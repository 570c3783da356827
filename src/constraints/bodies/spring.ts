/** A spring between anchors, with a body at one end or both. Its force F also gives a body the torque r × F. */
import { Vector } from "../../math/vector";
import { startingPair } from "../joints/compile";
import { anchorKeys } from "../joints/joint";
import type { Kind, Derivation } from "../kind";
import { LENGTH } from "../link";
import { hooke, spring } from "../spring";
import type { System } from "../system";
import { AnchoredLink } from "./link";

const keys = spring.keys.extend(anchorKeys);

const link = new AnchoredLink();
const velocity = new Vector();
const onA = new Vector();

/** Fills `link` and `onA`, and returns the force's part along the spring. */
function evaluate(system: System, c: number, derivation?: Derivation): number {
  link.load(system, c).relativeVelocity(system.velocity, velocity);
  derivation?.term("d", link.d.toVec3(), link.showPoints(derivation));
  return hooke(system, c, link.d, velocity, onA, derivation);
}

export const bodySpring: Kind<typeof keys> = {
  ...spring,
  between: "bodies",
  keys,
  compile(spec, start) {
    const pair = startingPair(spec, start);
    const length = spec.length ?? pair.gap(new Vector()).length();
    return [
      ...spring.compile({ ...spec, length }, start),
      ...pair.a.anchor.toVec3(),
      ...pair.b.anchor.toVec3(),
    ];
  },
  measure(system, c, measurement) {
    measurement.force = evaluate(system, c);
    measurement.state = link.linkState();
    measurement.error = link.dist - system.params[system.paramStart[c] + LENGTH];
    measurement.residual = 0;
  },
  jacobian: (system, c, rows) => link.load(system, c).jacobian(rows, spring.traits(system, c)),
  force(system, c, forces, derivation) {
    evaluate(system, c, derivation);
    if (derivation && link.a.rotates) {
      derivation.term("torqueOnA", new Vector().copy(link.a.arm).cross(onA).toVec3(), "{rA} × {forceOnA}");
    }
    if (derivation && link.b.rotates) {
      derivation.term("torqueOnB", new Vector().copy(onA).cross(link.b.arm).toVec3(), "{rB} × −{forceOnA}");
    }
    link.a.addForce(forces, onA, 1);
    link.b.addForce(forces, onA, -1);
    return link.linkState();
  },
  /** The force on A, then the two anchors. */
  figure(system, c, figure) {
    evaluate(system, c);
    figure.push(...onA.toVec3(), ...link.points());
  },
};
