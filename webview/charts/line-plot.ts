import { bisectCenter, bisectRight } from "d3";
import { numberText } from "../numbers";
import type { AxisSpec } from "./axes";

export const DASHES = {
  solid: undefined,
  dashed: [4, 3.5],
  dotted: [1, 3],
  long: [10, 4],
  mixed: [7, 3, 1, 3],
  guide: [0.5, 4],
};

export interface Look {
  readonly color: string;
  /** A `guide` is a thin dotted line that the axes need not reach and the legend leaves out. */
  readonly line?: keyof typeof DASHES;
  /** Among compared runs, which it is. Its line carries that run's symbol. */
  readonly run?: number;
}

export interface Series extends Look {
  readonly label: string;
  /** Ascending. */
  readonly x: ArrayLike<number>;
  readonly y: ArrayLike<number>;
  /** The x that is on show: it gets a dot, the legend prints its y, and what lies beyond is faint. */
  readonly now?: number;
  /** The y there, for when the samples skip it. */
  readonly yNow?: number;
  /** What lies beyond `now` is its point, and is not faint. */
  readonly foretold?: boolean;
  /** Its run has blown up, so the y axis follows it only a little way beyond the others. */
  readonly wild?: boolean;
}

/** A labelled vertical line. */
export interface Rule {
  readonly x: number;
  readonly label: string;
  /** If it divides the chart, the name of what lies to its left. `label` is then that of its right. */
  readonly before?: string;
}

/** What a line chart shows, in the view or in a file. */
export interface LinePlot {
  readonly title: string;
  readonly x: AxisSpec;
  readonly y: AxisSpec;
  readonly series: readonly Series[];
  readonly rules?: readonly Rule[];
  /** Printed in the middle, in place of data. */
  readonly empty?: string;
  /** Sentences on what is missing from it. */
  readonly remarks?: readonly string[];
  /** Makes the chart clickable. Gets the x of the nearest sample. */
  onPick?(x: number): void;
}

/** All but the guides. */
export function dataOf({ series, empty }: LinePlot): Series[] {
  return empty ? [] : series.filter(({ line }) => line !== "guide");
}

/** The x of the sample that is nearest to a value, in any series. */
export function nearestSample(plot: LinePlot, to: number): number | null {
  const nearest = dataOf(plot).flatMap(({ x }) => (x.length > 0 ? x[bisectCenter(x, to)] : []));
  return nearest.sort((a, b) => Math.abs(a - to) - Math.abs(b - to))[0] ?? null;
}

/** A series' value at x. Between two samples it is the earlier one's, marked "≈". Beyond them there is none. */
export function readingAt({ x: xs, y, now, yNow }: Series, x: number | undefined, digits: number): string {
  if (x === undefined) return "";
  if (x === now && yNow !== undefined) return numberText(yNow, digits);
  // The same moment of runs with different steps may differ by rounding.
  const slack = 1e-12 * Math.abs(x);
  const before = bisectRight(xs, x + slack) - 1;
  if (before < 0) return "";
  if (xs[before] >= x - slack) return numberText(y[before], digits);
  return before < xs.length - 1 || x === now ? `≈${numberText(y[before], digits)}` : "";
}
