import { vectorAt, cross, magnitude, normalised, perpendicular } from "../../../src/math/vec3";
import type { AnyItem, Move } from "../../../src/protocol";
import { contactAt } from "../../contacts";
import type { DrawContext } from "../draw-context";
import type { DrawnRun } from "../drawn-run";
import { direction, offset, type Point } from "../geometry/plane";
import { arrow, bentArrow } from "../geometry/symbols";
import type { LegendEntry } from "../legend";
import { arcPoints } from "../marks/joint";
import { markOf } from "../marks/registry";
import type { RunBuffers, RunFrame } from "../run-frame";
import { Layer, circle, line, type Path, type Glyph } from "../shapes";
import type { Annotation } from "./annotation";
import { contactPixel } from "./contacts";
import { CONTACT_RADIUS, beneath, glowOf, glowOpacity } from "./emphasis";
import { drawGhost } from "./ghost";
import { factorText, layArrows, type VectorField } from "./vector-field";

/** Where everything just was, and an arrow for each move. `name` says what the step was. */
export function lastStep(run: DrawnRun, factor: number, name: string): Annotation {
  const { context } = run;
  const { palette, runFrame } = context;
  const { pose, deltas } = runFrame.buffers;
  const faint = { stroke: palette.muted, width: 1.1, opacity: palette.highContrast ? 0.8 : 0.5 };
  const ghost = run.batched
    ? []
    : drawGhost(
        run,
        pose.map((value, i) => value - deltas[i]),
        faint,
      );
  const weight = context.spacing < 25 ? 0.8 : 1;
  const arrows = layArrows({ context, vectors: deltas }, factor, "made").flatMap(([from, to]) =>
    arrow(from, to, palette.delta, palette.background, weight),
  );
  return {
    glyphs: [
      { layer: Layer.ghost, shapes: ghost, data: { role: "previous" } },
      { layer: Layer.arrow, shapes: arrows, data: { role: "deltas", factor: String(factor) } },
    ],
    legend: [
      {
        text: `${name} ${factorText(factor)}`,
        sample: (from, to) => arrow(from, to, palette.delta, palette.background),
      },
    ],
  };
}

const FEW_MOVES = 30;

/** Dashed, with an open head: a correction that is accumulated but not yet applied. */
function pendingArrow(from: Point, to: Point, color: string): Path[] {
  const along = direction(from, to);
  const style = { stroke: color, width: 1.5 };
  return [
    line([from, to], { ...style, dash: [2, 4] }),
    line([offset(to, along, -6, 4), to, offset(to, along, -6, -4)], style),
  ];
}

/** Which way a body is about to turn. The angle is in the arithmetic. */
export function turnArrow(context: DrawContext, { node, turn }: Move): Path[] {
  if (!turn || !(magnitude(vectorAt(turn, 0)) > 1e-12)) return [];
  const axis = normalised(vectorAt(turn, 0));
  const x = perpendicular(axis);
  const arc = arcPoints(
    context.runFrame.position(node),
    x,
    cross(axis, x),
    15 / context.viewport.scale,
    0,
    4.4,
  );
  return bentArrow(context.project(arc), context.palette.next, context.palette.background);
}

/** A force moves nothing by itself, and has arrows of its own. */
function movesOf({ topology, buffers: { next } }: RunFrame): readonly Move[] {
  return !next || (next.constraint >= 0 && markOf(topology, next.constraint).force) ? [] : next.moves;
}

/** What the next work will move, and then any corrections that are pending. */
export function nextFields(context: DrawContext): VectorField[] {
  const { runFrame } = context;
  const [moves, { pending }] = [movesOf(runFrame), runFrame.buffers];
  if (moves.length === 0 && !pending) return [];
  const nodes = moves.length <= FEW_MOVES ? moves.map(({ node }) => node) : undefined;
  const vectors = new Float64Array(3 * runFrame.topology.nodeCount);
  for (const { node, delta } of moves) vectors.set(delta, 3 * node);
  return [{ context, nodes, vectors }, ...(pending ? [{ context, vectors: pending }] : [])];
}

/** Its index is -1 if the work is on no one constraint, contact or node. */
export function itemAtWork(buffers: RunBuffers): AnyItem {
  const { constraint = -1, contact = -1, node = -1 } = buffers.next ?? {};
  if (contact >= 0) return { sort: "contact", index: contactAt(buffers, contact).id };
  return node >= 0 ? { sort: "node", index: node } : { sort: "constraint", index: constraint };
}

/** The constraint, node or contact that is next, highlighted, with arrows for its corrections and for Jacobi's pending ones. */
export function nextWork(run: DrawnRun, factor: number | null): Annotation {
  const { context } = run;
  const { runFrame, palette } = context;
  const glyphs: Glyph[] = [];
  const legend: LegendEntry[] = [];

  const item = itemAtWork(runFrame.buffers);
  if (item.sort === "contact") {
    const point = contactPixel(context, item.index);
    const shapes = [
      circle(point, CONTACT_RADIUS, { fill: palette.glow, opacity: glowOpacity(palette) }),
      circle(point, CONTACT_RADIUS, { stroke: palette.next, width: 1.5 }),
    ];
    glyphs.push(beneath(run, item, shapes, { next: runFrame.info.nameOf(item) }));
  } else if (context.isDrawable(item))
    glyphs.push(beneath(run, item, glowOf(run, item, palette.glow), { next: runFrame.info.nameOf(item) }));

  const [coming, accumulated] = nextFields(context);
  if (!coming) return { glyphs, legend };
  const moves = movesOf(runFrame);
  const turns = moves.length <= 2 ? moves.flatMap((move) => turnArrow(context, move)) : [];
  glyphs.push({ layer: Layer.arrow, shapes: turns });
  if (factor === null) return { glyphs, legend };

  const add = (role: string, arrows: [Point, Point][], sample: (from: Point, to: Point) => Path[]): void => {
    if (arrows.length === 0) return;
    glyphs.push({
      layer: Layer.arrow,
      shapes: arrows.flatMap(([from, to]) => sample(from, to)),
      data: { role, factor: String(factor) },
    });
    legend.push({ text: `${role} ${factorText(factor)}`, sample });
  };
  const solid = layArrows(coming, factor, "next");
  add("next", solid, (from, to) =>
    arrow(from, to, palette.next, palette.background, context.spacing < 25 ? 0.85 : 1),
  );
  if (accumulated)
    add("pending", layArrows(accumulated, factor, "pending"), (from, to) =>
      pendingArrow(from, to, palette.foreground),
    );
  return { glyphs, legend };
}
