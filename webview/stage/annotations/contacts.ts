import { contactAt, contactCount, contactState, contactWithId, type Contact } from "../../contacts";
import type { DrawContext } from "../draw-context";
import { between, direction, offset, type Point } from "../geometry/plane";
import { Layer, segments, type Path } from "../shapes";
import { NO_ANNOTATION, type Annotation } from "./annotation";

const MOST_CONTACTS = 600;
/** Tacks keep this many pixels apart, or they would run together along a fine rope. */
const AIR = 7;

/** A ⊥, as the two ends of its base, and those of its stem. */
type Tack = [[Point, Point], [Point, Point]];

function tack(at: Point, normal: Point, size: number): Tack {
  return [
    [offset(at, normal, 0, -size), offset(at, normal, 0, size)],
    [at, offset(at, normal, 1.6 * size)],
  ];
}

/** Its base lies in the surface, and its stem is the normal. */
function tackOf({ viewport, lineScale }: DrawContext, { point, normal }: Contact): Tack {
  return tack(viewport.point(point), direction([0, 0], viewport.vector(normal)), 1.5 + 3.5 * lineScale);
}

/** Where a contact that is on show lies on the screen. */
export function contactPixel({ runFrame, viewport }: DrawContext, id: number): Point {
  const contact = contactWithId(runFrame.buffers, id);
  return contact ? viewport.point(contact.point) : [NaN, NaN];
}

/** Of the contacts that touch or push, those that have room for a mark: first those that push hardest. */
export function markedContacts(context: DrawContext): { id: number; pushes: boolean; tack: Tack }[] {
  const { buffers, topology } = context.runFrame;
  const count = contactCount(buffers);
  const taken = new Set<number>();
  return Array.from({ length: count > MOST_CONTACTS ? 0 : count }, (_, place) => contactAt(buffers, place))
    .filter((contact) => contactState(contact, topology) !== "apart")
    .sort((a, b) => b.lambda - a.lambda)
    .map((contact) => ({ id: contact.id, pushes: contact.lambda > 0, tack: tackOf(context, contact) }))
    .filter(({ tack: [, [[x, y]]] }) => {
      const cell = Math.round(x / AIR) + 1e6 * Math.round(y / AIR);
      return !taken.has(cell) && taken.add(cell);
    });
}

/** One that only touches is thin. */
export function contactMarks(context: DrawContext): Annotation {
  const marked = markedContacts(context);
  if (marked.length === 0) return NO_ANNOTATION;
  const { force, background } = context.palette;
  const draw = (tacks: Tack[], width: number): Path[] => [
    segments(tacks.flat(), { stroke: background, width: width + 2, opacity: 0.7 }),
    segments(tacks.flat(), { stroke: force, width }),
  ];
  const shapes = [false, true].flatMap((pushes) =>
    draw(
      marked.filter((one) => one.pushes === pushes).map((one) => one.tack),
      pushes ? 2.2 : 1,
    ),
  );
  return {
    glyphs: [{ layer: Layer.arrow, shapes, data: { role: "contacts" } }],
    legend: [
      {
        text: "contact",
        width: 10,
        sample: (from, to) => draw([tack(offset(between(from, to, 0.5), [0, 1], 4), [0, -1], 5)], 2.2),
      },
    ],
  };
}
