/**
 * The direction in which to push two anchors together, where pushing along their gap would not do.
 *
 * An anchor far outside a small body gives way hundreds of times more easily sideways, by turning the body,
 * than along its arm. Pushes along the gap then zigzag, and a small bob on a long arm comes off its pivot.
 * With K the matrix of how far a push moves the anchors together, the push along (K + α)⁻¹ gap closes it at
 * once. The rest of the projection stays as Müller et al. have it.
 */
import { AXES } from "../math/vec3";
import { Vector } from "../math/vector";
import type { Pair } from "./pair";

/** Sideways over lengthways. A box held at a corner or at an end stays under 6. */
const LOPSIDED = 20;

const columns = AXES.map(() => new Vector());
const unit = new Vector();
const product = new Vector();

/** Fills `n` and returns true, unless the gap's own direction will do. */
export function aim({ a, b }: Pair, gap: Vector, alpha: number, n: Vector): boolean {
  const w = a.inverseMass + b.inverseMass + alpha;
  if (w === 0 || a.sidewaysWeight() + b.sidewaysWeight() <= LOPSIDED * w) return false;
  for (let axis = 0; axis < 3; axis++) {
    columns[axis].copy(unit.read(AXES[axis])).scale(w);
    a.addSwing(unit, columns[axis]);
    b.addSwing(unit, columns[axis]);
  }
  // Cramer's rule, without the determinant: it is positive, and only the direction is wanted.
  const x = product.copy(columns[1]).cross(columns[2]).dot(gap);
  const y = product.copy(columns[2]).cross(columns[0]).dot(gap);
  const z = product.copy(columns[0]).cross(columns[1]).dot(gap);
  n.set(x, y, z).normalise();
  return true;
}
