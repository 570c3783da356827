/**
 * The direction n in which a joint with a body corrects its error e.
 *
 *   n = the direction of (K + α)⁻¹ e        K: the inverse of the effective mass matrix     α = compliance / h²
 *
 * K times a correction is how far that correction moves the two anchors together, so this n closes the error
 * at once. Müller et al. 2020 take n along e. But an anchor moves more easily sideways, by rotating its body,
 * than along its lever arm, so a correction sized for the one overshoots the other: a hanging chain of boxes
 * jitters for ever, and a small bob on a long arm comes off its pivot. The two agree where e lies along the
 * arm or across it.
 */
import { AXES } from "../../math/vec3";
import { Vector } from "../../math/vector";
import type { AttachmentPair } from "../attachment";

/** Adds K times a correction to `sum`. */
export type Response = (pair: AttachmentPair, correction: Vector, sum: Vector) => void;

export const linearResponse: Response = ({ a, b }, correction, sum) => {
  a.addDisplacement(correction, sum);
  b.addDisplacement(correction, sum);
};

export const angularResponse: Response = ({ a, b }, correction, sum) => {
  a.addRotation(correction, sum);
  b.addRotation(correction, sum);
};

/** Keeps K invertible where no end can move in some direction, as a share of its trace. */
export const REGULARISATION = 1e-12;

const WORLD = AXES.map((axis) => new Vector().read(axis));
const basis = AXES.map(() => new Vector());
const columns = AXES.map(() => new Vector());
const adjugate = AXES.map(() => new Vector());

/**
 * Turns `n` from the error's direction to the one to correct along. `free` is a unit vector along which the
 * joint is free or only limited: an error across it must cause no correction along it.
 */
export function correctionDirection(
  n: Vector,
  pair: AttachmentPair & { readonly alpha: number },
  response: Response,
  free: Vector | null,
): Vector {
  if (free) basis[2].copy(basis[0].copy(free)).cross(basis[1].perpendicularTo(free));
  else for (let axis = 0; axis < 3; axis++) basis[axis].copy(WORLD[axis]);
  for (let axis = 0; axis < 3; axis++) {
    response(pair, basis[axis], columns[axis].set(0, 0, 0));
    columns[axis].transform(basis);
  }
  const first = columns[0];
  const second = columns[1];
  const third = columns[2];
  const diagonal = pair.alpha + REGULARISATION * (first.x + second.y + third.z);
  first.x += diagonal;
  second.y += diagonal;
  third.z += diagonal;
  if (free) first.y = first.z = second.x = third.x = 0;

  // Cramer's rule, without the determinant: it is positive, and only the direction is wanted.
  for (let axis = 0; axis < 3; axis++)
    adjugate[axis].copy(columns[(axis + 1) % 3]).cross(columns[(axis + 2) % 3]);
  return n.transform(basis).transform(adjugate).combine(basis).normalise();
}
