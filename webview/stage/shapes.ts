import type { Item } from "../../src/protocol";
import type { Point, Rect } from "./geometry/plane";

// Plain geometry in screen pixels. Marks make it; the files in draw/ turn it into SVG or canvas.

export interface Style {
  readonly fill?: string;
  readonly stroke?: string;
  readonly width?: number;
  readonly dash?: readonly number[];
  readonly opacity?: number;
  /** Takes the place of `opacity` for the fill. */
  readonly fillOpacity?: number;
}

/** A stretch of a text that has a look of its own. */
export interface Span {
  readonly text: string;
  readonly fill?: string;
  readonly bold?: boolean;
  readonly italic?: boolean;
  /** A subscript. */
  readonly low?: boolean;
}

/** A subscript's size and its drop, as shares of the text's size. */
export const SUBSCRIPT = { size: 0.8, drop: 0.22 };

export interface Text {
  readonly type: "text";
  /** On the baseline. */
  readonly at: Point;
  readonly text: string;
  readonly size: number;
  readonly fill: string;
  readonly anchor?: "start" | "middle" | "end";
  readonly bold?: boolean;
  /** An outline in this colour keeps it legible over lines. */
  readonly halo?: string;
  /** The same text, in parts. */
  readonly spans?: readonly Span[];
}

export type Path = Style &
  (
    | { readonly type: "line" | "polygon"; readonly points: readonly Point[] }
    | { readonly type: "circle"; readonly at: Point; readonly radius: number }
    /** Many strokes of one style: x1, y1, x2, y2 for each. */
    | { readonly type: "segments"; readonly coordinates: ArrayLike<number> }
    /** Many circles of one style: x, y for each. */
    | { readonly type: "discs"; readonly coordinates: ArrayLike<number>; readonly radius: number }
  );

export type Shape = Path | Text;

/** From back to front. Within a layer, glyphs are sorted by depth. */
export const Layer = {
  backdrop: 0,
  ghost: 1,
  batch: 2,
  area: 3,
  glow: 4,
  solid: 5,
  joint: 6,
  arrow: 7,
  label: 8,
} as const;
export type Layer = (typeof Layer)[keyof typeof Layer];

/** The shapes of one thing. */
export interface Glyph {
  readonly layer: Layer;
  /** Larger is nearer. */
  readonly depth?: number;
  readonly shapes: readonly Shape[];
  /** The node or constraint that it is. Annotations have none. */
  readonly item?: Item;
  /** Becomes `data-*` attributes in SVG. */
  readonly data?: Readonly<Record<string, string>>;
}

/** Glyphs in drawing order, cut off at a rectangle. */
export interface Pane {
  readonly rect: Rect;
  readonly glyphs: readonly Glyph[];
}

export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly background: string;
  readonly font: string;
  readonly panes: readonly Pane[];
}

export const HALO_WIDTH = 3.5;

export function line(points: readonly Point[], style: Style): Path {
  return { type: "line", points, ...style };
}

export function polygon(points: readonly Point[], style: Style): Path {
  return { type: "polygon", points, ...style };
}

export function circle(at: Point, radius: number, style: Style): Path {
  return { type: "circle", at, radius, ...style };
}

export function segments(pairs: readonly (readonly [Point, Point])[], style: Style): Path {
  return { type: "segments", coordinates: pairs.flat(2), ...style };
}

export function rectangle({ x, y, width, height }: Rect, style: Style): Path {
  const [right, bottom] = [x + width, y + height];
  return polygon(
    [
      [x, y],
      [right, y],
      [right, bottom],
      [x, bottom],
    ],
    style,
  );
}

/** What a canvas context and a d3 path have in common. */
export type Pen = Pick<CanvasPath, "moveTo" | "lineTo" | "closePath" | "arc">;

/** Draws a path's outline. Parts of a batch that are not numbers are left out. */
export function tracePath(path: Path, pen: Pen): void {
  const disc = (x: number, y: number, radius: number): void => {
    pen.moveTo(x + radius, y);
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  };
  if (path.type === "circle") return disc(...path.at, path.radius);
  if ("points" in path) {
    path.points.forEach(([x, y], i) => (i === 0 ? pen.moveTo(x, y) : pen.lineTo(x, y)));
    // A canvas drops a line of no length, caps and all.
    const [[x, y], second] = path.points;
    if (path.points.length === 2 && second[0] === x && second[1] === y) pen.lineTo(x + 0.01, y);
    if (path.type === "polygon") pen.closePath();
    return;
  }
  const values = path.coordinates;
  for (let i = 0; i < values.length; i += path.type === "discs" ? 2 : 4) {
    if (!Number.isFinite(values[i] + values[i + 1])) continue;
    if (path.type === "discs") {
      disc(values[i], values[i + 1], path.radius);
    } else if (Number.isFinite(values[i + 2] + values[i + 3])) {
      pen.moveTo(values[i], values[i + 1]);
      pen.lineTo(values[i + 2], values[i + 3]);
    }
  }
}
