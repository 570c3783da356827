/**
 * The size of what an outline or a surface encloses, and its gradient. With positions taken from the first
 * member, which keeps the digits of a small shape far from the origin:
 *
 *   area = ½ Σ normal . (p × next)          ∇ = ½ (next - previous) × normal
 *   volume = ± ⅙ Σ a . (b × c)              ∇ at a = ± ⅙ b × c, summed over its triangles
 *
 * p is a corner of an outline, between `previous` and `next`, and a, b and c are those of a triangle.
 * `normal` is an outline's unit normal at the start. For a surface its z is the sign, so that either winding
 * gives a positive size.
 */
import { Vector } from "../math/vector";

const origin = new Vector();
const normal = new Vector();
const a = new Vector();
const b = new Vector();
const c = new Vector();
const product = new Vector();

export class Enclosure {
  size = 0;
  /** 3 numbers for each member. It grows to fit the largest shape, once. */
  gradients = new Float64Array(0);

  /**
   * The members are `nodes[first]` up to `nodes[end]`. `shape[at]` up to `shape[shapeEnd]` holds the normal,
   * then for a surface the triangles' corners, as places among the members.
   */
  measure(
    pose: Float64Array,
    nodes: ArrayLike<number>,
    first: number,
    end: number,
    shape: ArrayLike<number>,
    at: number,
    shapeEnd: number,
  ): void {
    const count = end - first;
    if (this.gradients.length < 3 * count) this.gradients = new Float64Array(3 * count);
    const gradients = this.gradients.fill(0, 0, 3 * count);
    origin.read(pose, 3 * nodes[first]);
    normal.read(shape, at);
    let sum = 0;

    if (shapeEnd === at + 3) {
      for (let member = 0; member < count; member++) {
        a.read(pose, 3 * nodes[first + ((member + count - 1) % count)]).subtract(origin);
        b.read(pose, 3 * nodes[first + member]).subtract(origin);
        c.read(pose, 3 * nodes[first + ((member + 1) % count)]).subtract(origin);
        sum += b.cross(c).dot(normal);
        c.subtract(a)
          .cross(normal)
          .addTo(gradients, 3 * member, 1 / 2);
      }
      this.size = sum / 2;
      return;
    }

    for (let corner = at + 3; corner < shapeEnd; corner += 3) {
      a.read(pose, 3 * nodes[first + shape[corner]]).subtract(origin);
      b.read(pose, 3 * nodes[first + shape[corner + 1]]).subtract(origin);
      c.read(pose, 3 * nodes[first + shape[corner + 2]]).subtract(origin);
      sum += product.copy(b).cross(c).dot(a);
      product.addTo(gradients, 3 * shape[corner], normal.z / 6);
      c.cross(a).addTo(gradients, 3 * shape[corner + 1], normal.z / 6);
      a.cross(b).addTo(gradients, 3 * shape[corner + 2], normal.z / 6);
    }
    this.size = (normal.z * sum) / 6;
  }

  /** The `shape` that `measure` takes, oriented so that the size is positive in this pose. Leaves `size` set. */
  orient(pose: Float64Array, nodes: readonly number[], triangles: readonly number[]): number[] {
    const sizeWith = (shape: number[]): number => {
      this.measure(pose, nodes, 0, nodes.length, shape, 0, shape.length);
      return this.size;
    };
    const unit = new Vector().set(0, 0, sizeWith([0, 0, 1, ...triangles]));
    if (triangles.length === 0) unit.set(sizeWith([1, 0, 0]), sizeWith([0, 1, 0]), unit.z);
    if (unit.length() === 0) unit.z = 1;
    const shape = [...unit.normalise().toVec3(), ...triangles];
    sizeWith(shape);
    return shape;
  }
}

/** In a closed, evenly wound surface each edge is run as often one way as the other. Gives the corners of one that is not. */
export function openEdge(corners: readonly number[]): [from: number, to: number] | null {
  const following = (corner: number): number => corner - (corner % 3) + ((corner + 1) % 3);
  const edge = (from: number, to: number): number => corners[from] * corners.length + corners[to];
  const runs = new Map<number, number>();
  corners.forEach((_, from) =>
    runs.set(edge(from, following(from)), (runs.get(edge(from, following(from))) ?? 0) + 1),
  );
  const open = corners.findIndex(
    (_, from) => (runs.get(edge(from, following(from))) ?? 0) > (runs.get(edge(following(from), from)) ?? 0),
  );
  return open < 0 ? null : [open, following(open)];
}
