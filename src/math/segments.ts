import { Vector } from "./vector";

const [u, v, w] = [new Vector(), new Vector(), new Vector()];

/** Two lines whose angle has a squared sine under this are parallel. */
const PARALLEL = 1e-10;

const onSegment = (share: number): number => Math.min(Math.max(share, 0), 1);

/** Where two segments come nearest, as a share of the way along each. Either may be a point. */
export class Nearest {
  s = 0;
  t = 0;

  /** The least of |w + s u - t v|: where that has no slope, and then each clamped in turn with the other fitted to it. */
  find(fromA: Vector, toA: Vector, fromB: Vector, toB: Vector): this {
    u.copy(toA).subtract(fromA);
    v.copy(toB).subtract(fromB);
    w.copy(fromA).subtract(fromB);
    const uu = u.dot(u);
    const uv = u.dot(v);
    const vv = v.dot(v);
    const determinant = uu * vv - uv * uv;
    const s = determinant > PARALLEL * uu * vv ? onSegment((uv * v.dot(w) - vv * u.dot(w)) / determinant) : 0;
    this.t = vv > 0 ? onSegment((v.dot(w) + s * uv) / vv) : 0;
    this.s = uu > 0 ? onSegment((this.t * uv - u.dot(w)) / uu) : 0;
    return this;
  }
}
