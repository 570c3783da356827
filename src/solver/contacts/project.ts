/**
 * Pushes the two sides of a contact apart along its normal n.
 *
 *   step = max(-λ, omega * depth / (wA + wB))        λ += step        pA += n step wA        pB -= n step wB
 *
 * A contact never pulls, but it takes back what it pushed too much in an earlier pass. So λ ends as the push
 * that was needed, which is what friction is measured by.
 */
import type { Working } from "../../constraints/kind";
import { showPush, showWeight } from "../../constraints/pair";
import { ConstraintState } from "../../constraints/system";
import { showFactor } from "../../constraints/working";
import { Vector } from "../../math/vector";
import type { Contacts } from "./contacts";
import { NO_CORNER, type Touch } from "./touch";

/** Reads the system's pose, and adds its corrections to `to`. */
export function projectContact(
  contacts: Contacts,
  contact: number,
  to: Float64Array,
  omega: number,
  working?: Working,
): ConstraintState {
  const touch = contacts.touchOf(contact);
  const { a, b, normal, depth } = touch;
  const lambda = contacts.lambda[contact];
  if (working) showDepth(contacts, contact, touch, working);
  if (!(depth > 0) && lambda === 0) return ConstraintState.slack;

  const step = Math.max(-lambda, (omega * depth) / touch.weight(normal));
  if (working) showStep(touch, omega, lambda, step, working);
  contacts.lambda[contact] = lambda + step;
  a.push(normal, step);
  a.store(to);
  if (!touch.onGround) normal.addTo(to, 3 * b.node, -step * b.inverseMass);
  return ConstraintState.active;
}

function showDepth({ model, corner }: Contacts, contact: number, touch: Touch, working: Working): void {
  const { a, b, normal, depth } = touch;
  const { radius } = model.nodes;
  working.term("n", normal.toVec3());
  if (!touch.onGround) {
    working.term("radii", radius[a.node] + radius[b.node]);
    working.term("dist", new Vector().copy(a.centre).subtract(b.centre).length(), "|pA − pB|");
    return working.term("error", depth, "{radii} − {dist}");
  }
  const isSphere = corner[contact] === NO_CORNER;
  working.term("ground", model.world?.ground?.y ?? 0);
  if (isSphere) {
    working.term("radius", radius[a.node]);
    working.term("y", a.centre.y);
  } else {
    working.term("corner", a.anchor.toVec3());
    working.term("rA", a.arm.toVec3(), "qA ∗ {corner}");
    working.term("y", a.point.y, "(xA + {rA}).y");
  }
  const under = model.yDown ? "{y} − {ground}" : "{ground} − {y}";
  working.term("error", depth, isSphere ? `${under} + {radius}` : under);
}

function showStep(touch: Touch, omega: number, lambda: number, step: number, working: Working): void {
  showWeight(working, touch.a, "A", touch.normal);
  if (!touch.onGround) showWeight(working, touch.b, "B", touch.normal);
  const free = `${showFactor(working, "ω", omega)}{error} / ${touch.onGround ? "{wA}" : "({wA} + {wB})"}`;
  if (lambda > 0) working.term("λ", lambda);
  working.term("step", step, lambda > 0 ? `max(−{λ}, ${free})` : free);
  showPush(working, touch.a, "A", new Vector().add(touch.normal, step), "{step} · {n}");
}
