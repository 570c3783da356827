/**
 * Splits a vector r into eigenvectors of a map T, the slowest to fade first. It looks only in the span of r, T r,
 * T² r..., so a mode that r lacks is not found, and modes with one eigenvalue come as one.
 *
 * That span is searched whole for a short vector. For a long one it is that of a power of T, which leaves little but
 * the slowest. Either way each part is checked against T itself, and the list ends at the first that fails: Gauss-Seidel's
 * T is defective, so its fast modes are too alike to tell apart, and some of r lies in no mode at all.
 */
import type { Sliced } from "../../base/slices";
import { addScaled, dot } from "../../math/dense";
import {
  arnoldi,
  eigenvalues,
  minus,
  modulus,
  partsWithin,
  polar,
  type Complex,
  type ComplexVector,
  type Krylov,
} from "../../math/hessenberg";
import { SeededRandom } from "../../math/random";

/** After k turns of the map it is the real part of (re + i im) (factor e^(i turn))ᵏ. */
export interface Part extends ComplexVector {
  readonly factor: number;
  /** 0, π for one that changes sign, and in between for a complex pair. */
  readonly turn: number;
}

type LinearMap = (vector: Float64Array) => Float64Array;

export const SEARCHED_WHOLE = 120;
const BASIS = 80;
const POWERS = [1, 11, 101, 301];
/** Of a long vector, so many are enough. */
const FEW = 3;

/** Eigenvalues are one if they differ by this share of their distance from 1, and are good to that share. */
const [SAME, ACCURACY, ROUNDING] = [1e-4, 1e-3, 1e-12];
/** A part under this share of the whole is passed over. */
const FAINT = 1e-6;
/** Modes are not at right angles, so they can outweigh their sum. Beyond these factors they do little but cancel. */
const MOST = { size: 20, sensitivity: 1e3 };

/** `budget` is how often the map may be applied. */
export function* split(map: LinearMap, vector: Float64Array, budget: number): Sliced<Part[]> {
  if (vector.length <= SEARCHED_WHOLE) return yield* search(map, vector, 1, vector.length);
  let [best, left]: [Part[], number] = [[], budget / BASIS];
  for (const wanted of POWERS) {
    // Odd, to keep apart the eigenvalues of Jacobi, which come with both signs.
    const power = Math.min(wanted, 2 * Math.floor((left - 1) / 2) + 1);
    if (power < 1 || best.length >= FEW) break;
    left -= power;
    const found = yield* search(map, vector, power, BASIS);
    if (found.length > best.length) best = found;
  }
  return best;
}

function* search(map: LinearMap, vector: Float64Array, power: number, most: number): Sliced<Part[]> {
  const repeated = function* (image: Float64Array): Sliced<Float64Array> {
    for (let turn = 0; turn < power; turn++, yield) image = map(image);
    return image;
  };
  const krylov = yield* arnoldi(repeated, vector, most);
  const whole = Math.sqrt(dot(vector, vector));
  const random = new SeededRandom(1);
  const start = Float64Array.from(krylov.basis, (_, place) => (place === 0 ? whole : 0));
  const noise = start.map(() => random.next() - 0.5);

  const parts: Part[] = [];
  for (const { centre, radius } of circlesRound(yield* eigenvalues(krylov))) {
    yield;
    const [own, ofNoise] = partsWithin(krylov, centre, radius, [start, noise]);
    const factor = modulus(centre) ** (1 / power);
    if (lengthOf(own) < FAINT * whole) continue;
    const part = checked(map, inFull(krylov, own, centre.im > 0), factor, centre.im > 0);
    const isDistinct = lengthOf(own) < MOST.size * whole && lengthOf(ofNoise) < MOST.sensitivity;
    if (!part || !isDistinct) break;
    parts.push(part);
  }
  return parts;
}

const lengthOf = ({ re, im }: ComplexVector): number => Math.sqrt(dot(re, re) + dot(im, im));
const fromOne = (value: Complex): number => modulus(minus(value, { re: 1, im: 0 }));

/** A circle round each eigenvalue or cluster, far from the others. The largest is first, and of equals the smoothest. */
function circlesRound(values: readonly Complex[]): { centre: Complex; radius: number }[] {
  const left = new Set(values);
  const circles = [];
  for (const value of left) {
    const reach = SAME * fromOne(value) + ROUNDING;
    const distances = values.map((other) => modulus(minus(other, value)));
    values.forEach((other, place) => distances[place] <= reach && left.delete(other));
    const spread = Math.max(ROUNDING, ...distances.filter((distance) => distance <= reach));
    const gap = Math.min(1, ...distances.filter((distance) => distance > reach));
    const centre = { re: value.re, im: Math.abs(value.im) <= reach ? 0 : value.im };
    if (centre.im >= 0) circles.push({ centre, radius: Math.sqrt(spread * gap) });
  }
  return circles.sort(({ centre: a }, { centre: b }) => {
    const longer = modulus(b) - modulus(a);
    return Math.abs(longer) > SAME * Math.abs(1 - modulus(a)) + ROUNDING ? longer : b.re - a.re;
  });
}

/** One of a complex pair stands for both. */
function inFull({ basis }: Krylov, factors: ComplexVector, isPair: boolean): ComplexVector {
  const [re, im] = [factors.re, factors.im].map(() => new Float64Array(basis[0].length));
  basis.forEach((vector, place) => {
    addScaled(re, vector, (isPair ? 2 : 1) * factors.re[place]);
    if (isPair) addScaled(im, vector, 2 * factors.im[place]);
  });
  return { re, im };
}

/** Null unless the map does no more to the shape than to scale it by `factor`, and to turn a pair. */
function checked(map: LinearMap, shape: ComplexVector, factor: number, isPair: boolean): Part | null {
  const { re, im } = shape;
  const image = { re: map(re), im: map(im) };
  const across = isPair ? dot(re, image.im) - dot(im, image.re) : 0;
  const turn = Math.atan2(across, dot(re, image.re) + dot(im, image.im));
  const value = polar(factor, turn);
  addScaled(image.re, re, -value.re);
  addScaled(image.re, im, value.im);
  addScaled(image.im, re, -value.im);
  addScaled(image.im, im, -value.re);
  if (!(lengthOf(image) <= (ACCURACY * fromOne(value) + 100 * ROUNDING) * lengthOf(shape))) return null;
  if (factor < SAME) return { re, im, factor: 0, turn: 0 };
  return { re, im, factor: Math.abs(factor - 1) < ROUNDING ? 1 : factor, turn };
}

export function partAfter({ re, im, factor, turn }: Part, turns: number): Float64Array {
  const value = polar(factor ** turns, turn * turns);
  return re.map((real, row) => real * value.re - im[row] * value.im);
}
