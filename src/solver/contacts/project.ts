/**
 * Pushes the two sides of a contact apart along its normal n.
 *
 *   step = max(-λ, omega * depth / (wA + wB))        λ += step        pA += n step wA        pB -= n step wB
 *
 * A contact never pulls, but it takes back what it pushed too much in an earlier pass. So λ ends as the push
 * that was needed, which is what friction is measured by.
 */
import { showFactor, showCorrection, showInverseMass } from "../../constraints/derivation";
import type { Derivation } from "../../constraints/kind";
import { ConstraintState } from "../../constraints/system";
import { Vector } from "../../math/vector";
import { NO_CORNER, type ContactPoint } from "./contact-point";
import type { Contacts } from "./contacts";

/** Reads the system's pose, and adds its corrections to `to`. */
export function projectContact(
  contacts: Contacts,
  contact: number,
  to: Float64Array,
  omega: number,
  derivation?: Derivation,
): ConstraintState {
  const point = contacts.pointOf(contact);
  const { a, b, normal, depth } = point;
  const lambda = contacts.lambda[contact];
  if (derivation) showDepth(contacts, contact, point, derivation);
  if (!(depth > 0) && lambda === 0) return ConstraintState.slack;

  const step = Math.max(-lambda, (omega * depth) / point.effectiveInverseMass(normal));
  if (derivation) showStep(point, omega, lambda, step, derivation);
  contacts.lambda[contact] = lambda + step;
  a.applyCorrection(normal, step);
  a.store(to);
  if (!point.onGround) normal.addTo(to, 3 * b.node, -step * b.inverseMass);
  return ConstraintState.active;
}

function showDepth(
  { model, corner }: Contacts,
  contact: number,
  point: ContactPoint,
  derivation: Derivation,
): void {
  const { a, b, normal, depth } = point;
  const { radius } = model.nodes;
  derivation.term("n", normal.toVec3());
  if (!point.onGround) {
    derivation.term("radii", radius[a.node] + radius[b.node]);
    derivation.term("dist", new Vector().copy(a.centre).subtract(b.centre).length(), "|pA − pB|");
    return derivation.term("error", depth, "{radii} − {dist}");
  }
  const isSphere = corner[contact] === NO_CORNER;
  derivation.term("ground", model.world?.ground?.y ?? 0);
  if (isSphere) {
    derivation.term("radius", radius[a.node]);
    derivation.term("y", a.centre.y);
  } else {
    derivation.term("corner", a.anchor.toVec3());
    derivation.term("rA", a.arm.toVec3(), "qA ∗ {corner}");
    derivation.term("y", a.point.y, "(xA + {rA}).y");
  }
  const under = model.yDown ? "{y} − {ground}" : "{ground} − {y}";
  derivation.term("error", depth, isSphere ? `${under} + {radius}` : under);
}

function showStep(
  point: ContactPoint,
  omega: number,
  lambda: number,
  step: number,
  derivation: Derivation,
): void {
  showInverseMass(derivation, point.a, "A", point.normal);
  if (!point.onGround) showInverseMass(derivation, point.b, "B", point.normal);
  const free = `${showFactor(derivation, "ω", omega)}{error} / ${point.onGround ? "{wA}" : "({wA} + {wB})"}`;
  if (lambda > 0) derivation.term("λ", lambda);
  derivation.term("step", step, lambda > 0 ? `max(−{λ}, ${free})` : free);
  showCorrection(derivation, point.a, "A", new Vector().add(point.normal, step), "{step} · {n}");
}
