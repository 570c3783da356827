import type { Vec3 } from "../../src/math/vec3";
import type { Item } from "../../src/protocol";
import type { Lens } from "./camera";
import { INVALID_SHADE, SHADES, type ErrorScale } from "./error-scale";
import { clamp, type Point } from "./geometry/plane";
import { isSpacious } from "./layout";
import type { Palette } from "./palette";
import type { Subject } from "./subject";

/** How constraints are coloured. */
export interface Colouring {
  readonly scale: Pick<ErrorScale, "shade" | "strokes">;
  /** Takes the place of the errors. */
  readonly values?: ArrayLike<number>;
}

/** How one constraint's error looks. Colour is never alone: width says how much, and hollow says compressed. */
export interface Ink {
  readonly color: string;
  readonly width: number;
  readonly hollow: boolean;
  readonly invalid: boolean;
}

const LARGEST_DOT = 8;

/** One run as seen through a lens: all that a mark needs. */
export class Sketch {
  /** x, y and depth of each node. */
  readonly screen: Float32Array;
  /** The pixels between neighbouring nodes. */
  readonly spacing: number;
  /** The radius of a particle of typical mass. */
  readonly dot: number;
  /** Scales line widths down as a scene gets dense. */
  readonly weight: number;

  constructor(
    readonly subject: Subject,
    readonly lens: Lens,
    readonly palette: Palette,
    readonly colouring: Colouring,
    /** The run's place, where several share a pane and each needs a colour and a symbol. */
    readonly series: number | null = null,
  ) {
    this.screen = lens.projectAll(subject.pose, subject.topology.nodeCount);
    this.spacing = subject.facts.spacing * lens.scale;
    // A mesh needs finer marks than a chain, to leave room between its links.
    const { mesh } = subject.facts;
    const generosity = isSpacious(lens.rect) ? 1.25 : 1;
    this.dot = clamp(
      Math.min((mesh ? 0.13 : 0.19) * this.spacing, 2.2 + 0.06 * this.spacing),
      0.6,
      generosity * LARGEST_DOT,
    );
    this.weight = clamp(Math.sqrt(this.spacing / (mesh ? 70 : 50)), mesh ? 0.22 : 0.72, generosity * 1.15);
  }

  at(node: number): Point {
    return [this.screen[3 * node], this.screen[3 * node + 1]];
  }

  depth(node: number): number {
    return this.screen[3 * node + 2];
  }

  project(points: readonly Vec3[]): Point[] {
    return points.map((point) => this.lens.point(point));
  }

  /** A particle's true radius if it has one; otherwise that of a ball of its mass, within limits. */
  radius(node: number): number {
    const { topology, facts } = this.subject;
    if (topology.radius[node] > 0) return Math.max(topology.radius[node] * this.lens.scale, 1.5);
    if (topology.inverseMass[node] === 0)
      return Math.max(0.8 * this.dot, facts.mesh && this.spacing < 12 ? 1.6 : 2.4);
    const ratio = topology.mass[node] / facts.typicalMass;
    if (ratio === 1) return this.dot;
    // A load must show even on a chain whose own particles are specks.
    return clamp(
      this.dot * Math.cbrt(ratio) + Math.max(0, Math.log10(ratio)),
      0.55 * this.dot,
      11 + this.dot,
    );
  }

  /** What a constraint is coloured by. */
  value(c: number): number {
    return (this.colouring.values ?? this.subject.moment.errors)[c];
  }

  ink(c: number): Ink {
    return this.inkOfShade(this.colouring.scale.shade(this.value(c)));
  }

  inkOfShade(shade: number): Ink {
    return inkOfShade(this.colouring, shade, this.weight);
  }

  isDrawable({ sort, index }: Item): boolean {
    const { nodeCount, constraintCount } = this.subject.topology;
    return index >= 0 && index < (sort === "node" ? nodeCount : constraintCount);
  }
}

export function inkOfShade({ scale }: Colouring, shade: number, weight: number): Ink {
  const invalid = shade === INVALID_SHADE;
  const level = invalid ? 0 : shade / SHADES - 1;
  const width = weight * (2.6 + 3.8 * Math.abs(level));
  return { color: scale.strokes[shade], width, hollow: level < -0.1 && width > 2.4, invalid };
}
