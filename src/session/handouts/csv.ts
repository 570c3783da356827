import { formatCount, formatExact } from "../../math/format";
import type { Model } from "../../scene/model";
import type { Sliced } from "../../scene/slices";
import { Phase, startOfPass } from "../../solver/cursor";
import { measure, measureResidual, newReading } from "../../solver/measure";
import type { Solver } from "../../solver/solver";
import type { Run } from "../../timeline/run";

/** About 200 MB, and more than a spreadsheet opens. */
const MOST_CELLS = 10_000_000;

/** A spreadsheet runs a cell that starts like a formula, even in quotes. An apostrophe keeps it text. */
function heading(text: string): string {
  const inert = /^\s*[=+\-@]|^[\t\r]/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** The columns are named as expressions in the debugger. */
function headings({ world, nodes, constraints, dimension }: Model): string[] {
  const axes = ["x", "y", "z"].slice(0, dimension);
  return [
    ...(world ? ["frame", "substep"] : []),
    "pass",
    "residual.max",
    "residual.rms",
    ...Array.from({ length: constraints.count }, (_, c) => `${constraints.names.at(c)}.error`),
    ...Array.from({ length: nodes.count }, (_, node) =>
      axes.map((axis) => `${nodes.names.at(node)}.${axis}`),
    ).flat(),
  ];
}

function row(solver: Solver, moment: readonly number[]): string {
  const { count, nodeCount, dimension, pose } = solver.system;
  const { max, rms } = measureResidual(solver);
  const cells = [...moment, max, rms];
  const reading = newReading();
  for (let c = 0; c < count; c++) cells.push(measure(solver, c, reading).error);
  for (let node = 0; node < nodeCount; node++) cells.push(...pose.subarray(3 * node, 3 * node + dimension));
  return cells.map((cell) => formatExact(cell + 0)).join(",");
}

/**
 * Errors and positions after every pass of a run's first `ticks` frames, or passes of a still solve.
 * Pass 0 is the state before the passes: in a moving scene, what the prediction left.
 */
export function* passesCsv(run: Run, ticks: number): Sliced<string> {
  const { model } = run;
  const solver = run.fork();
  const columns = headings(model);
  const [frames, substeps, passes] = model.world
    ? [ticks, model.solver.substeps, solver.rules.passes]
    : [1, 1, ticks];
  const cells = frames * substeps * (passes + 1) * columns.length;
  if (cells > MOST_CELLS) {
    throw new Error(
      `the table would have ${formatCount(cells, "cell")}, and the most is ${formatCount(MOST_CELLS, "cell")}; export fewer ${model.world ? "frames" : "passes"}`,
    );
  }

  const lines = [columns.map(heading).join(",")];
  for (let frame = 0; frame < frames; frame++) {
    for (let substep = 0; substep < substeps; substep++) {
      for (let pass = 0; pass <= passes && (pass === 0 || solver.at.phase === Phase.pass); pass++) {
        solver.advance(startOfPass({ frame, substep }, pass));
        lines.push(row(solver, model.world ? [frame + 1, substep + 1, pass] : [pass]));
        yield;
      }
    }
  }
  // Without a byte-order mark, Excel misreads ids that are not ASCII.
  const mark = /[\u0080-\uffff]/.test(lines[0]) ? "\uFEFF" : "";
  return `${mark}${lines.join("\n")}\n`;
}
