import { range, scaleLinear, scaleLog } from "d3";
import { formatNumber } from "../../src/math/format";
import type { Point } from "../stage/geometry/plane";
import { estimateWidth, type MeasureText } from "../stage/labels/text";

export interface AxisSpec {
  readonly label?: string;
  readonly scale?: "linear" | "log";
  /** Ticks only at whole numbers. */
  readonly whole?: boolean;
  /** Values that the axis must reach, whatever the data. */
  readonly include?: readonly number[];
  /** On a log axis, a power of ten under which all values share the row of the zeros. */
  readonly floor?: number;
}

export interface Tick {
  readonly at: number;
  readonly text: string;
}

export interface Axis {
  /** NaN for a value that has no place. */
  place(value: number): number;
  valueAt(position: number): number;
  readonly ticks: readonly Tick[];
}

/** The plotted area, in the drawing's pixels. */
export interface Box {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

export interface ChartLabel {
  readonly x: number;
  readonly y: number;
  readonly anchor: "start" | "middle" | "end";
  readonly text: string;
  readonly kind?: string;
  readonly color?: string;
}

export interface Lettering {
  /** The size of the text, in pixels. */
  readonly size: number;
  widthOf(text: string): number;
}

export function lettering(size: number, measure: MeasureText = estimateWidth): Lettering {
  return { size, widthOf: (text) => measure(text, size) };
}

/** The numbers along both axes. The x axis is named at its right end, and a number that would touch other text is left out. */
export function axisLabels(
  box: Box,
  x: readonly Tick[],
  y: readonly Tick[],
  xLabel: string,
  { size, widthOf }: Lettering,
): ChartLabel[] {
  const apart = (ticks: readonly Tick[], extent: (tick: Tick) => number): Tick[] =>
    ticks.reduce<Tick[]>((kept, tick) => {
      const last = kept.at(-1);
      const touches = last && Math.abs(tick.at - last.at) < (extent(tick) + extent(last)) / 2;
      return touches ? kept : [...kept, tick];
    }, []);
  const nameStart = box.right - widthOf(xLabel) - 6;
  const across = apart(x, ({ text }) => widthOf(text) + 4).filter(
    ({ at, text }) => at + widthOf(text) / 2 < nameStart,
  );
  const base = box.bottom + size + 3;
  return [
    ...apart(y, () => size + 1).map(
      ({ at, text }) => ({ x: box.left - 6, y: at + size / 3, anchor: "end", text }) as const,
    ),
    ...across.map(({ at, text }) => ({ x: at, y: base, anchor: "middle", text }) as const),
    { x: box.right, y: base, anchor: "end", text: xLabel },
  ];
}

/** What is far outside a chart is drawn no further than this, in pixels. */
const FAR = 1e4;
/** The pixels that a log axis sets aside for exact zeros. */
const ZERO_GAP = 13;
/** Below this share of the largest value, a double holds only rounding. */
const MAX_DECADES = 20;

/** Lays an axis over the pixels `from` to `to`, with its ticks at least `spacing` apart. */
export function layAxis(
  spec: AxisSpec,
  columns: readonly ArrayLike<number>[],
  [from, to]: readonly [number, number],
  spacing: number,
): Axis {
  const all = [...columns, spec.include ?? []];
  const count = Math.max(1, Math.floor(Math.abs(to - from) / spacing));
  return spec.scale === "log"
    ? logAxis(spec, all, from, to, spacing)
    : linearAxis(spec, all, from, to, count);
}

/** The lowest and highest of the finite values that count. */
export function bounds(
  columns: readonly ArrayLike<number>[],
  counts = (_value: number): boolean => true,
): [number, number] {
  let low = Infinity;
  let high = -Infinity;
  for (const column of columns) {
    for (let i = 0; i < column.length; i++) {
      if (!Number.isFinite(column[i]) || !counts(column[i])) continue;
      low = Math.min(low, column[i]);
      high = Math.max(high, column[i]);
    }
  }
  return [low, high];
}

function linearAxis(
  spec: AxisSpec,
  columns: ArrayLike<number>[],
  from: number,
  to: number,
  count: number,
): Axis {
  let [low, high] = bounds(columns, (value) => Math.abs(value) < 1e300);
  if (low > high) [low, high] = [0, 1];
  if (high - low <= 1e-9 * Math.abs(high)) {
    const room = spec.whole || high === 0 ? 1 : Math.abs(high) / 10;
    [low, high] = [spec.whole || high === 0 ? low : low - room, high + room];
  }
  const scale = scaleLinear([low, high], [from, to]);
  if (!spec.whole) scale.nice(Math.max(2, count));
  const values = scale.ticks(Math.max(2, count)).filter((value) => !spec.whole || Number.isInteger(value));
  // d3 takes the count as a hint, and may give up to twice as many.
  const kept = values.length > count + 2 ? values.filter((_, place) => place % 2 === 0) : values;
  // Ticks that are close beside their size need more digits to differ.
  const digits = Math.max(6, Math.ceil(Math.log10(Math.max(-low, high) / (high - low))) + 3);
  return {
    place: (value) => (Number.isFinite(value) ? Math.max(-FAR, Math.min(FAR, scale(value))) : NaN),
    valueAt: scale.invert,
    ticks: kept.map((value) => ({ at: scale(value), text: tickText(value, digits) })),
  };
}

function logAxis(
  { floor = 0 }: AxisSpec,
  columns: ArrayLike<number>[],
  from: number,
  to: number,
  spacing: number,
): Axis {
  const [least, high] = bounds(columns, (value) => value > 0);
  const low = Math.max(least, floor);
  const hasZero = least < floor || bounds(columns, (value) => value === 0)[0] === 0;
  const start = hasZero ? from + Math.sign(to - from) * ZERO_GAP : from;
  const { domain, values } =
    low > high
      ? decades(0.1, 1, 1)
      : (hasZero ? decades : logTicks)(low, high, Math.abs(to - start) / spacing);
  const scale = scaleLog(domain, [start, to]);
  // Where all is zero, the decades above would mean nothing.
  const ticks = (hasZero && low > high ? [] : values).map((value) => ({
    at: scale(value),
    text: logText(value),
  }));
  if (hasZero) ticks.unshift({ at: from, text: least < floor ? `<${logText(floor)}` : "0" });
  return {
    place: (value) =>
      value === 0 || (value > 0 && value < floor)
        ? from
        : value > 0 && Number.isFinite(value)
          ? scale(Math.min(1e308, Math.max(value, domain[0])))
          : NaN,
    valueAt: scale.invert,
    ticks,
  };
}

interface LogTicks {
  readonly domain: [number, number];
  readonly values: number[];
}

/** `room` is how many gaps between ticks fit. A narrow range gets ticks at 1, 2 and 5 times a power of ten. */
function logTicks(low: number, high: number, room: number): LogTicks {
  const whole = decades(low, high, room);
  if (high > 1000 * low || high > 1e300) return whole;
  const power = Math.floor(Math.log10(low)) - 1;
  const steps = range(power, power + 6).flatMap((each) =>
    [1, 2, 5].map((digit) => Number(`${digit}e${each}`)),
  );
  const top = steps.findIndex((step) => step >= high);
  const values = steps.slice(
    Math.min(
      top - 1,
      steps.findLastIndex((step) => step <= low),
    ),
    top + 1,
  );
  const fits = low > 1e-300 && values.length - 1 <= Math.max(1, 1.15 * room);
  return fits ? { domain: [values[0], steps[top]], values } : whole;
}

function decades(low: number, high: number, room: number): LogTicks {
  const top = Math.max(-306, Math.min(308, Math.ceil(Math.log10(high))));
  const lowest = Math.min(top - 1, Math.floor(Math.log10(low)));
  // A run that blows up spans hundreds of decades, and its start still matters.
  const bottom = Math.max(lowest, Math.min(top, 0) - MAX_DECADES, -307);
  const least = Math.min((top - bottom) / room, top - bottom);
  const stride = [1, 2, 3, 6, 12, 24, 50, 100, 200].find((step) => step >= least) ?? 300;
  const decade = (power: number): number => Number(`1e${power}`);
  return {
    domain: [decade(bottom), decade(top)],
    values: range(Math.ceil(bottom / stride) * stride, top + 1, stride).map(decade),
  };
}

function logText(value: number): string {
  return value >= 0.01 && value < 1e4
    ? String(value)
    : value.toExponential().replace("+", "").replace("-", "−");
}

function tickText(value: number, digits: number): string {
  const size = Math.abs(value);
  const [unit, suffix] =
    size >= 1e9 ? [1, ""] : size >= 1e6 ? [1e6, "M"] : size >= 1e4 ? [1e3, "k"] : [1, ""];
  return formatNumber(value / unit, digits).replaceAll("-", "−") + suffix;
}

/**
 * A line through samples sorted by x, in pieces: it breaks at a value that has no place. Samples that share a
 * column of pixels are drawn as that column's first, highest, lowest and last, so no spike is lost.
 */
export function linePieces(xs: ArrayLike<number>, ys: ArrayLike<number>, x: Axis, y: Axis): Point[][] {
  const pieces: Point[][] = [[]];
  let column: number[] = [];
  let columnX = NaN;
  const flush = (): void => {
    const heights =
      column.length > 4
        ? [column[0], Math.min(...column), Math.max(...column), column[column.length - 1]]
        : column;
    for (const height of heights) pieces[pieces.length - 1].push([columnX, height]);
    column = [];
  };
  for (let i = 0; i < xs.length; i++) {
    const [px, py] = [x.place(xs[i]), y.place(ys[i])];
    if (Number.isNaN(px + py)) {
      flush();
      pieces.push([]);
      continue;
    }
    if (column.length === 0 || Math.abs(px - columnX) >= 1) {
      flush();
      columnX = px;
    }
    column.push(py);
  }
  flush();
  return pieces.filter((piece) => piece.length > 1);
}
