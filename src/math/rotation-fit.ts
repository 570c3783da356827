/**
 * The rotation R that brings rest offsets r closest to offsets p: it maximises Σ m p . R r.
 *
 * In the plane its angle is that of the point (Σ m r . p, Σ m r × p). In space its quaternion is the
 * eigenvector with the largest eigenvalue of a symmetric 4 by 4 matrix (Horn 1987, "Closed-form solution of
 * absolute orientation using unit quaternions"). Unlike a polar decomposition, that is a proper rotation
 * even for a flat or inverted shape, and it needs no guess from an earlier step.
 */
import type { Quaternion } from "./quaternion";
import type { Vector } from "./vector";

const MOST_SWEEPS = 16;
const NEGLIGIBLE = 1e-17;

export class RotationFit {
  /** Σ m r pᵀ, row by row. */
  private readonly moments = new Float64Array(9);
  private readonly matrix = new Float64Array(16);
  private readonly eigenvectors = new Float64Array(16);

  clear(): void {
    this.moments.fill(0);
  }

  add(rest: Vector, offset: Vector, mass: number): void {
    offset.addTo(this.moments, 0, mass * rest.x);
    offset.addTo(this.moments, 3, mass * rest.y);
    offset.addTo(this.moments, 6, mass * rest.z);
  }

  /** About z. */
  inPlane(best: Quaternion): Quaternion {
    const { moments } = this;
    const cos = moments[0] + moments[4];
    const sin = moments[1] - moments[3];
    const length = Math.sqrt(cos * cos + sin * sin);
    if (length === 0) return best.set(0, 0, 0, 1);
    // Both forms halve the angle; each loses its digits where the other is used.
    return (cos < 0 ? best.set(0, 0, length - cos, sin) : best.set(0, 0, sin, length + cos)).normalise();
  }

  inSpace(best: Quaternion): Quaternion {
    const { moments: s, matrix: n } = this;
    n[0] = s[0] - s[4] - s[8];
    n[5] = s[4] - s[0] - s[8];
    n[10] = s[8] - s[0] - s[4];
    n[15] = s[0] + s[4] + s[8];
    n[1] = n[4] = s[1] + s[3];
    n[2] = n[8] = s[2] + s[6];
    n[6] = n[9] = s[5] + s[7];
    n[3] = n[12] = s[5] - s[7];
    n[7] = n[13] = s[6] - s[2];
    n[11] = n[14] = s[1] - s[3];
    this.diagonalise();
    let largest = 3;
    for (let i = 0; i < 3; i++) if (n[5 * i] > n[5 * largest]) largest = i;
    return best.read(this.eigenvectors, 4 * largest).normalise();
  }

  /** Jacobi's eigenvalue method. Leaves the eigenvalues on the diagonal, and an eigenvector in each row. */
  private diagonalise(): void {
    const { matrix, eigenvectors } = this;
    let size = 0;
    for (let i = 0; i < 16; i++) {
      eigenvectors[i] = i % 5 === 0 ? 1 : 0;
      size += Math.abs(matrix[i]);
    }
    for (let sweep = 0, turned = true; turned && sweep < MOST_SWEEPS; sweep++) {
      turned = false;
      for (let p = 0; p < 3; p++) {
        for (let q = p + 1; q < 4; q++) {
          if (!(Math.abs(matrix[4 * p + q]) > NEGLIGIBLE * size)) continue;
          this.eliminate(p, q);
          turned = true;
        }
      }
    }
  }

  private eliminate(p: number, q: number): void {
    const { matrix, eigenvectors } = this;
    const cotangent = (matrix[5 * q] - matrix[5 * p]) / (2 * matrix[4 * p + q]);
    const tangent = (cotangent < 0 ? -1 : 1) / (Math.abs(cotangent) + Math.sqrt(cotangent * cotangent + 1));
    const cos = 1 / Math.sqrt(tangent * tangent + 1);
    const sin = tangent * cos;
    for (let k = 0; k < 4; k++) mix(matrix, 4 * k + p, 4 * k + q, cos, sin);
    for (let k = 0; k < 4; k++) {
      mix(matrix, 4 * p + k, 4 * q + k, cos, sin);
      mix(eigenvectors, 4 * p + k, 4 * q + k, cos, sin);
    }
    matrix[4 * p + q] = matrix[4 * q + p] = 0;
  }
}

function mix(values: Float64Array, i: number, j: number, cos: number, sin: number): void {
  const first = values[i];
  values[i] = cos * first - sin * values[j];
  values[j] = sin * first + cos * values[j];
}
