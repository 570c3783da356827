import type { Sliced } from "../../base/slices";
import { formatCount } from "../../math/format";
import { alignedFrames } from "../../timeline/align";
import { knowsTick, startOfTick, tickOf } from "../../timeline/boundaries";
import { advance } from "../../timeline/run";
import type { TitledRun } from "../runs";
import { MOST_CELLS, csvText, textCell, type Range } from "./csv";

/**
 * A column for each of the runs' plots, and a row for the end of each frame, or pass of a still solve. The range is
 * the first run's, and each of the others gives its own frames for the same seconds. Too long a table throws at once.
 */
export function plotCsv(
  runs: readonly TitledRun[],
  headings: readonly string[],
  range: Range,
  hasRunColumn = runs.length > 1,
): Sliced<string> {
  const leader = runs[0].run.model.world;
  const columns = [...(hasRunColumn ? ["run"] : []), leader ? "frame" : "pass", ...headings];
  const rowsOf = ({ run: { model, source, end } }: TitledRun): Range => {
    const { world } = model;
    if (!world !== !leader) return { from: 1, to: 0 };
    const aligned = (tick: number): number => alignedFrames(tick, runs[0].run.model, model);
    const from = range.from === 0 ? 0 : aligned(range.from - 1) + 1;
    return { from, to: Math.min(aligned(range.to), end ? tickOf(source, end) : Infinity) };
  };
  const cells = columns.length * runs.map(rowsOf).reduce((sum, { from, to }) => sum + to - from + 1, 0);
  if (cells > MOST_CELLS)
    throw new Error(
      `the table would have ${formatCount(cells, "cell")}, and the most is ${formatCount(MOST_CELLS, "cell")}`,
    );

  return writeRows(runs, rowsOf, columns, hasRunColumn);
}

function* writeRows(
  runs: readonly TitledRun[],
  rowsOf: (run: TitledRun) => Range,
  columns: readonly string[],
  hasRunColumn: boolean,
): Sliced<string> {
  const lines = [columns.map(textCell).join(",")];
  for (const each of runs) {
    const { from, to } = rowsOf(each);
    const source = each.run.source.fork();
    const title = hasRunColumn ? [textCell(each.title)] : [];
    for (let tick = from; tick <= to; tick++) {
      const cursor = startOfTick(source, tick);
      yield* tick === from ? each.run.rewind(source, cursor) : advance(source, cursor);
      yield;
      if (tickOf(source, source.at) < tick) break;
      if (!knowsTick(source, tick)) continue;
      const values = each.run.plots.map(({ gauge }) => gauge(source));
      lines.push(
        [...title, tick, ...values.map((value) => (typeof value === "number" ? value : ""))].join(","),
      );
    }
  }
  return csvText(lines, hasRunColumn ? runs : []);
}
