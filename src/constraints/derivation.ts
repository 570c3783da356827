import type { Vec3 } from "../math/vec3";
import { Vector } from "../math/vector";
import type { Attachment } from "./attachment";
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
  /** The multiplier's name and value. */
  readonly lambda: readonly [string, number | Vec3];
  /** The formulas of the error and of the summed inverse mass. */
  readonly error: string;
  readonly weight: string;
  /** That of a unit vector, if only the part of a vector error along it is corrected. */
  readonly along?: string;
}

/** Shows the inputs of a rigid or compliant step, and returns its formula. */
export function stepFormula(derivation: Derivation, inputs: StepInputs): string {
  const { omega, stiffness, alpha, lambda, error, weight, along } = inputs;
  const factors = showFactor(derivation, "ω", omega) + showFactor(derivation, "stiffness", stiffness);
  if (alpha > 0) {
    derivation.term("α", alpha);
    derivation.term(...lambda);
  }
  const residual = alpha > 0 ? `(${error} − {α} · {${lambda[0]}})` : error;
  const sum = alpha > 0 ? `${weight} + {α}` : weight;
  const divisor = sum.includes("+") ? `(${sum})` : sum;
  return factors + (along ? `(${residual} ∙ ${along}) / ${divisor} · ${along}` : `${residual} / ${divisor}`);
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

export function showPoint(derivation: Derivation, end: Attachment, side: string): string {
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

export function showCorrection(
  derivation: Derivation,
  end: Attachment,
  side: string,
  push: Vector,
  formula: string,
  arm = `r${side}`,
): void {
  if (!end.rotates) return;
  derivation.term(`Δx${side}`, shown.copy(push).scale(end.inverseMass).toVec3(), `${formula} · {1/m${side}}`);
  const turn = end.applyInverseInertia(shown.copy(end.arm).cross(push));
  derivation.term(`Δθ${side}`, turn.toVec3(), `I${side}⁻¹ (${arm} × ${formula})`);
}
