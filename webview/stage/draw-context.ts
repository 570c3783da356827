import type { Vec3 } from "../../src/math/vec3";
import type { AnyItem } from "../../src/protocol";
import type { Viewport } from "./camera";
import { INVALID_SHADE, SHADES, type ErrorScale } from "./colour-scales";
import { clamp, type Point } from "./geometry/plane";
import { isSpacious } from "./layout";
import type { Palette } from "./palette";
import type { RunFrame } from "./run-frame";

/** How constraints are coloured. */
export interface ColourMap {
  readonly scale: Pick<ErrorScale, "shade" | "strokes">;
  /** Takes the place of the errors. */
  readonly values?: ArrayLike<number>;
  /** Takes the place of both: for each constraint, its place in `strokes`. */
  readonly turns?: { readonly shades: Uint8Array; readonly strokes: readonly string[] };
}

/** How one constraint's error looks. Colour is never alone: width says how much, and hollow says compressed. */
export interface ErrorStyle {
  readonly color: string;
  readonly width: number;
  readonly hollow: boolean;
  readonly invalid: boolean;
}

const LARGEST_DOT = 8;

/** One run in screen space: all that a mark needs. */
export class DrawContext {
  /** x, y and depth of each node. */
  readonly screen: Float32Array;
  /** The pixels between neighbouring nodes. */
  readonly spacing: number;
  /** The radius of a particle of typical mass. */
  readonly dotRadius: number;
  /** Scales line widths down as a scene gets dense. */
  readonly lineScale: number;

  constructor(
    readonly runFrame: RunFrame,
    readonly viewport: Viewport,
    readonly palette: Palette,
    readonly colourMap: ColourMap,
    /** The run's index, where several share a pane and each needs a colour and a symbol. */
    readonly series: number | null = null,
  ) {
    this.screen = viewport.projectAll(runFrame.pose, runFrame.topology.nodeCount);
    this.spacing = runFrame.info.spacing * viewport.scale;
    // A mesh needs finer marks than a chain, to leave room between its links.
    const { mesh } = runFrame.info;
    const generosity = isSpacious(viewport.rect) ? 1.25 : 1;
    this.dotRadius = clamp(
      Math.min((mesh ? 0.13 : 0.19) * this.spacing, 2.2 + 0.06 * this.spacing),
      0.6,
      generosity * LARGEST_DOT,
    );
    this.lineScale = clamp(Math.sqrt(this.spacing / (mesh ? 70 : 50)), mesh ? 0.22 : 0.72, generosity * 1.15);
  }

  at(node: number): Point {
    return [this.screen[3 * node], this.screen[3 * node + 1]];
  }

  depth(node: number): number {
    return this.screen[3 * node + 2];
  }

  project(points: readonly Vec3[]): Point[] {
    return points.map((point) => this.viewport.point(point));
  }

  /** A particle's true radius if it has one; otherwise that of a ball of its mass, within limits. */
  radius(node: number): number {
    const { topology, info } = this.runFrame;
    if (topology.radius[node] > 0) return Math.max(topology.radius[node] * this.viewport.scale, 1.5);
    if (topology.inverseMass[node] === 0)
      return Math.max(0.8 * this.dotRadius, info.mesh && this.spacing < 12 ? 1.6 : 2.4);
    const ratio = topology.mass[node] / info.typicalMass;
    if (ratio === 1) return this.dotRadius;
    // A load must show even on a chain whose own particles are specks.
    return clamp(
      this.dotRadius * Math.cbrt(ratio) + Math.max(0, Math.log10(ratio)),
      0.55 * this.dotRadius,
      11 + this.dotRadius,
    );
  }

  /** What a constraint is coloured by. */
  value(c: number): number {
    return (this.colourMap.values ?? this.runFrame.buffers.errors)[c];
  }

  errorStyle(c: number): ErrorStyle {
    return this.styleOfShade(this.shade(c));
  }

  shade(c: number): number {
    const { turns, scale } = this.colourMap;
    return turns ? turns.shades[c] : scale.shade(this.value(c));
  }

  styleOfShade(shade: number): ErrorStyle {
    return styleOfShade(this.colourMap, shade, this.lineScale);
  }

  isDrawable({ sort, index }: AnyItem): boolean {
    if (sort === "contact") return this.runFrame.has({ sort, index });
    const { nodeCount, constraintCount } = this.runFrame.topology;
    return (
      index >= 0 &&
      index < (sort === "node" ? nodeCount : constraintCount) &&
      this.runFrame.has({ sort, index })
    );
  }
}

export function styleOfShade({ scale, turns }: ColourMap, shade: number, lineScale: number): ErrorStyle {
  if (turns) return { color: turns.strokes[shade], width: 4.5 * lineScale, hollow: false, invalid: false };
  const invalid = shade === INVALID_SHADE;
  const level = invalid ? 0 : shade / SHADES - 1;
  const width = lineScale * (2.6 + 3.8 * Math.abs(level));
  return { color: scale.strokes[shade], width, hollow: level < -0.1 && width > 2.4, invalid };
}
