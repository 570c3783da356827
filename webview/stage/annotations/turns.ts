import { interpolateViridis, lab, quantize, range, schemeTableau10 } from "d3";
import { classEnds } from "../../../src/protocol";
import { turnsAhead } from "../../contacts";
import { countText } from "../../numbers";
import type { ColourMap } from "../draw-context";
import type { DrawnRun } from "../drawn-run";
import { between, contains, direction, distance, middleOf, offset, type Point } from "../geometry/plane";
import type { MeasureText } from "../labels/text";
import type { LegendEntry } from "../legend";
import type { Palette } from "../palette";
import type { RunFrame } from "../run-frame";
import { Layer, line, type Shape } from "../shapes";
import type { Annotation } from "./annotation";

const STEPS = 24;
const SIZE = 11;
/** From a number's middle to the top of its badge. */
const HEIGHT = 7.5;
/** Of a large scene, only so many links are looked at for a number or an arrowhead. */
const MOST_TRIED = 400;
const CLASS_COLOURS = [2, 3, 6, 4, 8, 0, 1, 7, 9].map((place) => schemeTableau10[place]);

function rampOf({ dark }: Palette): string[] {
  return quantize((share) => interpolateViridis(dark ? 0.85 - 0.6 * share : 0.8 - 0.8 * share), STEPS);
}

function classesOf({ topology, buffers }: RunFrame): number[] | null {
  return topology.solver.order === "colored" ? classEnds(topology, buffers.order) : null;
}

/** Links by their turn, from light to dark, or by their class. What has no turn is grey. */
export function turnColours(runFrame: RunFrame, palette: Palette): ColourMap["turns"] {
  const { order } = runFrame.buffers;
  const ends = classesOf(runFrame);
  const shades = new Uint8Array(runFrame.topology.constraintCount);
  let group = 0;
  order.forEach((c, turn) => {
    if (ends && turn >= ends[group]) group++;
    shades[c] =
      1 + (ends ? group % CLASS_COLOURS.length : Math.round(((STEPS - 1) * turn) / (order.length - 1 || 1)));
  });
  return { shades, strokes: [palette.neutral, ...(ends ? CLASS_COLOURS : rampOf(palette))] };
}

/** As many links as have room get their turn's number, the first and the last before all, and others the way that the sweep goes on. */
export function turnMarks(run: DrawnRun, measure: MeasureText): Annotation {
  const { context } = run;
  const { runFrame, palette, viewport } = context;
  const { order } = runFrame.buffers;
  const ends = classesOf(runFrame);
  const stride = Math.ceil(order.length / MOST_TRIED);
  const tried = [
    0,
    order.length - 1,
    ...(ends?.slice(0, 10) ?? []),
    ...range(0, order.length, stride),
  ].filter(
    (turn) => turn >= 0 && turn < order.length && runFrame.has({ sort: "constraint", index: order[turn] }),
  );
  const taken: { at: Point; radius: number }[] = [];
  const claim = (at: Point, radius: number, air: number): boolean =>
    contains(viewport.rect, at, -radius) &&
    taken.every((other) => distance(at, other.at) > radius + other.radius + air) &&
    taken.push({ at, radius }) > 0;

  const numbers = tried.flatMap((turn): Shape[] => {
    const [at, text] = [
      middleOf(run.geometryOf(order[turn]).centreLine),
      countText(turnsAhead(runFrame.topology, runFrame.buffers) + turn + 1),
    ];
    const radius = Math.max(HEIGHT, measure(text, SIZE, true) / 2 + 2.5);
    if (!claim(at, radius, context.spacing > 2 * radius + 4 ? 2 : run.batched ? 60 : 22)) return [];
    const { color } = context.errorStyle(order[turn]);
    const pill = [-1, 1].map((side) => offset(at, [1, 0], side * (radius - HEIGHT)));
    const fill = lab(color).l > 58 ? "#000000" : "#ffffff";
    return [
      line(pill, { stroke: palette.background, width: 2 * HEIGHT + 2 }),
      line(pill, { stroke: color, width: 2 * HEIGHT }),
      { type: "text", at: [at[0], at[1] + 4], text, size: SIZE, fill, anchor: "middle", bold: true },
    ];
  });
  const heads = tried.flatMap((turn) => {
    const way = sweepAlong(run, turn);
    const at =
      way &&
      [0.82, 0.5]
        .map((share) => between(...way, share))
        .find((point) => claim(point, 4, run.batched ? 24 : 1));
    return way && at ? chevron(at, direction(...way), palette) : [];
  });
  return {
    glyphs: [
      { layer: Layer.arrow, shapes: heads, data: { role: "sweep" } },
      { layer: Layer.arrow, shapes: numbers, data: { role: "turns", run: String(run.index) } },
    ],
    legend:
      order.length === 0
        ? []
        : [...colourKey(ends, palette), ...(heads.length > 0 ? [sweepKey(palette)] : [])],
  };
}

/** A link from end to end, towards the next in turn or away from the last. Null if it touches neither. */
function sweepAlong(run: DrawnRun, turn: number): [Point, Point] | null {
  const { info, buffers } = run.context.runFrame;
  const [before, own, after] = [-1, 0, 1].map((step) => buffers.order[turn + step]);
  const [a, b, third] = info.endsOf(own);
  const holds = (c: number | undefined, node: number): boolean =>
    c !== undefined && info.endsOf(c).includes(node);
  const forward = holds(after, b) || (!holds(after, a) && holds(before, a));
  if (third !== undefined || !(forward || holds(after, a) || holds(before, b))) return null;
  const [from, to] = (forward ? [a, b] : [b, a]).map((node) => run.context.at(node));
  return [from, to];
}

function chevron(at: Point, along: Point, { foreground, background }: Palette): Shape[] {
  const points = [offset(at, along, -3, 5), offset(at, along, 3), offset(at, along, -3, -5)];
  return [line(points, { stroke: background, width: 4 }), line(points, { stroke: foreground, width: 1.8 })];
}

function sweepKey(palette: Palette): LegendEntry {
  return {
    text: "the sweep",
    width: 8,
    sample: (from, to) => chevron(between(from, to, 0.5), [1, 0], palette),
  };
}

function colourKey(ends: readonly number[] | null, palette: Palette): LegendEntry[] {
  const strip = (text: string, colours: readonly string[], width: number): LegendEntry => ({
    text,
    width,
    sample: (from, to) =>
      colours.map((stroke, place) =>
        line(
          [place, place + 1].map((end) => between(from, to, end / colours.length)),
          { stroke, width: 4 },
        ),
      ),
  });
  if (!ends) return [strip("solved first to last", rampOf(palette), 44)];
  return [
    strip(
      `${countText(ends.length)} ${ends.length === 1 ? "class" : "classes"}`,
      CLASS_COLOURS.slice(0, ends.length),
      12 * Math.min(4, ends.length),
    ),
  ];
}
