import { formatCount } from "../../src/math/format";
import { isInPass, type Inspection } from "../../src/protocol";
import type { LinePlot } from "../charts/line-plot";
import {
  comparison,
  energyByFrame,
  residualByFrame,
  residualByPass,
  type Cost,
  type Norm,
} from "../charts/residual-plots";
import { scenePlot } from "../charts/scene-plots";
import { positionText, showsPasses } from "../position";
import { runTitle } from "../stage/run-titles";
import { aboutRun, type ViewData } from "../view-data";
import { drawArithmetic } from "./arithmetic-figure";
import { drawHeatMaps, drawPlots } from "./chart-figures";
import type { Figure } from "./figure";
import { drawStage, type ShownStage } from "./stage-figure";

// The figures of one moment.

/** The scene, and the run that the data is about if that is another than its own. */
export function subjectOf({ scene, topology, place }: ViewData): string {
  const title = scene.runs[0].title || scene.fileName;
  return place === 0 ? title : `${title}, compared run ${runTitle(topology, place)}`;
}

function momentOf({ topology, run }: ViewData): string {
  const within = isInPass(run.cursor) && run.cursor.item > 0 && run.next;
  return positionText(topology, run) + (within ? `, with ${within.title} next` : "");
}

/** A figure of every run. */
function figureOf(name: string, data: ViewData, draw: Figure["draw"]): Figure {
  const others = data.scene.runs.map(runTitle).slice(1);
  const listed = new Intl.ListFormat("en-GB").format(others);
  const against = listed.length > 50 ? formatCount(others.length, "other run") : listed;
  const subject = subjectOf(data) + (against && ` against ${against}`);
  return { name, subject, moment: momentOf(data), draw };
}

export function stageFigure(data: ViewData, stage: ShownStage): Figure {
  return figureOf("Stage", data, (sheet) => drawStage(stage, data.errorScale, sheet));
}

export function plotsFigure(name: string, data: ViewData, plots: readonly LinePlot[]): Figure {
  return figureOf(name, data, (sheet) => drawPlots(plots, sheet));
}

/** Without the forecast, as a file's axis ends at the last pass that was run. */
export function passesFigure(data: ViewData): Figure {
  const plot = residualByPass({ ...data, snapshot: { ...data.snapshot, forecast: null } });
  return plotsFigure("Residual by pass", data, [plot]);
}

export function heatFigure(data: ViewData): Figure {
  const name = data.scene.runs.length > 1 ? "Heat maps" : "Heat map";
  return figureOf(name, data, (sheet) => drawHeatMaps(data, sheet));
}

/** The next work of every run that has any. */
export function arithmeticOfAll(data: ViewData): Figure | null {
  const workings = data.snapshot.runs.flatMap(({ next }, place) =>
    next ? { data: aboutRun(data, place), inspection: next } : [],
  );
  const draw: Figure["draw"] = (sheet) => drawArithmetic(workings, sheet);
  return workings.length > 0 ? figureOf("Arithmetic of every run", data, draw) : null;
}

export interface PlotChoices {
  /** What a moving scene's own plots are against. */
  readonly against: "frames" | "passes";
  readonly cost: Cost;
  readonly norm: Norm;
}

export function figuresOf(data: ViewData, stage: ShownStage, { against, cost, norm }: PlotChoices): Figure[] {
  const { scene, snapshot, topology } = data;
  const [moving, compares] = [topology.world !== null, scene.runs.length > 1];
  const inspected = aboutRun(data);
  const plot = (name: string, shown: LinePlot): Figure => plotsFigure(name, data, [shown]);
  const arithmetic = (name: string, inspection?: Inspection | null): Figure | null =>
    inspection && showsPasses(inspected.topology)
      ? {
          name,
          subject: subjectOf(inspected),
          moment: momentOf(inspected),
          draw: (sheet) => drawArithmetic([{ data: inspected, inspection }], sheet),
        }
      : null;
  return [
    stageFigure(data, stage),
    arithmetic("Arithmetic", inspected.run.next),
    compares && showsPasses(topology) && arithmeticOfAll(data),
    arithmetic("Arithmetic of the selection", snapshot.selection?.inspection),
    ...scene.plots.map(({ title }, place) => plot(title, scenePlot(data, place, against))),
    showsPasses(topology) && passesFigure(data),
    showsPasses(topology) && heatFigure(data),
    moving && plot("Residual by frame", residualByFrame(data)),
    moving && plot("Energy", energyByFrame(data)),
    compares && plot("Comparison", comparison(data, cost, norm)),
  ].filter((figure) => !!figure);
}
