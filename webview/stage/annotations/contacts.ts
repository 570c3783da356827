import type { Vec3 } from "../../../src/math/vec3";
import { CONTACT_STRIDE } from "../../../src/protocol";
import type { DrawContext } from "../draw-context";
import { between, direction, offset, type Point } from "../geometry/plane";
import { Layer, segments, type Path } from "../shapes";
import { NO_ANNOTATION, type Annotation } from "./annotation";

const MOST_CONTACTS = 600;

interface Contact {
  readonly point: Vec3;
  readonly normal: Vec3;
  readonly depth: number;
  readonly multiplier: number;
}

export function contactAt(contacts: Float64Array, index: number): Contact {
  const [, , x, y, z, nx, ny, nz, depth, multiplier] = contacts.subarray(CONTACT_STRIDE * index);
  return { point: [x, y, z], normal: [nx, ny, nz], depth, multiplier };
}

/** A ⊥ at each contact that touches or pushes: its base lies in the surface, and its stem is the normal. */
export function contactMarks({ runFrame, viewport, palette, lineScale }: DrawContext): Annotation {
  const { contacts } = runFrame.buffers;
  const count = contacts.length / CONTACT_STRIDE;
  const touching = -1e-4 * runFrame.info.spacing;
  const symbol = (at: Point, normal: Point, size: number): [Point, Point][] => [
    [offset(at, normal, 0, -size), offset(at, normal, 0, size)],
    [at, offset(at, normal, 1.3 * size)],
  ];
  const strokes: [Point, Point][] = [];
  for (let i = 0; i < count && count <= MOST_CONTACTS; i++) {
    const { point, normal, depth, multiplier } = contactAt(contacts, i);
    if (!(depth >= touching || multiplier > 0)) continue;
    const along = direction([0, 0], viewport.vector(normal));
    strokes.push(...symbol(viewport.point(point), along, 1.5 + 3.5 * lineScale));
  }
  if (strokes.length === 0) return NO_ANNOTATION;

  const draw = (lines: [Point, Point][]): Path[] => [segments(lines, { stroke: palette.force, width: 2 })];
  return {
    glyphs: [{ layer: Layer.arrow, shapes: draw(strokes), data: { role: "contacts" } }],
    legend: [
      {
        text: "contact",
        width: 10,
        sample: (from, to) => draw(symbol(offset(between(from, to, 0.5), [0, 1], 3), [0, -1], 5)),
      },
    ],
  };
}
