/**
 * The step of a constraint that keeps a value between lo and hi, and leaves it free there. `free` is what the value
 * would be without the constraint's own λ so far, so one formula serves both ends, and takes back a pull that was too much.
 *
 *   error = value - clamp(value, lo, hi)        free = value + W λ
 *   step = omega * stiffness * ((free - clamp(free, lo, hi)) / (W + α) - λ)        α = compliance / h², 0 if rigid
 *
 * With lo = hi this is the rod's step.
 */
import { showFactor, showStep } from "./derivation";
import type { Derivation, Measurement } from "./kind";
import { ConstraintState, type System } from "./system";

export class Range {
  low = 0;
  high = 0;
  stiffness = 1;
  alpha = 0;

  /** Its parameters are the four from `at` on: stiffness, compliance, lo and hi. */
  load({ params, paramStart, h }: System, c: number, at: number): this {
    const p = paramStart[c] + at;
    this.stiffness = params[p];
    this.alpha = params[p + 1] / (h * h);
    this.low = params[p + 2];
    this.high = params[p + 3];
    return this;
  }

  clamp(value: number): number {
    return Math.min(Math.max(value, this.low), this.high);
  }

  errorOf(value: number): number {
    return value - this.clamp(value);
  }

  isSlack(value: number, lambda: number): boolean {
    return this.low < this.high && lambda === 0 && this.errorOf(value) === 0;
  }

  step(value: number, lambda: number, W: number, omega: number): number {
    const { low, high, stiffness, alpha } = this;
    const whole =
      low === high
        ? (value - low - alpha * lambda) / (W + alpha)
        : this.errorOf(value + W * lambda) / (W + alpha) - lambda;
    return omega * stiffness * whole;
  }

  /** `state` is why the constraint can do nothing, or `active`. */
  measure(
    { moving, h }: System,
    value: number,
    lambda: number,
    state: ConstraintState,
    measurement: Measurement,
  ): void {
    // As for a rope: one that carries a load ends its projection at exactly its limit, and is not slack for that.
    const load = moving || this.alpha > 0 ? lambda : 0;
    measurement.state =
      state === ConstraintState.active && this.isSlack(value, load) ? ConstraintState.slack : state;
    measurement.error = this.errorOf(value);
    measurement.residual = measurement.error - this.alpha * lambda;
    measurement.force = moving ? lambda / (h * h) : 0;
  }

  /** `name` is that of the value's term. */
  showError(derivation: Derivation, name: string, value: number): void {
    const isFixed = this.low === this.high;
    derivation.term(isFixed ? "rest" : "lo", this.low);
    if (!isFixed) derivation.term("hi", this.high);
    derivation.term(
      "error",
      this.errorOf(value),
      `{${name}} − ${isFixed ? "{rest}" : `clamp({${name}}, {lo}, {hi})`}`,
    );
  }

  /** After `W`. */
  showStep(
    derivation: Derivation,
    name: string,
    value: number,
    lambda: number,
    W: number,
    omega: number,
  ): void {
    const { stiffness, alpha } = this;
    const step = this.step(value, lambda, W, omega);
    if (this.low === this.high || lambda === 0)
      return showStep(derivation, "step", step, { omega, stiffness, alpha, lambda, inverseMass: "{W}" });
    const factors = showFactor(derivation, "ω", omega) + showFactor(derivation, "stiffness", stiffness);
    if (alpha > 0) derivation.term("α", alpha);
    derivation.term("λ", lambda);
    derivation.term("free", value + W * lambda, `{${name}} + {W} · {λ}`);
    const whole = `({free} − clamp({free}, {lo}, {hi})) / ${alpha > 0 ? "({W} + {α})" : "{W}"} − {λ}`;
    derivation.term("step", step, factors ? `${factors}(${whole})` : whole);
  }
}
