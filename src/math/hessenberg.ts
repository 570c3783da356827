// Eigenvalues of a linear map that need not be symmetric. Arnoldi's method writes it as a small Hessenberg matrix,
// which has nothing below its subdiagonal, and plane rotations do the rest.
import type { Sliced } from "../base/slices";
import { addScaled, dot, normalise } from "./dense";

export interface Complex {
  readonly re: number;
  readonly im: number;
}

export interface ComplexVector {
  readonly re: Float64Array;
  readonly im: Float64Array;
}

export const modulus = ({ re, im }: Complex): number => Math.sqrt(re * re + im * im);
export const minus = (a: Complex, b: Complex): Complex => ({ re: a.re - b.re, im: a.im - b.im });

export function times(a: Complex, b: Complex): Complex {
  return { re: a.re * b.re - a.im * b.im, im: a.re * b.im + a.im * b.re };
}

export function polar(length: number, angle: number): Complex {
  return { re: length * Math.cos(angle), im: length * Math.sin(angle) };
}

/** A map within the span of v, T v, T² v... Column j says what it makes of `basis[j]`, and `basis[0]` lies along v. */
export interface Krylov {
  readonly basis: readonly Float64Array[];
  readonly columns: readonly (readonly number[])[];
}

/** What is left of an image after the basis is taken out is rounding, from this size down. */
const CLOSED = 1e-9;

export function* arnoldi(
  map: (vector: Float64Array) => Sliced<Float64Array>,
  start: Float64Array,
  most: number,
): Sliced<Krylov> {
  const basis: Float64Array[] = [start.slice()];
  const columns: number[][] = [];
  normalise(basis[0]);
  for (;;) {
    const image = yield* map(basis[basis.length - 1]);
    const column = basis.map(() => 0);
    // Once would leave rounding along the basis.
    for (let round = 0; round < 2; round++) {
      basis.forEach((earlier, row) => {
        const share = dot(image, earlier);
        column[row] += share;
        addScaled(image, earlier, -share);
      });
      yield;
    }
    const left = normalise(image);
    columns.push([...column, left]);
    if (basis.length >= most || !(left > CLOSED)) return { basis, columns };
    basis.push(image);
  }
}

const MOST_ROUNDS = 100;

/** The QR algorithm with Wilkinson's shift. They come in no order, and a complex one comes with its conjugate. */
export function* eigenvalues({ columns }: Krylov): Sliced<Complex[]> {
  const matrix = new Hessenberg(columns, 0);
  const found: Complex[] = [];
  for (let last = columns.length - 1, round = 1; last >= 0; round++) {
    let first = last;
    while (first > 0 && modulus(matrix.at(first, first - 1)) > 1e-15) first--;
    if (first === last || round > MOST_ROUNDS) {
      found.push(matrix.at(last, last--));
      round = 0;
      continue;
    }
    // Now and then an odd shift, as a symmetry can hold the usual one still.
    const shift = round % 10 === 0 ? polar(0.7, round) : matrix.cornerEigenvalue(last);
    matrix.shift(shift, -1, first, last);
    const rotations = matrix.triangulate(first, last, last);
    rotations.forEach((rotation, k) => matrix.rotateColumns(rotation, first + k, first));
    matrix.shift(shift, 1, first, last);
    yield;
  }
  return found;
}

const POINTS = 4;

/**
 * The part of each vector that belongs to the eigenvalues within a circle, by Cauchy's formula: the mean of
 * (z - centre) (z - H)⁻¹ v round it. Vectors are given and returned as factors of the basis.
 */
export function partsWithin(
  { columns }: Krylov,
  centre: Complex,
  radius: number,
  vectors: readonly Float64Array[],
): ComplexVector[] {
  const n = columns.length;
  const parts = vectors.map(() => ({ re: new Float64Array(n), im: new Float64Array(n) }));
  for (let point = 0; point < POINTS; point++) {
    const inwards = polar(radius, (2 * Math.PI * (point + 0.5)) / POINTS);
    const matrix = new Hessenberg(columns, vectors.length);
    vectors.forEach((vector, place) => matrix.setColumn(n + place, vector));
    matrix.shift(minus(centre, inwards), -1, 0, n - 1);
    matrix.triangulate(0, n - 1, n + vectors.length - 1);
    parts.forEach((part, place) =>
      matrix.substitute(n + place).forEach((entry, row) => {
        const { re, im } = times(entry, inwards);
        part.re[row] += re / POINTS;
        part.im[row] += im / POINTS;
      }),
    );
  }
  return parts;
}

/** x, y become c x + s y and c y - s̄ x. */
interface Rotation {
  readonly c: number;
  readonly s: Complex;
}

/** A complex copy to work on, with room for right-hand sides. */
class Hessenberg {
  private readonly n: number;
  private readonly width: number;
  private readonly re: Float64Array;
  private readonly im: Float64Array;

  constructor(columns: Krylov["columns"], sides: number) {
    this.n = columns.length;
    this.width = this.n + sides;
    this.re = new Float64Array(this.n * this.width);
    this.im = new Float64Array(this.n * this.width);
    columns.forEach((values, column) => this.setColumn(column, values));
  }

  at(row: number, column: number): Complex {
    return { re: this.re[row * this.width + column], im: this.im[row * this.width + column] };
  }

  setColumn(column: number, values: ArrayLike<number>): void {
    for (let row = 0; row < Math.min(this.n, values.length); row++)
      this.re[row * this.width + column] = values[row];
  }

  shift({ re, im }: Complex, sign: number, first: number, last: number): void {
    for (let k = first; k <= last; k++) {
      this.re[k * this.width + k] += sign * re;
      this.im[k * this.width + k] += sign * im;
    }
  }

  /** Of the 2 by 2 block that ends at `last`, the one nearer to its last entry. */
  cornerEigenvalue(last: number): Complex {
    const corner = this.at(last, last);
    const half = times(minus(corner, this.at(last - 1, last - 1)), { re: 0.5, im: 0 });
    const [square, across] = [times(half, half), times(this.at(last - 1, last), this.at(last, last - 1))];
    const sum = { re: square.re + across.re, im: square.im + across.im };
    const roots = [1, -1].map((sign) =>
      polar(sign * Math.sqrt(modulus(sum)), Math.atan2(sum.im, sum.re) / 2),
    );
    const [one, other] = roots.map((root) => minus(half, root));
    return minus(corner, modulus(one) < modulus(other) ? one : other);
  }

  /** Clears the subdiagonal between two rows, by rotating them as far as `lastColumn`. */
  triangulate(first: number, last: number, lastColumn: number): Rotation[] {
    const rotations: Rotation[] = [];
    for (let row = first; row < last; row++) {
      const [a, b] = [this.at(row, row), this.at(row + 1, row)];
      const length = modulus({ re: modulus(a), im: modulus(b) });
      const s = times(polar(1 / length, Math.atan2(a.im, a.re)), { re: b.re, im: -b.im });
      const rotation = { c: modulus(a) / length, s };
      this.rotate(rotation, row * this.width + row, this.width, 1, lastColumn - row + 1);
      rotations.push(rotation);
    }
    return rotations;
  }

  /** The inverse of a rotation of rows, on a column and the next. */
  rotateColumns({ c, s }: Rotation, column: number, firstRow: number): void {
    const conjugate = { c, s: { re: s.re, im: -s.im } };
    this.rotate(conjugate, firstRow * this.width + column, 1, this.width, column + 2 - firstRow);
  }

  /** Solves for a right-hand side, once the matrix is triangular. */
  substitute(side: number): Complex[] {
    const { n, width, re, im } = this;
    const answer = new Array<Complex>(n);
    for (let row = n - 1; row >= 0; row--) {
      const left = { ...this.at(row, side) };
      for (let k = row + 1, i = row * width + k; k < n; k++, i++) {
        left.re -= re[i] * answer[k].re - im[i] * answer[k].im;
        left.im -= re[i] * answer[k].im + im[i] * answer[k].re;
      }
      const pivot = this.at(row, row);
      answer[row] = times(left, polar(1 / modulus(pivot), -Math.atan2(pivot.im, pivot.re)));
    }
    return answer;
  }

  private rotate({ c, s }: Rotation, start: number, apart: number, stride: number, count: number): void {
    const { re, im } = this;
    for (let x = start, y = start + apart; x < start + count * stride; x += stride, y += stride) {
      const xRe = re[x];
      const xIm = im[x];
      re[x] = c * xRe + s.re * re[y] - s.im * im[y];
      im[x] = c * xIm + s.re * im[y] + s.im * re[y];
      re[y] = c * re[y] - s.re * xRe - s.im * xIm;
      im[y] = c * im[y] - s.re * xIm + s.im * xRe;
    }
  }
}
