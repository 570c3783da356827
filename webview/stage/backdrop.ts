import { range } from "d3";
import { dot, type Vec3 } from "../../src/math/vec3";
import type { DrawContext } from "./draw-context";
import { direction, distance, offset, type Point, type Rect } from "./geometry/plane";
import { gridStep } from "./legend";
import { drawGround, isEdgeOn } from "./marks/ground";
import { Layer, line, segments, type Path, type Glyph, type Shape } from "./shapes";

const AXES: readonly [string, Vec3][] = [
  ["x", [1, 0, 0]],
  ["y", [0, 1, 0]],
  ["z", [0, 0, 1]],
];
const TRIAD = 17;

/** Graph paper, when the camera looks along an axis. It shows the motion of a scene that the camera follows. */
function graphPaper({ viewport, palette }: DrawContext): Path[] {
  const { rect, basis, scale } = viewport;
  if (
    !AXES.some(([, axis]) => Math.abs(dot(axis, basis[2])) === 1) ||
    !AXES.some(([, axis]) => Math.abs(dot(axis, basis[0])) === 1)
  )
    return [];
  const step = gridStep(scale);
  const pitch = step * scale;
  const lines = (start: number, length: number, centre: number): number[] => {
    const through = start + length / 2 - (centre % step) * scale;
    return range(through - Math.floor((through - start) / pitch) * pitch, start + length, pitch).map(
      (at) => Math.floor(at) + 0.5,
    );
  };
  const { centre } = viewport.camera;
  const strokes = [
    ...lines(rect.x, rect.width, dot(centre, basis[0])).map((x): [Point, Point] => [
      [x, rect.y],
      [x, rect.y + rect.height],
    ]),
    ...lines(rect.y, rect.height, -dot(centre, basis[1])).map((y): [Point, Point] => [
      [rect.x, y],
      [rect.x + rect.width, y],
    ]),
  ];
  return [
    segments(strokes, { stroke: palette.foreground, width: 1, opacity: palette.highContrast ? 0.12 : 0.05 }),
  ];
}

/** The corner of a pane that the axes take. */
export function triadBox({ x, y, height }: Rect): Rect {
  return { x, y: y + height - 62, width: 62, height: 62 };
}

/** Which way the world's axes point. */
function triad({ viewport, palette }: DrawContext): Shape[] {
  const box = triadBox(viewport.rect);
  const origin: Point = [box.x + box.width / 2, box.y + box.height / 2 + 2];
  return AXES.flatMap(([text, axis]): Shape[] => {
    const vector = viewport.vector(axis);
    const length = (TRIAD * distance([0, 0], vector)) / viewport.scale;
    if (length < 3) return [];
    const along = direction([0, 0], vector);
    const [x, y] = offset(origin, along, length + 7);
    return [
      line([origin, offset(origin, along, length)], { stroke: palette.muted, width: 1.2 }),
      { type: "text", at: [x, y + 3], text, size: 11, fill: palette.muted, anchor: "middle" },
    ];
  });
}

export function drawBackdrop(context: DrawContext): Glyph[] {
  const ground = drawGround(context);
  const solid = context.runFrame.topology.dimension === 3;
  const groundGrid = ground.length > 0 && Math.abs(context.viewport.basis[2][1]) === 1;
  return [
    // A second grid, behind the ground's or a cloth's own, would only confuse.
    { layer: Layer.backdrop, shapes: groundGrid || context.runFrame.info.mesh ? [] : graphPaper(context) },
    // Labels keep clear of the ground's line, but not of its grid.
    {
      layer: isEdgeOn(context.viewport) ? Layer.area : Layer.backdrop,
      depth: -Infinity,
      shapes: ground,
      data: { role: "ground" },
    },
    { layer: Layer.label, shapes: solid ? triad(context) : [] },
  ];
}
