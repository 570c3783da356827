import { lastAtMost } from "../../base/lines";
import type { Sliced } from "../../base/slices";
import { formatCount } from "../../math/format";
import type { Model } from "../../model/model";
import { isAmongPasses, startOfFrame, startOfPass } from "../../solver/cursor";
import { measure, measureResidual, newMeasurement } from "../../solver/measure";
import type { RunState } from "../../solver/run-source";
import { alignedFrames } from "../../timeline/align";
import { startOfTick, tickOf } from "../../timeline/boundaries";
import { advance, type Run } from "../../timeline/run";
import type { TitledRun } from "../runs";

/** Frames from 1, or passes of a still solve from 0. Both ends are included. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

/** About 200 MB, and more than a spreadsheet opens. */
export const MOST_CELLS = 10_000_000;

/**
 * Errors and positions after every pass. Pass 0 is the state before the passes: in a moving scene, what the
 * prediction left. Ranges are the first run's, and each of the others gives its own frames for the same seconds.
 */
export class Table {
  /** Where a range can start at the earliest. */
  readonly first: number;
  readonly unit: readonly [one: string, many: string];
  /** Which of a row's frame, substep and pass it has columns for. */
  private readonly counts: readonly [first: number, end: number];
  private readonly leadingColumns: readonly string[];
  private readonly width: number;

  constructor(
    private readonly runs: readonly TitledRun[],
    private readonly hasRunColumn = runs.length > 1,
  ) {
    const models = runs.map(({ run }) => run.model);
    this.first = models[0].world ? 1 : 0;
    this.unit = models[0].world ? ["frame", "frames"] : ["pass", "passes"];
    const hasWholeFrames = runs.every(({ run }) => isByFrame(run));
    this.counts = [models.some(({ world }) => world) ? 0 : 2, hasWholeFrames ? 1 : 3];
    this.leadingColumns = [
      ...(hasRunColumn ? ["run"] : []),
      ...["frame", "substep", "pass"].slice(...this.counts),
      "residual.max",
      "residual.rms",
    ];
    // Naming millions of columns would exhaust the heap before the table could be refused.
    const widest = Math.max(
      ...models.map((model) => model.constraints.count + model.dimension * model.nodes.count),
    );
    const isCounted = models.length === 1 || widest * models.length > MOST_CELLS;
    this.width = isCounted ? this.leadingColumns.length + widest : this.columns().length;
  }

  /** Named as expressions in the debugger. Runs share the column of an id. */
  private columns(): string[] {
    const models = this.runs.map(({ run }) => run.model);
    return [
      ...this.leadingColumns,
      ...new Set([...models.flatMap(errorColumns), ...models.flatMap(positionColumns)]),
    ];
  }

  /** The longest start of a range that a table holds. It is empty if one frame or pass is too much. */
  fit({ from, to }: Range): Range {
    const cellsOf = (length: number): number => this.cellsIn({ from, to: from + length - 1 });
    return { from, to: from + lastAtMost(to - from + 2, cellsOf, MOST_CELLS) - 1 };
  }

  /** Why a range cannot be written, or null. */
  refusal(range: Range): string | null {
    const cells = this.cellsIn(range);
    if (cells <= MOST_CELLS) return null;
    const { from, to } = this.fit(range);
    const room = to < from ? `not even one ${this.unit[0]}` : formatCount(to - from + 1, ...this.unit);
    return `the table would have ${formatCount(cells, "cell")}, and the most is ${formatCount(MOST_CELLS, "cell")}, which is ${room}`;
  }

  *csv(range: Range): Sliced<string> {
    const columns = this.columns();
    const lines = [columns.map(textCell).join(",")];
    const places = new Map(columns.map((name, place) => [name, place]));
    for (const each of this.runs) {
      const { model } = each.run;
      const own = [...errorColumns(model), ...positionColumns(model)].map((name) => places.get(name) ?? -1);
      const title = this.hasRunColumn ? [textCell(each.title)] : [];
      yield* this.visit(each, range, (state, moment) => {
        const { max, rms } = measureResidual(state);
        const cells: (string | number)[] = [...title, ...moment.slice(...this.counts), max, rms];
        valuesOf(state).forEach((value, i) => (cells[own[i]] = value));
        cells.length = columns.length;
        lines.push(cells.join(","));
      });
    }
    return csvText(lines, this.hasRunColumn ? this.runs : []);
  }

  /** Replays a run aside, and stops at each of its rows. */
  private *visit(
    { run }: TitledRun,
    range: Range,
    look: (state: RunState, moment: readonly number[]) => void,
  ): Sliced {
    const { frames, substeps, passes } = this.extentOf(run, range);
    const source = run.source.fork();
    yield* run.rewind(source, startOfTick(source, run.model.world ? frames.from - 1 : passes.from));
    for (let frame = frames.from; frame <= frames.to; frame++) {
      for (let substep = 1; substep <= substeps; substep++) {
        for (let pass = passes.from; pass <= passes.to; pass++) {
          if (pass > passes.from && !isAmongPasses(source.at)) break;
          const start = isByFrame(run)
            ? startOfFrame(frame)
            : startOfPass({ frame: frame - 1, substep: substep - 1 }, pass);
          yield* advance(source, start);
          // A game that does not repeat itself may have lost the inside of a frame.
          const isLost = run.model.engine && source.at.frame !== start.frame;
          if (source.knows(start) && !isLost) look(source, [frame, substep, pass]);
          yield;
        }
      }
    }
  }

  private cellsIn(range: Range): number {
    const lengthOf = ({ from, to }: Range): number => Math.max(0, to - from + 1);
    return this.runs.reduce((sum, { run }) => {
      const { frames, substeps, passes } = this.extentOf(run, range);
      return sum + lengthOf(frames) * substeps * lengthOf(passes) * this.width;
    }, 0);
  }

  private extentOf(
    { model, source, end }: Run,
    { from, to }: Range,
  ): { frames: Range; substeps: number; passes: Range } {
    const { world } = model;
    const leader = this.runs[0].run.model;
    const { passes } = source;
    if (!world || !leader.world) {
      // Beside a still solve, a variant that moves stays in its first substep.
      const last = world ? passes : end ? tickOf(source, end) : Infinity;
      return { frames: { from: 1, to: 1 }, substeps: 1, passes: { from, to: Math.min(to, last) } };
    }
    const frames = {
      from: alignedFrames(from - 1, leader, model) + 1,
      to: Math.min(alignedFrames(to, leader, model), end ? end.frame + 1 : Infinity),
    };
    if (isByFrame({ model, source })) return { frames, substeps: 1, passes: { from: 0, to: 0 } };
    return { frames, substeps: model.solver.substeps, passes: { from: 0, to: passes } };
  }
}

/** Whether it is a game whose engine does not show its passes. */
function isByFrame({ model, source }: Pick<Run, "model" | "source">): boolean {
  return model.engine !== undefined && !source.hasPasses;
}

/** Without a byte-order mark, Excel misreads text that is not ASCII. Only the headings and titles can be such. */
export function csvText(lines: readonly string[], named: readonly TitledRun[]): string {
  const words = [lines[0], ...named.map(({ title }) => title)];
  return `${/[\u0080-\uffff]/.test(words.join()) ? "\uFEFF" : ""}${lines.join("\n")}\n`;
}

/** A spreadsheet runs a cell that starts like a formula, even in quotes. An apostrophe keeps it text. */
export function textCell(text: string): string {
  const inert = /^\s*[=+\-@]|^[\t\r]/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

function errorColumns({ constraints: { count, names } }: Model): string[] {
  return Array.from({ length: count }, (_, c) => `${names.at(c)}.error`);
}

function positionColumns({ nodes: { count, names }, dimension }: Model): string[] {
  const axes = ["x", "y", "z"].slice(0, dimension);
  return Array.from({ length: count }, (_, node) => axes.map((axis) => `${names.at(node)}.${axis}`)).flat();
}

/** In the order of a model's error columns, and then its position columns. */
function valuesOf(state: RunState): (number | "")[] {
  const { system, absent } = state;
  const { count, nodeCount, dimension, pose } = system;
  const values: (number | "")[] = [];
  const measurement = newMeasurement();
  for (let c = 0; c < count; c++)
    values.push(absent?.constraints[c] ? "" : measure(state, c, measurement).error);
  for (let node = 0; node < nodeCount; node++) {
    for (let axis = 0; axis < dimension; axis++)
      values.push(absent?.nodes[node] ? "" : pose[3 * node + axis]);
  }
  return values;
}
