import { startOfFrame, startOfPass } from "../../src/protocol";
import { HeatMapChart } from "../charts/heat-map";
import { LineChart, type LinePlot } from "../charts/line-chart";
import {
  energyByFrame,
  forecastText,
  inPlottedSubstep,
  residualByFrame,
  residualByPass,
} from "../charts/residual-plots";
import type { Component, ViewContext } from "../component";
import { segments } from "../controls/segments";
import { html, setText, show } from "../dom";
import type { ViewData } from "../view-data";
import "./plots.css";

const PAIRS = [
  { value: "passes", text: "Passes" },
  { value: "frames", text: "Frames" },
] as const;

type Pair = (typeof PAIRS)[number]["value"];

/** Two charts side by side: against the pass, or in a moving scene against the frame. */
export function createPlots(context: ViewContext): Component {
  const { send, persisted } = context;
  const [byPass, byFrame, energy] = [new LineChart(), new LineChart(), new LineChart()];
  const heat = new HeatMapChart(context);
  const passCharts = html("div", { class: "chart-pair" }, byPass.element, heat.element);
  const frameCharts = html("div", { class: "chart-pair" }, byFrame.element, energy.element);
  const lead = html("span", { class: "muted" });
  const outlook = html("span");
  let pair: Pair = "passes";
  let shown: ViewData | undefined;
  const choice = segments("Plot against", PAIRS, (value) => {
    persisted.set("plots", value);
    if (shown) update(shown);
  });

  const update = (data: ViewData): void => {
    shown = data;
    const { passes } = data.run;
    const { world } = data.topology;
    const solving = passes.projectionsPerPass > 0;
    pair = PAIRS.find(({ value }) => value === persisted.raw("plots"))?.value ?? fitting(data) ?? pair;
    choice.set(pair);
    const frames = world !== null && (pair === "frames" || !solving);
    show(choice.element, world !== null && solving);
    show(byFrame.element, solving);
    show(passCharts, !frames);
    show(frameCharts, frames);
    if (frames) {
      const onPick: LinePlot["onPick"] = (frame) => send({ type: "seek", cursor: startOfFrame(frame) });
      byFrame.draw({ ...residualByFrame(data), onPick });
      energy.draw({ ...energyByFrame(data), onPick });
    } else {
      byPass.draw({
        ...residualByPass(data),
        onPick: (pass) => send({ type: "seek", cursor: startOfPass(passes, pass) }),
      });
      heat.update(data);
    }
    const forecast = frames ? null : forecastText(data);
    setText(
      lead,
      forecast ? `${forecast.rate} · ` : frames ? "At the end of each frame" : passesCaption(data),
    );
    setText(outlook, forecast?.outlook ?? "");
  };
  const caption = html("div", { class: "plots-caption" }, html("p", {}, lead, outlook), choice.element);
  return {
    element: html("section", { class: "plots", "aria-label": "Plots" }, passCharts, frameCharts, caption),
    update,
  };
}

/** Until the user chooses, the plots follow the size of the steps. */
function fitting({ snapshot: { cause, stepSize } }: ViewData): Pair | null {
  if (cause === "step") return stepSize === "frame" ? "frames" : "passes";
  return cause === "play" ? "frames" : null;
}

function passesCaption({ topology: { world, solver }, run }: ViewData): string {
  const { passes } = run;
  if (!world)
    return passes.pass.length < 4 && passes.max.every((residual) => residual > 0)
      ? "The rate shows after three passes"
      : "";
  const unit = solver.substeps > 1 ? "substep" : "frame";
  return `The passes of ${inPlottedSubstep(run) ? `this ${unit}` : `the ${unit} just finished`}`;
}
