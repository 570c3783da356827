// Shows the arithmetic of a projection. Nothing here changes a result.

import type { Vec3 } from "../math/vec3";
import { Vector } from "../math/vector";
import type { Attachment, AttachmentPair } from "./attachment";
import type { Derivation } from "./kind";

/** A factor's place in a formula. One of 1 is left out, so that the plain case reads as it does in a lecture. */
export function showFactor(derivation: Derivation, name: string, value: number): string {
  if (value === 1) return "";
  derivation.term(name, value);
  return `{${name}} · `;
}

export interface StepInputs {
  readonly omega: number;
  readonly stiffness: number;
  readonly alpha: number;
  readonly lambda: number | Vec3;
  /** The names and formulas of the terms, where they are not those of a rod. */
  readonly multiplier?: string;
  readonly error?: string;
  readonly inverseMass?: string;
  /** A unit vector, if only the part of a vector error along it is corrected. */
  readonly along?: string;
  /** True for a step that is at least -λ. */
  readonly clamped?: boolean;
}

/** Shows a rigid or compliant step, after its inputs. */
export function showStep(
  derivation: Derivation,
  name: string,
  step: number | Vec3,
  inputs: StepInputs,
): void {
  const { omega, stiffness, alpha, along } = inputs;
  const { multiplier = "λ", error = "{error}", inverseMass = "{wA} + {wB}" } = inputs;
  const factors = showFactor(derivation, "ω", omega) + showFactor(derivation, "stiffness", stiffness);
  if (alpha > 0) {
    derivation.term("α", alpha);
    derivation.term(multiplier, inputs.lambda);
  }
  const residual = alpha > 0 ? `(${error} − {α} · {${multiplier}})` : error;
  const sum = alpha > 0 ? `${inverseMass} + {α}` : inverseMass;
  const divisor = sum.includes("+") ? `(${sum})` : sum;
  const formula =
    factors + (along ? `(${residual} ∙ ${along}) / ${divisor} · ${along}` : `${residual} / ${divisor}`);
  derivation.term(name, step, inputs.clamped ? `max(−{${multiplier}}, ${formula})` : formula);
}

/** For a projection in two parts that have inputs in common: each name is shown only the first time. */
export function withoutRepeats(derivation: Derivation): Derivation {
  const shown = new Set<string>();
  return {
    term(name, value, formula) {
      if (!shown.has(name)) derivation.term(name, value, formula);
      shown.add(name);
    },
  };
}

const shown = new Vector();

/** Shows each anchor's way into the world, and returns the formula of pB - pA. */
export function showGap(derivation: Derivation, { a, b }: AttachmentPair): string {
  const first = showPoint(derivation, a, "A");
  return `${showPoint(derivation, b, "B")} − ${first}`;
}

function showPoint(derivation: Derivation, end: Attachment, side: string): string {
  if (!end.isBody && end.anchor.length() === 0) return `p${side}`;
  derivation.term(`anchor${side}`, end.anchor.toVec3());
  if (!end.isBody) return `(p${side} + {anchor${side}})`;
  derivation.term(`x${side}`, end.centre.toVec3());
  derivation.term(
    `r${side}`,
    shown.copy(end.point).subtract(end.centre).toVec3(),
    `q${side} ∗ {anchor${side}}`,
  );
  derivation.term(`p${side}`, end.point.toVec3(), `{x${side}} + {r${side}}`);
  return `{p${side}}`;
}

/** Shows w along the unit vector n, which must be an earlier term if the end rotates. */
export function showInverseMass(
  derivation: Derivation,
  end: Attachment,
  side: string,
  n: Vector,
  arm = `r${side}`,
): void {
  if (!end.rotates) return derivation.term(`w${side}`, end.inverseMass);
  derivation.term(`1/m${side}`, end.inverseMass);
  derivation.term(`${arm}×n`, shown.copy(end.arm).cross(n).toVec3());
  derivation.term(`spin${side}`, end.angularInverseMass(n), `{${arm}×n} ∙ I${side}⁻¹ {${arm}×n}`);
  derivation.term(`w${side}`, end.effectiveInverseMass(n), `{1/m${side}} + {spin${side}}`);
}

/** Shows how a correction moves and rotates an end, if that is a dynamic body. */
export function showCorrection(
  derivation: Derivation,
  end: Attachment,
  side: string,
  correction: Vector,
  formula: string,
  arm = `r${side}`,
): void {
  if (!end.rotates) return;
  derivation.term(
    `Δx${side}`,
    shown.copy(correction).scale(end.inverseMass).toVec3(),
    `${formula} · {1/m${side}}`,
  );
  const rotation = end.applyInverseInertia(shown.copy(end.arm).cross(correction));
  derivation.term(`Δθ${side}`, rotation.toVec3(), `I${side}⁻¹ (${arm} × ${formula})`);
}
