import { vectorAt } from "../../../src/math/vec3";
import { CONTACT_STRIDE } from "../../../src/protocol";
import { between, direction, offset, type Point } from "../geometry/plane";
import { Layer, segments, type Figure } from "../shapes";
import type { Sketch } from "../sketch";
import { NO_NOTE, type Note } from "./note";

const MOST_CONTACTS = 600;

/** A tack at each contact that touches or pushes: its head lies in the surface, and its point is the normal. */
export function contactTacks({ subject, lens, palette, weight }: Sketch): Note {
  const { contacts } = subject.moment;
  const count = contacts.length / CONTACT_STRIDE;
  const touching = -1e-4 * subject.facts.spacing;
  const tack = (at: Point, normal: Point, size: number): [Point, Point][] => [
    [offset(at, normal, 0, -size), offset(at, normal, 0, size)],
    [at, offset(at, normal, 1.3 * size)],
  ];
  const strokes: [Point, Point][] = [];
  for (let i = 0; i < count && count <= MOST_CONTACTS; i++) {
    const contact = contacts.subarray(CONTACT_STRIDE * i + 2, CONTACT_STRIDE * (i + 1));
    const [depth, multiplier] = contact.subarray(6);
    if (!(depth >= touching || multiplier > 0)) continue;
    const normal = direction([0, 0], lens.vector(vectorAt(contact, 1)));
    strokes.push(...tack(lens.point(vectorAt(contact, 0)), normal, 1.5 + 3.5 * weight));
  }
  if (strokes.length === 0) return NO_NOTE;

  const draw = (lines: [Point, Point][]): Figure[] => [segments(lines, { stroke: palette.force, width: 2 })];
  return {
    glyphs: [{ layer: Layer.arrow, shapes: draw(strokes), data: { role: "contacts" } }],
    keys: [
      {
        text: "contact",
        width: 10,
        sample: (from, to) => draw(tack(offset(between(from, to, 0.5), [0, 1], 3), [0, -1], 5)),
      },
    ],
  };
}
