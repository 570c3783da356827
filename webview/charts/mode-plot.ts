import { min } from "d3";
import { formatCount, formatRate } from "../../src/math/format";
import {
  Role,
  partAfter,
  passesBefore,
  type Mode,
  type ModeSplit,
  type ModesQuestion,
} from "../../src/protocol";
import { countText, numberText } from "../numbers";
import type { Palette } from "../stage/palette";
import type { ViewData } from "../view-data";
import type { LinePlot, Look, Series } from "./line-plot";
import { inPlottedSubstep, lastPass, passOnShow } from "./run-series";

// What is said and plotted of a residual's modes. The data is about the run that they are of.

/** The passes on show. Where a substep has two sorts, those that solve, unless the cursor is among the others. */
export function modesQuestion({ scene, place, topology, run }: ViewData): ModesQuestion {
  const { frame, substep, rms } = run.passes;
  const role = inPlottedSubstep(run) && run.cursor.role === Role.stabilise ? Role.stabilise : Role.solve;
  const until = topology.world
    ? passesBefore(topology.stages, (role + 1) as Role)
    : lastPass(topology, run.passes);
  const question = { revision: scene.revision, run: place, frame, substep, role, until };
  // A drag gives a substep another past, and so another residual.
  return { ...question, key: [...Object.values(question), rms[0]].join() };
}

/** With its sign, or the angle of a complex pair. */
export function rateText({ rate, turn }: Mode, { cycle }: ModeSplit): string {
  const size = formatRate(rate).replace("-", "−");
  if (turn === 0) return size;
  return turn === Math.PI && cycle === 1
    ? `−${size}`
    : `${size} ±${numberText((180 * turn) / Math.PI / cycle, 2)}°`;
}

/** The passes that it takes to fall tenfold. */
export function tenfoldText({ rate }: Mode): string {
  if (rate >= 1) return rate === 1 ? "never" : "grows";
  const passes = Math.max(1, Math.ceil(-1 / Math.log10(rate) - 1e-6));
  return passes < 1e5 ? formatCount(passes, "pass", "passes") : `${numberText(passes, 2)} passes`;
}

export function modeLook({ series }: Palette, place: number, isChosen: boolean): Look {
  return { color: series[place], line: isChosen ? "solid" : "dashed" };
}

/** Each constraint's share of a mode after a pass. A joint has several numbers, and gets their length. */
export function modeByConstraint(split: ModeSplit, mode: Mode, pass: number, count: number): Float64Array {
  const [first, last] = [split.pass[0], split.pass[split.pass.length - 1]];
  const turns = Math.floor((Math.max(first, Math.min(last, pass)) - first) / split.cycle);
  const values = new Float64Array(count).fill(NaN);
  partAfter(mode, turns).forEach((value, row) => {
    const c = split.constraints[row];
    values[c] = Number.isNaN(values[c]) ? value : Math.hypot(values[c], value);
  });
  return values;
}

/** A mode's line ends when it is this far under the least residual, once it has been seen to fall. */
const FLOOR = 1e-3;

/** With `withRates`, the legend says what the panel's rows do. */
export function modePlot(data: ViewData, split: ModeSplit, chosen: Mode, withRates = false): LinePlot {
  const { topology, run, palette } = data;
  const { role, until } = modesQuestion(data);
  const [first, now] = [passesBefore(topology.stages, role), Math.min(until, passOnShow(topology, run))];
  const least = min(split.residual.filter((rms) => rms > 1e-9 * split.residual[0])) ?? 0;
  const floor = Math.min(FLOOR * least, ...split.modes.map(({ size }) => size[0] / 30));
  const course = (sizes: Float64Array): Pick<Series, "x" | "y" | "now"> => {
    const last = sizes.findLastIndex((size) => size >= floor);
    // One that is gone at a stroke drops to the row of zeros.
    const count = sizes[last + 1] < 1e-9 * sizes[last] ? last + 2 : last + 1;
    const x = split.pass.subarray(0, count);
    const y = sizes.slice(0, count).fill(0, last + 1);
    return { x, y, now: now <= x[count - 1] ? now : undefined };
  };
  const lines = split.modes.map((mode, place) => ({
    ...course(mode.size),
    ...modeLook(palette, place, mode === chosen),
    foretold: true,
    label: `mode ${mode.rank}${withRates ? ` (rate ${rateText(mode, split)})` : ""}`,
  }));
  return {
    title: split.ofVelocities ? "Velocity residual" : "Rms residual",
    x: { label: "pass", whole: true, include: [first, until] },
    y: { scale: "log" },
    series: [...lines, { ...course(split.residual), label: "whole", color: palette.foreground }],
    rules: split.pass[0] > first ? [{ x: split.pass[0], label: "linear from here" }] : [],
  };
}

/** What the rows and lines leave unsaid: how the chosen mode moves, if it does more than fade, or else what is missing. */
export function modesCaption(split: ModeSplit, { rank, turn, rate }: Mode, shown: number): string {
  const { cycle, found, isWhole, rest } = split;
  if (turn === Math.PI) return `Mode ${rank} changes sign every ${cycle === 1 ? "pass" : "two passes"}.`;
  if (turn > 0)
    return `Mode ${rank} is a complex pair: it swings once in ${numberText((2 * Math.PI * cycle) / turn, 2)} passes.`;
  if (rate === 1) return `Mode ${rank} stays: no pass reduces it.`;
  if (!isWhole) return `${shown === 1 ? "The slowest" : `${shown} of the slowest`} modes of a large scene.`;
  const some = `${shown < found ? `${shown} of ` : ""}${formatCount(found, "mode")}`;
  if (!rest) return `${some}${cycle === 1 ? "" : " of a pass there and back"}.`;
  const fate = rest.goneBy === null ? "" : `, and is gone by pass ${countText(rest.goneBy)}`;
  return `${some}. Some error is in no distinct mode${fate}.`;
}
