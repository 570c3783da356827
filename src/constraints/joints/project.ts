/**
 * The projection of every joint. A joint has a linear part, whose error e is the gap that it does not allow
 * between its anchors. It may have an angular part, whose error θ is the rotation that it does not allow
 * between its ends. θ is corrected first and then e, both by the rod's step (see rod.ts) with vectors:
 *
 *   step = omega * stiffness * (e - α λ) / (W + α)        α = compliance / h², 0 if rigid
 *   λ += step        A gets the correction step, and B gets -step
 *
 * W = wA + wB is the ends' effective inverse mass along the step's direction n, or for θ their inverse inertia
 * about n. Between particles the correction is pA += step wA and pB -= step wB. For bodies, attachment.ts has
 * w and the correction, and direction.ts has n. Müller et al. 2020 keep λ as a number. Here it is a vector, so
 * that a compliant joint stays right when e changes direction between passes.
 */
import type { z } from "zod";
import { Vector } from "../../math/vector";
import { showCorrection, showInverseMass, showStep, withoutRepeats } from "../derivation";
import { pairEnds, type pairKeys } from "../keys";
import type { Derivation, JacobianRows, Kind, Projection } from "../kind";
import { ConstraintState, type System } from "../system";
import { angularResponse, correctionDirection, linearResponse, type Response } from "./direction";
import { COMPLIANCE, Joint, STIFFNESS } from "./joint";
import { MOTOR_SLOT, type Motor } from "./motor";

const joint = new Joint();
const error = new Vector();
const lambda = new Vector();
const step = new Vector();
const n = new Vector();
/** One number three times over: as an argument it may be allocated. */
const factor = new Vector();

function projection({ linear, angular, motor }: JointDefinition): Projection {
  return (system, c, from, to, omega, shown) => {
    const derivation = shown && withoutRepeats(shown);
    joint.load(system, c, from);
    if (derivation && angular && joint.holdsRotation) showTotalError(derivation, linear, angular);
    motor?.project(system, c, joint, omega, derivation);
    if (angular && joint.holdsRotation) {
      findResidual(system, c, angular, ANGULAR);
      const redirected = redirect(angular, angularResponse, derivation);
      takeStep(system, c, ANGULAR, omega);
      if (derivation) showAngular(derivation, angular, omega, redirected);
      joint.applyAngularCorrection(step);
    }
    findResidual(system, c, linear, LINEAR);
    const redirected = redirect(linear, linearResponse, derivation);
    takeStep(system, c, LINEAR, omega);
    if (derivation) showLinear(derivation, linear, omega, redirected);
    if (joint.isFixed) return ConstraintState.pinned;
    joint.applyCorrection(step, 1);
    joint.store(to);
    return ConstraintState.active;
  };
}

/** Fills `error` and `lambda`, then `step` with error - α λ, and `n` with its direction. */
function findResidual(system: System, c: number, part: JointPart, slot: Slot): void {
  part.error(joint, error);
  lambda.read(system.multipliers, system.multiplierStart[c] + slot);
  factor.x = factor.y = factor.z = -joint.alpha;
  n.copy(step.copy(error).add(factor.multiply(lambda))).normalise();
}

/** Where a body rotates, finds a better `n` and keeps only the part of `step` along it. True if that is to be shown. */
function redirect({ holds }: JointPart, response: Response, derivation?: Derivation): boolean {
  if (holds === "one" || !(joint.a.rotates || joint.b.rotates)) return false;
  correctionDirection(n, joint, response, holds === "across" ? joint.axisA : null);
  const hasChanged = derivation !== undefined && step.dot(n) < (1 - ROUNDING) * step.length();
  step.keepAlong(n);
  return hasChanged;
}

/** Scales the residual in `step` to the step, and adds that to λ. */
function takeStep(system: System, c: number, slot: Slot, omega: number): void {
  const { a, b } = joint;
  const W =
    slot === LINEAR ? a.weigh(n).weight + b.weigh(n).weight : a.weighTurn(n).weight + b.weighTurn(n).weight;
  factor.x = factor.y = factor.z = W === 0 ? 0 : (omega * joint.stiffness) / (W + joint.alpha);
  step.multiply(factor).addTo(system.multipliers, system.multiplierStart[c] + slot);
}

/** Where each part's λ starts among the joint's multipliers. */
const LINEAR = 0;
const ANGULAR = 3;
type Slot = typeof LINEAR | typeof ANGULAR;

const ROUNDING = 1e-14;

/** One of the two things that a joint can hold: the gap between its anchors, or the rotation between its ends. */
export interface JointPart {
  /** The directions that it holds: all three, those across the joint's axis (and it within limits), or one. */
  readonly holds: "all" | "across" | "one";
  /** The term that stands for A's lever arm, if that does not end at its anchor. */
  readonly armA?: string;
  /** Fills `error` with the part that is not allowed, in the world's frame. */
  error(joint: Joint, error: Vector): Vector;
  /** The angle or travel that the joint's limits bound, if this part has them. */
  limited?(joint: Joint): number;
  /** Shows what the error is made from, and returns its formula. */
  show(joint: Joint, derivation: Derivation): string;
  jacobian(joint: Joint, rows: JacobianRows, dimension: 2 | 3): void;
}

export interface JointDefinition {
  readonly linear: JointPart;
  readonly angular?: JointPart;
  readonly motor?: Motor;
  /** What its mark needs after the two anchors. A motor's speed, most force and force follow. */
  figure?(joint: Joint): number[];
}

type PairKind = Required<Kind<z.ZodObject<typeof pairKeys>>>;
type Members =
  "ends" | "multipliers" | "traits" | "measure" | "measureJoint" | "jacobian" | "project" | "figure";

/** The members of a kind that follow from the joint's parts. */
export function jointMethods(definition: JointDefinition): Pick<PairKind, Members> & Pick<Kind, "motor"> {
  const { linear, angular, motor, figure } = definition;
  return {
    ends: pairEnds,
    multipliers: motor ? MOTOR_SLOT + 1 : angular ? 6 : 3,
    motor: motor?.members,
    project: projection(definition),
    traits: ({ params, paramStart }, c) => ({
      stiffness: params[paramStart[c] + STIFFNESS],
      compliance: params[paramStart[c] + COMPLIANCE],
    }),
    measure(system, c, measurement) {
      let errors = 0;
      let residuals = 0;
      if (joint.load(system, c, system.pose).holdsRotation && angular) {
        findResidual(system, c, angular, ANGULAR);
        errors = error.dot(error);
        residuals = step.dot(step);
      }
      findResidual(system, c, linear, LINEAR);
      measurement.state = joint.isFixed ? ConstraintState.pinned : ConstraintState.active;
      measurement.error = Math.sqrt(errors + error.dot(error));
      measurement.residual = Math.sqrt(residuals + step.dot(step));
      measurement.force = system.moving ? lambda.length() / (system.h * system.h) : 0;
    },
    measureJoint(system, c) {
      const rotating = joint.load(system, c, system.pose).holdsRotation ? angular : undefined;
      if (rotating) findResidual(system, c, rotating, ANGULAR);
      const angle = rotating ? step.length() : 0;
      findResidual(system, c, linear, LINEAR);
      const value = (rotating?.limited ?? linear.limited)?.(joint);
      const isPast = value !== undefined && joint.clamp(value) !== value;
      const limit = isPast ? { value, bound: joint.clamp(value), isAngle: !linear.limited } : null;
      return { gap: step.length(), angle, limit };
    },
    jacobian(system, c, rows) {
      linear.jacobian(joint.load(system, c, system.pose), rows, system.dimension);
      if (joint.holdsRotation) angular?.jacobian(joint, rows, system.dimension);
      motor?.jacobian(system, c, joint, rows);
    },
    figure(system, c, numbers) {
      joint.load(system, c, system.pose);
      numbers.push(...joint.a.point.toVec3(), ...joint.b.point.toVec3(), ...(figure?.(joint) ?? []));
      if (motor) numbers.push(...Object.values(motor.members.read(system, c)));
    },
  };
}

// The rest only shows the arithmetic.

function showTotalError(derivation: Derivation, linear: JointPart, angular: JointPart): void {
  const e = linear.error(joint, new Vector());
  const theta = angular.error(joint, new Vector());
  derivation.term("gap", e.length());
  derivation.term("angle", theta.length());
  derivation.term("error", Math.sqrt(theta.dot(theta) + e.dot(e)), "√({gap}² + {angle}²)");
}

function showAngular(derivation: Derivation, part: JointPart, omega: number, redirected: boolean): void {
  const jA = joint.a.inverseInertiaAbout(n);
  const jB = joint.b.inverseInertiaAbout(n);
  derivation.term("θ", error.toVec3(), part.show(joint, derivation));
  if (!(jA + jB > 0)) return;
  derivation.term("about", n.toVec3(), redirected ? directionFormula(derivation, ANGULAR) : undefined);
  derivation.term("jA", jA, joint.a.rotates ? "{about} ∙ IA⁻¹ {about}" : undefined);
  derivation.term("jB", jB, joint.b.rotates ? "{about} ∙ IB⁻¹ {about}" : undefined);
  showPartStep(derivation, ANGULAR, omega, redirected);
}

function showLinear(derivation: Derivation, part: JointPart, omega: number, redirected: boolean): void {
  const { a, b } = joint;
  derivation.term("e", error.toVec3(), part.show(joint, derivation));
  derivation.term("error", error.length(), "|{e}|");
  if (a.rotates || b.rotates)
    derivation.term("n", n.toVec3(), redirected ? directionFormula(derivation, LINEAR) : undefined);
  showInverseMass(derivation, a, "A", n, part.armA);
  showInverseMass(derivation, b, "B", n);
  if (!(joint.effectiveInverseMass(n) > 0)) return;
  showPartStep(derivation, LINEAR, omega, redirected);
  showCorrection(derivation, a, "A", step, "{step}", part.armA);
  showCorrection(derivation, b, "B", new Vector().subtract(step), "−{step}");
}

/** How each part's terms are named. */
const NAMES = {
  [LINEAR]: { name: "step", multiplier: "λ", error: "{e}", inverseMass: "{wA} + {wB}", n: "{n}" },
  [ANGULAR]: { name: "twist", multiplier: "λθ", error: "{θ}", inverseMass: "{jA} + {jB}", n: "{about}" },
};

function directionFormula(derivation: Derivation, slot: Slot): string {
  const { multiplier, error } = NAMES[slot];
  const matrix = slot === LINEAR ? "K" : "J";
  if (joint.alpha === 0) return `direction of ${matrix}⁻¹ ${error}`;
  derivation.term("α", joint.alpha);
  derivation.term(multiplier, lambda.toVec3());
  return `direction of (${matrix} + {α})⁻¹ (${error} − {α} · {${multiplier}})`;
}

function showPartStep(derivation: Derivation, slot: Slot, omega: number, redirected: boolean): void {
  const { name, n, ...names } = NAMES[slot];
  const { stiffness, alpha } = joint;
  const inputs = { ...names, omega, stiffness, alpha, lambda: lambda.toVec3() };
  showStep(derivation, name, step.toVec3(), redirected ? { ...inputs, along: n } : inputs);
}
