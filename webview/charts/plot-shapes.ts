import { bisectRight, max, range } from "d3";
import { numberText } from "../numbers";
import type { Point, Rect } from "../stage/geometry/plane";
import { runSymbol } from "../stage/marks/particle";
import { line, type Path, type Style } from "../stage/shapes";
import {
  axisLabels,
  bounds,
  layAxis,
  linePieces,
  type Axis,
  type Box,
  type ChartLabel,
  type Lettering,
} from "./axes";
import { DASHES, dataOf, type LinePlot, type Look, type Series } from "./line-plot";

// The geometry of a line chart. It needs no page, so the view and the command line draw the same.

/** Samples this many pixels apart each get a dot. */
const DOT_SPACING = 9;
/** Each run's symbols are about so far apart, and staggered, so that they show even where lines coincide. */
const SYMBOL_SPACING = 110;
const LINE_WIDTH = 1.6;
const FAINT = 0.3;

export interface LaidPlot {
  readonly box: Box;
  readonly x: Axis;
  readonly y: Axis;
  readonly shapes: readonly Path[];
  /** Where each rule is. */
  readonly rules: readonly number[];
  readonly notes: readonly ChartLabel[];
}

/** `room.left` is where the y axis' labels may begin. */
export function layPlot(plot: LinePlot, room: Box, lettering: Lettering): LaidPlot {
  const { size, widthOf } = lettering;
  const data = dataOf(plot);
  const y = layAxis(
    plot.y,
    heightsToReach(plot),
    [room.bottom, room.top],
    Math.max(2 * size, (room.bottom - room.top) / 9),
  );
  const labelWidth = max([{ text: "0000" }, ...y.ticks], ({ text }) => widthOf(text)) ?? 0;
  const box = { ...room, left: room.left + 8 + labelWidth };
  const x = layAcross(plot, box, lettering);
  if (plot.empty) {
    const [across, down] = [(room.left + room.right) / 2, (box.top + box.bottom) / 2];
    const notes = [{ x: across, y: down, anchor: "middle", text: plot.empty } as const];
    return { box, x: { ...x, ticks: [] }, y: { ...y, ticks: [] }, shapes: [], rules: [], notes };
  }
  const axes = { box, x, y };
  // A run's line is drawn over the one before, whose dashes have smaller gaps. Other series lead with the chief one.
  const backToFront = data.some(({ run }) => run !== undefined) ? plot.series : plot.series.toReversed();
  const shapes = [
    ...backToFront.flatMap((series, place) => strokesOf(series, backToFront.slice(place + 1), axes)),
    ...backToFront.flatMap((series) => dotsOf(series, data, axes)),
  ];
  const rules = (plot.rules ?? []).filter((rule) => x.place(rule.x) <= box.right + 1);
  const notes = notesOf({ ...plot, rules }, axes, lettering);
  return { ...axes, shapes, rules: rules.map((rule) => x.place(rule.x)), notes };
}

/** The axis' name hides the numbers near its end. Where that leaves only one, the ticks are set closer. */
function layAcross(plot: LinePlot, box: Box, lettering: Lettering): Axis {
  const columns = dataOf(plot).map(({ x }) => x);
  const axes = [5.2, 3, 1.5].map((ems) =>
    layAxis(plot.x, columns, [box.left, box.right], ems * lettering.size),
  );
  const isReadable = ({ ticks }: Axis): boolean =>
    axisLabels(box, ticks, [], plot.x.label ?? "", lettering).filter(({ anchor }) => anchor === "middle")
      .length > 1;
  return axes.find(isReadable) ?? axes[0];
}

/** Where a plot's shapes are cut off: a dot on the edge of its box stays whole. */
export function clipOf({ left, right, top, bottom }: Box): Rect {
  return { x: left - 5, y: top - 5, width: right - left + 10, height: bottom - top + 10 };
}

type Axes = Pick<LaidPlot, "box" | "x" | "y">;

/** A wild series counts only where it is near the others, unless they are one level line that cannot be flattened. */
function heightsToReach(plot: LinePlot): ArrayLike<number>[] {
  const data = dataOf(plot);
  const calm = data.filter(({ wild }) => !wild).map(({ y }) => y);
  const [low, high] = bounds(calm);
  if (calm.length === data.length || !(low < high)) return data.map(({ y }) => y);
  const reach = (high - low) / 4;
  const [least, most] = plot.y.scale === "log" ? [0, 100 * high] : [low - reach, high + reach];
  const leashed = data
    .filter(({ wild }) => wild)
    .map(({ y }) => Array.from(y, (value) => Math.max(least, Math.min(most, value))));
  return [...calm, ...leashed];
}

/** In pixels. It is NaN beyond the samples. */
function heightAt({ x: xs, y: ys }: Series, at: number, { y }: Axes): number {
  const i = bisectRight(xs, at) - 1;
  if (xs[i] === at) return y.place(ys[i]);
  const share = (at - xs[i]) / (xs[i + 1] - xs[i]);
  return (1 - share) * y.place(ys[i]) + share * y.place(ys[i + 1]);
}

/** Whether, for most of the way, the eye could not tell one line from another. */
function liesOn(series: Series, other: Series, axes: Axes): boolean {
  const [first, last] = [series.x[0], series.x[series.x.length - 1]];
  const probes = range(1, 17).map((step) => first + ((last - first) * step) / 17);
  const near = probes.filter((at) => Math.abs(heightAt(series, at, axes) - heightAt(other, at, axes)) < 1.5);
  return near.length > probes.length / 2;
}

function strokesOf(series: Series, later: readonly Series[], axes: Axes): Path[] {
  const { top, bottom } = axes.box;
  // Once it is far outside, a wild line would only come back to scribble over the others.
  const isGone = (y: number): boolean =>
    Math.abs(axes.y.place(y) - (top + bottom) / 2) > 1.5 * (bottom - top);
  const end = (series.wild && Array.from(series.y).findIndex(isGone) + 1) || series.x.length;
  const [xs, ys] = [series.x, series.y].map((values) => Float64Array.from(values).subarray(0, end));
  const reached = series.now === undefined || series.foretold ? xs.length : bisectRight(xs, series.now);
  // A line that others cover is wider by a rim for each.
  const covers = series.line === "guide" ? 0 : later.filter((other) => liesOn(series, other, axes)).length;
  const style = { ...strokeOf(series), width: LINE_WIDTH * (1 + 1.25 * covers) };
  const piece = (from: number, to: number, opacity: number): Path[] =>
    linePieces(xs.subarray(from, to), ys.subarray(from, to), axes.x, axes.y).map((points) =>
      line(points, { ...style, opacity: covers > 0 ? 0.65 * opacity : opacity }),
    );
  return [...piece(Math.max(0, reached - 1), xs.length, FAINT), ...piece(0, reached, 1)];
}

function strokeOf({ color, line: kind = "solid" }: Look): Style {
  return { stroke: color, width: LINE_WIDTH, dash: DASHES[kind] };
}

function dotsOf(series: Series, data: readonly Series[], axes: Axes): Path[] {
  const { x: xs, now = Infinity, color, run } = series;
  if (series.line === "guide" || xs.length === 0) return [];
  const { box, x } = axes;
  const lengthOf = (each: Series): number => x.place(each.x[each.x.length - 1]) - x.place(each.x[0]) || 0;
  const dot = (at: number, radius: number): Path[] => {
    const point: Point = [x.place(at), heightAt(series, at, axes)];
    const inside = point[0] <= box.right + 1 && point[1] >= box.top - 1 && point[1] <= box.bottom + 1;
    return inside
      ? [runSymbol(run ?? null, point, radius, { fill: color, opacity: at > now ? FAINT : 1 })]
      : [];
  };
  const current = series.now === undefined ? [] : dot(Math.min(now, xs[xs.length - 1]), 3.5);
  if (run === undefined) {
    const sparse = data.every((each) => lengthOf(each) >= DOT_SPACING * (each.x.length - 1));
    return [...(sparse ? Array.from(xs).flatMap((at) => dot(at, 2)) : []), ...current];
  }
  const spacing = Math.min(SYMBOL_SPACING, lengthOf(series));
  const first = (spacing * (data.indexOf(series) + 0.5)) / data.length;
  const places = spacing < 7 * data.length ? [] : range(first, lengthOf(series) - 4, spacing);
  return [...places.flatMap((place) => dot(x.valueAt(x.place(xs[0]) + place), 3)), ...current];
}

/** A short piece of a series' line, for a legend. */
export function swatchShapes(look: Look, [x, y]: Point, width: number): Path[] {
  const ends: Point[] = [
    [x + 1, y],
    [x + width - 1, y],
  ];
  const symbol =
    look.run === undefined ? [] : [runSymbol(look.run, [x + width / 2, y], 3, { fill: look.color })];
  return [line(ends, strokeOf(look)), ...symbol];
}

/** Each stands beside its x, in the first row from its own edge where it covers no other. */
function notesOf(plot: LinePlot, { box, x, y }: Axes, { size, widthOf }: Lettering): ChartLabel[] {
  const taken: { left: number; right: number; y: number }[] = [];
  const rows = range(box.top + size, box.bottom - 2, size + 2);
  const fitsRight = (at: number, text: string): boolean => at + 4 + widthOf(text) < box.right;
  const note = (at: number, low: boolean, text: string, more?: Partial<ChartLabel>): ChartLabel[] => {
    const width = widthOf(text);
    const isRight = fitsRight(at, text) && !text.startsWith("←");
    const left = isRight ? at + 4 : Math.max(box.left, at - 4 - width);
    const isFree = (row: number): boolean =>
      taken.every((other) => other.y !== row || other.right + 4 < left || other.left > left + width + 4);
    const row = low ? rows.findLast(isFree) : rows.find(isFree);
    if (row === undefined) return [];
    taken.push({ left, right: left + width, y: row });
    return [{ x: left, y: row, anchor: "start", text, ...more }];
  };
  // Residuals start at the top left, so a label there goes to the bottom.
  const early = box.left + (box.right - box.left) / 5;
  /** A divider names the side that its label lies on, if need be by one word. */
  const sideName = (at: number, after: string, before: string): string | undefined => {
    for (const words of [Infinity, 1]) {
      const [right, left] = [after, before].map((name) => name.split(" ").slice(0, words).join(" "));
      if (fitsRight(at, `${right} →`)) return `${right} →`;
      if (at - 4 - widthOf(`← ${left}`) >= box.left) return `← ${left}`;
    }
    return undefined;
  };
  const rules = (plot.rules ?? []).flatMap(({ x: value, label, before }) => {
    const at = x.place(value);
    const text = before ? sideName(at, label, before) : label;
    return text ? note(at, at < early, text) : [];
  });
  const exits = dataOf(plot).flatMap(({ x: xs, y: ys, wild, color, run }) => {
    const isOut = (i: number): boolean => y.place(ys[i]) < box.top - 1 || y.place(ys[i]) > box.bottom + 1;
    const i = range(ys.length).find((each) => !Number.isFinite(ys[each]) || (wild && isOut(each)));
    if (i === undefined) return [];
    const look = run === undefined ? { kind: "failure" } : { color };
    if (!Number.isFinite(ys[i])) return note(x.place(xs[i]), false, `✕ ${numberText(ys[i])}`, look);
    const low = y.place(ys[i]) > box.bottom;
    return note(x.place(xs[i]), low, `${low ? "↓" : "↑"} off the scale`, look);
  });
  return [...rules, ...exits];
}
