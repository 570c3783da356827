/**
 * Pushes the two sides of a contact apart along its normal n.
 *
 *   step = max(-λ, omega * depth / (wA + wB))        λ += step        pA += n step wA        pB -= n step wB
 *
 * A contact never pulls, but it takes back what it pushed too much in an earlier pass. So λ ends as the push
 * that was needed, which is what friction is measured by.
 *
 * Under "all" it then takes back A's slide over B, as far as Coulomb's law allows. λt is the push along the surface so far.
 *
 *   trial = λt - omega * slide / Wt        λt = trial, cut down to a length of μ λ
 */
import { showFactor, showCorrection, showInverseMass } from "../../constraints/derivation";
import type { Derivation } from "../../constraints/kind";
import { ConstraintState } from "../../constraints/system";
import { Vector } from "../../math/vector";
import type { ContactPoint } from "./contact-point";
import type { Contacts } from "./contacts";
import type { Side } from "./side";

const [push, before, trial, direction] = Array.from({ length: 4 }, () => new Vector());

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
  if (derivation) showDepth(point, derivation);
  if (!(depth > 0) && lambda === 0) return ConstraintState.slack;
  const W = point.effectiveInverseMass(normal);
  if (W === 0) return ConstraintState.pinned;

  const step = Math.max(-lambda, (omega * depth) / W);
  if (derivation) showStep(point, omega, lambda, step, derivation);
  contacts.lambda[contact] = lambda + step;
  const grips = contacts.grips && point.friction > 0;
  if (grips) addFriction(contacts, contact, push.copy(normal).scale(step), omega, derivation);
  if (derivation) showCorrections(point, grips ? push : new Vector().add(normal, step), grips, derivation);
  a.correct(grips ? push : normal, grips ? 1 : step, to);
  if (!point.onGround) b.correct(grips ? push : normal, grips ? -1 : -step, to);
  return ConstraintState.active;
}

/** Adds to `correction`, which holds the normal's. */
function addFriction(
  contacts: Contacts,
  contact: number,
  correction: Vector,
  omega: number,
  derivation?: Derivation,
): void {
  const { point, kept } = contacts;
  const { a, b, normal, friction } = point;
  const slide = contacts.slideOf(contact);
  a.addDisplacement(correction, slide);
  if (!point.onGround) b.addDisplacement(correction, slide);
  slide.add(normal, -slide.dot(normal));

  const W = point.effectiveInverseMass(direction.copy(slide).normalise());
  const grip = friction * contacts.lambda[contact];
  before.read(kept, contacts.frictionAt(contact));
  const length = trial
    .copy(before)
    .add(slide, W > 0 ? -omega / W : 0)
    .length();
  if (derivation && length > 0) {
    derivation.term("slide", slide.toVec3());
    derivation.term("Wt", W);
    derivation.term("λt", before.toVec3());
    derivation.term("trial", trial.toVec3(), `{λt} − ${showFactor(derivation, "ω", omega)}{slide} / {Wt}`);
    derivation.term("μ", friction);
    derivation.term("pressed", contacts.lambda[contact]);
    derivation.term("grip", grip, "{μ} · {pressed}");
  }
  if (length > grip) trial.scale(grip / length);
  trial.write(kept, contacts.frictionAt(contact));
  correction.add(trial.subtract(before));
  derivation?.term(
    "friction",
    trial.toVec3(),
    length > 0 ? "{trial} · {grip} / max({grip}, |{trial}|) − {λt}" : undefined,
  );
  derivation?.term("push", correction.toVec3(), "{step} · {n} + {friction}");
}

// The rest only shows the arithmetic.

function showDepth({ a, b, normal, depth, onGround, model }: ContactPoint, derivation: Derivation): void {
  const isBall = ({ isSegment, first, core }: Side): boolean =>
    !isSegment && new Vector().copy(core).subtract(first.centre).length() === 0;
  derivation.term("n", normal.toVec3());
  if (onGround) {
    derivation.term("ground", model.world?.ground?.y ?? 0);
    const hasRadius = isBall(a) || a.radius > 0;
    if (hasRadius) derivation.term("radius", a.radius);
    if (hasRadius) derivation.term("y", a.core.y);
    else {
      derivation.term("corner", a.first.anchor.toVec3());
      derivation.term("rA", a.first.arm.toVec3(), "qA ∗ {corner}");
      derivation.term("y", a.core.y, "(xA + {rA}).y");
    }
    const under = model.yDown ? "{y} − {ground}" : "{ground} − {y}";
    return derivation.term("error", depth, hasRadius ? `${under} + {radius}` : under);
  }
  const radii = a.radius + b.radius;
  const dist = new Vector().copy(a.core).subtract(b.core).length();
  if (isBall(a) && isBall(b) && depth === radii - dist) {
    derivation.term("radii", radii);
    derivation.term("dist", dist, "|pA − pB|");
    return derivation.term("error", depth, "{radii} − {dist}");
  }
  // A hull's own point is on its surface, straight across from A's.
  const across = new Vector().copy(a.core).add(normal, depth - radii);
  const isHull = b.radius === 0 && !b.isSegment && b.first.isBody;
  if (a.isSegment) derivation.term("tA", a.t);
  if (b.isSegment) derivation.term("tB", b.t);
  derivation.term("nearA", a.core.toVec3());
  const nearB = isHull ? across : b.core;
  const d = new Vector().copy(a.core).subtract(nearB);
  derivation.term("nearB", nearB.toVec3());
  derivation.term("d", d.toVec3(), "{nearA} − {nearB}");
  if (radii === 0) return derivation.term("error", depth, "−{d} ∙ {n}");
  derivation.term("radii", radii);
  derivation.term("dist", d.dot(normal), "{d} ∙ {n}");
  derivation.term("error", depth, "{radii} − {dist}");
}

function showSide(
  side: Side,
  name: string,
  { normal, onGround }: ContactPoint,
  derivation: Derivation,
): void {
  const { first, second } = side;
  if (side.isLink) {
    derivation.term(`w${name}1`, first.effectiveInverseMass(normal));
    derivation.term(`w${name}2`, second.effectiveInverseMass(normal));
    const formula = `(1 − {t${name}})² · {w${name}1} + {t${name}}² · {w${name}2}`;
    return derivation.term(`w${name}`, side.effectiveInverseMass(normal), formula);
  }
  if (first.rotates && !(onGround && side.radius === 0)) derivation.term(`r${name}`, first.arm.toVec3());
  showInverseMass(derivation, first, name, normal);
}

function showStep(
  point: ContactPoint,
  omega: number,
  lambda: number,
  step: number,
  derivation: Derivation,
): void {
  showSide(point.a, "A", point, derivation);
  if (!point.onGround) showSide(point.b, "B", point, derivation);
  const free = `${showFactor(derivation, "ω", omega)}{error} / ${point.onGround ? "{wA}" : "({wA} + {wB})"}`;
  if (lambda > 0) derivation.term("λ", lambda);
  derivation.term("step", step, lambda > 0 ? `max(−{λ}, ${free})` : free);
}

function showCorrections(
  { a, b, onGround }: ContactPoint,
  correction: Vector,
  grips: boolean,
  derivation: Derivation,
): void {
  const formula = grips ? "{push}" : "{step} · {n}";
  if (!a.isLink) showCorrection(derivation, a.first, "A", correction, formula);
  if (!onGround && !b.isLink)
    showCorrection(derivation, b.first, "B", new Vector().subtract(correction), `−${formula}`);
}
