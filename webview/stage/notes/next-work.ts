import { vectorAt, cross, magnitude, normalised, perpendicular } from "../../../src/math/vec3";
import { CONTACT_STRIDE, type Inspection, type Move } from "../../../src/protocol";
import type { DrawnRun } from "../drawn-run";
import { arrow } from "../geometry/figures";
import { direction, offset, type Point } from "../geometry/plane";
import { arcPoints } from "../marks/joint";
import { markOf } from "../marks/registry";
import { circle, Layer, line, type Figure, type Glyph } from "../shapes";
import type { Sketch } from "../sketch";
import { factorText, layArrows, magnification } from "./arrow-field";
import { beneath, glowOf, glowOpacity } from "./emphasis";
import type { Key, Note } from "./note";

const FEW_MOVES = 30;

/** Dashed, with an open head: a correction that is owed but not made. */
function owedArrow(from: Point, to: Point, color: string): Figure[] {
  const along = direction(from, to);
  const style = { stroke: color, width: 1.5 };
  return [
    line([from, to], { ...style, dash: [2, 4] }),
    line([offset(to, along, -6, 4), to, offset(to, along, -6, -4)], style),
  ];
}

/** Which way a body is about to turn. The angle is in the arithmetic. */
function turnArrow(sketch: Sketch, { node, turn }: Move): Figure[] {
  if (!turn || !(magnitude(vectorAt(turn, 0)) > 1e-12)) return [];
  const axis = normalised(vectorAt(turn, 0));
  const x = perpendicular(axis);
  const arc = sketch.project(
    arcPoints(sketch.subject.position(node), x, cross(axis, x), 15 / sketch.lens.scale, 0, 4.4),
  );
  const { next, background } = sketch.palette;
  const [before, end] = arc.slice(-2);
  const heading = direction(before, end);
  return [
    line(arc, { stroke: next, width: 1.8 }),
    ...arrow(offset(end, heading, -5), offset(end, heading, 6), next, background),
  ];
}

/** The constraint or contact that is next, lit, with arrows for what it will do and for what Jacobi has put by. */
export function nextWork(run: DrawnRun, next: Inspection | null): Note {
  const { sketch } = run;
  const { subject, palette } = sketch;
  const { pending, contacts } = subject.moment;
  const glyphs: Glyph[] = [];
  const keys: Key[] = [];

  const lit = next && { sort: "constraint" as const, index: next.constraint };
  const isConstraint = lit !== null && sketch.isDrawable(lit);
  if (isConstraint)
    glyphs.push(beneath(run, lit, glowOf(run, lit, palette.glow), { next: subject.facts.nameOf(lit) }));
  if (next && next.contact >= 0) {
    const point = sketch.lens.point(vectorAt(contacts.subarray(CONTACT_STRIDE * next.contact + 2), 0));
    const shapes = [
      circle(point, 10, { fill: palette.glow, opacity: glowOpacity(palette) }),
      circle(point, 10, { stroke: palette.next, width: 1.5 }),
    ];
    glyphs.push({ layer: Layer.arrow, shapes, data: { next: next.title } });
  }

  // A force moves nothing by itself, and has arrows of its own.
  const moves = !next || (isConstraint && markOf(subject.topology, next.constraint).force) ? [] : next.moves;
  if (moves.length === 0 && !pending) return { glyphs, keys };
  const nodes = moves.length <= FEW_MOVES ? moves.map(({ node }) => node) : undefined;
  const coming = { sketch, nodes, vectors: new Float64Array(3 * subject.topology.nodeCount) };
  for (const { node, delta } of moves) coming.vectors.set(delta, 3 * node);
  const owed = pending && { sketch, vectors: pending };
  const factor = magnification(owed ? [coming, owed] : [coming]);
  const turns = moves.length <= 2 ? moves.flatMap((move) => turnArrow(sketch, move)) : [];
  glyphs.push({ layer: Layer.arrow, shapes: turns });
  if (factor === null) return { glyphs, keys };

  const add = (
    role: string,
    arrows: [Point, Point][],
    sample: (from: Point, to: Point) => Figure[],
  ): void => {
    if (arrows.length === 0) return;
    glyphs.push({
      layer: Layer.arrow,
      shapes: arrows.flatMap(([from, to]) => sample(from, to)),
      data: { role, factor: String(factor) },
    });
    keys.push({ text: `${role} ${factorText(factor)}`, sample });
  };
  const solid = layArrows(coming, factor, "next");
  add("next", solid, (from, to) =>
    arrow(from, to, palette.next, palette.background, sketch.spacing < 25 ? 0.85 : 1),
  );
  if (owed)
    add("pending", layArrows(owed, factor, "pending"), (from, to) => owedArrow(from, to, palette.foreground));
  return { glyphs, keys };
}
