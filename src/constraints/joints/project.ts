/**
 * The projection of every joint. A joint says which gap e between its anchors, and which turn θ between
 * its ends, it does not allow. The turn is corrected first, then the gap, each along its own direction n:
 *
 *   rigid:      step = omega * stiffness * e / W           W = wA + wB along n = e / |e|
 *   compliant:  step = omega * (e - α λ) / (W + α)         n along e - α λ,  α = compliance / h²
 *
 *   λ += step      A is pushed by step, B by -step
 *
 * Between particles that is pA += step wA and pB -= step wB; `End` has w and the push for a body, and `aim`
 * its n. Müller et al. 2020 keep λ as a length. Here it is a vector, so that a compliant joint stays right
 * when e turns between passes.
 */
import type { z } from "zod";
import { Vector } from "../../math/vector";
import { stepFormula, withoutRepeats } from "../derivation";
import type { JacobianRows, Kind, Measurement, Traits, Derivation } from "../kind";
import { ConstraintState, type System } from "../system";
import { correctionDirection, linearResponse, angularResponse, type Response } from "./direction";
import { COMPLIANCE, Joint, STIFFNESS } from "./joint";

/** What a joint holds: the gap between its anchors, or the turn between its ends. */
export interface JointPart {
  /** The directions that it holds: all three, those across the joint's axis (and it within limits), or one. */
  readonly holds: "all" | "across" | "one";
  /** The term that stands for A's lever arm, if that does not end at its anchor. */
  readonly armA?: string;
  /** Fills `error` with the part that is not allowed, in the world's frame. */
  error(joint: Joint, error: Vector): Vector;
  /** Shows what the error is made from, and returns its formula. */
  show(joint: Joint, derivation: Derivation): string;
  jacobian(joint: Joint, rows: JacobianRows, compliance: number, dimension: 2 | 3): void;
}

export interface JointDesign {
  readonly gap: JointPart;
  readonly turn?: JointPart;
  /** What its mark needs after the two anchors. */
  figure?(joint: Joint): number[];
}

type JointMethods = Required<
  Pick<Kind<z.ZodObject>, "multipliers" | "traits" | "measure" | "jacobian" | "project" | "figure">
>;

/** Where each lock's λ starts among the joint's multipliers. */
const GAP = 0;
const TURN = 3;
type Part = typeof GAP | typeof TURN;

const ROUNDING = 1e-14;

const joint = new Joint();
const error = new Vector();
const lambda = new Vector();
const step = new Vector();
const n = new Vector();

function traits({ params, paramStart }: System, c: number): Traits {
  return { stiffness: params[paramStart[c] + STIFFNESS], compliance: params[paramStart[c] + COMPLIANCE] };
}

function alphaOf({ params, paramStart, h }: System, c: number): number {
  return params[paramStart[c] + COMPLIANCE] / (h * h);
}

/** Fills `lambda`, then `step` with error - α λ, and `n` with its direction. */
function findResidual(system: System, c: number, part: Part): void {
  lambda.read(system.multipliers, system.multiplierStart[c] + part);
  n.copy(step.copy(error).add(lambda, -alphaOf(system, c))).normalise();
}

/** Where a body turns, aims `n`, and leaves in `step` only its part along that. Returns whether `n` changed. */
function takeAim(system: System, c: number, { holds }: JointPart, response: Response): boolean {
  if (holds === "one" || !(joint.a.rotates || joint.b.rotates)) return false;
  const length = step.length();
  correctionDirection(n, joint, response, alphaOf(system, c), holds === "across" ? joint.axisA : null);
  const along = step.dot(n);
  step.copy(n).scale(along);
  return along < (1 - ROUNDING) * length;
}

/** Scales the residual in `step` to the step, and adds that to λ. */
function takeStep(system: System, c: number, part: Part, omega: number, W: number): void {
  const stiffness = system.params[system.paramStart[c] + STIFFNESS];
  step.scale(W === 0 ? 0 : (omega * stiffness) / (W + alphaOf(system, c)));
  step.addTo(system.multipliers, system.multiplierStart[c] + part);
}

/** How each lock's terms are named. */
const NAMES = {
  [GAP]: { step: "step", lambda: "λ", error: "{e}", weight: "{wA} + {wB}", along: "{n}", matrix: "K" },
  [TURN]: { step: "twist", lambda: "λθ", error: "{θ}", weight: "{jA} + {jB}", along: "{about}", matrix: "J" },
};

function aimFormula(system: System, c: number, part: Part, derivation: Derivation): string {
  const names = NAMES[part];
  const alpha = alphaOf(system, c);
  if (alpha === 0) return `direction of ${names.matrix}⁻¹ ${names.error}`;
  derivation.term("α", alpha);
  derivation.term(names.lambda, lambda.toVec3());
  return `direction of (${names.matrix} + {α})⁻¹ (${names.error} − {α} · {${names.lambda}})`;
}

function showStep(
  system: System,
  c: number,
  part: Part,
  omega: number,
  aimed: boolean,
  derivation: Derivation,
): void {
  const names = NAMES[part];
  const formula = stepFormula(derivation, {
    ...names,
    omega,
    stiffness: system.params[system.paramStart[c] + STIFFNESS],
    alpha: alphaOf(system, c),
    lambda: [names.lambda, lambda.toVec3()],
    along: aimed ? names.along : undefined,
  });
  derivation.term(names.step, step.toVec3(), formula);
}

function correctTurn(
  system: System,
  c: number,
  lock: JointPart,
  omega: number,
  derivation?: Derivation,
): void {
  lock.error(joint, error);
  findResidual(system, c, TURN);
  const aimed = takeAim(system, c, lock, angularResponse);
  const jA = joint.a.inverseInertiaAbout(n);
  const jB = joint.b.inverseInertiaAbout(n);
  takeStep(system, c, TURN, omega, jA + jB);
  if (derivation) {
    derivation.term("θ", error.toVec3(), lock.show(joint, derivation));
    if (jA + jB > 0) {
      derivation.term("about", n.toVec3(), aimed ? aimFormula(system, c, TURN, derivation) : undefined);
      derivation.term("jA", jA, joint.a.rotates ? "{about} ∙ IA⁻¹ {about}" : undefined);
      derivation.term("jB", jB, joint.b.rotates ? "{about} ∙ IB⁻¹ {about}" : undefined);
      showStep(system, c, TURN, omega, aimed, derivation);
    }
  }
  joint.applyAngularCorrection(step);
}

function correctGap(
  system: System,
  c: number,
  lock: JointPart,
  omega: number,
  derivation?: Derivation,
): void {
  lock.error(joint, error);
  findResidual(system, c, GAP);
  const aimed = takeAim(system, c, lock, linearResponse);
  const W = joint.effectiveInverseMass(n);
  takeStep(system, c, GAP, omega, W);
  if (derivation) {
    derivation.term("e", error.toVec3(), lock.show(joint, derivation));
    derivation.term("error", error.length(), "|{e}|");
    if (joint.a.rotates || joint.b.rotates)
      derivation.term("n", n.toVec3(), aimed ? aimFormula(system, c, GAP, derivation) : undefined);
    joint.showInverseMasses(derivation, n, lock.armA);
    if (W > 0) {
      showStep(system, c, GAP, omega, aimed, derivation);
      joint.showCorrection(derivation, step, "{step}", lock.armA);
    }
  }
  joint.applyCorrection(step, 1);
}

/** The parts of a kind that follow from what the joint locks. */
export function jointMethods({ gap, turn, figure }: JointDesign): JointMethods {
  function measure(system: System, c: number, measurement: Measurement): void {
    let errors = 0;
    let residuals = 0;
    if (joint.load(system, c, system.pose).holdsRotation && turn) {
      errors = turn.error(joint, error).dot(error);
      findResidual(system, c, TURN);
      residuals = step.dot(step);
    }
    errors += gap.error(joint, error).dot(error);
    findResidual(system, c, GAP);
    measurement.state = joint.isFixed ? ConstraintState.pinned : ConstraintState.active;
    measurement.error = Math.sqrt(errors);
    measurement.residual = Math.sqrt(residuals + step.dot(step));
    measurement.force = system.moving ? lambda.length() / (system.h * system.h) : 0;
  }

  return {
    multipliers: turn ? 6 : 3,
    traits,
    measure,
    jacobian(system, c, rows) {
      const compliance = system.params[system.paramStart[c] + COMPLIANCE];
      gap.jacobian(joint.load(system, c, system.pose), rows, compliance, system.dimension);
      if (joint.holdsRotation) turn?.jacobian(joint, rows, compliance, system.dimension);
    },
    project(system, c, from, to, omega, shown) {
      const derivation = shown && withoutRepeats(shown);
      if (joint.load(system, c, from).holdsRotation && turn) {
        if (derivation) {
          derivation.term("gap", gap.error(joint, error).length());
          derivation.term("angle", turn.error(joint, error).length());
          const total = Math.sqrt(turn.error(joint, error).dot(error) + gap.error(joint, error).dot(error));
          derivation.term("error", total, "√({gap}² + {angle}²)");
        }
        correctTurn(system, c, turn, omega, derivation);
      }
      correctGap(system, c, gap, omega, derivation);
      if (joint.isFixed) return ConstraintState.pinned;
      joint.store(to);
      return ConstraintState.active;
    },
    figure(system, c, numbers) {
      joint.load(system, c, system.pose);
      numbers.push(...joint.a.point.toVec3(), ...joint.b.point.toVec3(), ...(figure?.(joint) ?? []));
    },
  };
}
