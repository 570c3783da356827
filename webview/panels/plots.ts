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
import { segments } from "../controls/segments";
import { html, setText, show } from "../dom";
import type { Moment, Part, ViewContext } from "../part";
import "./plots.css";

const PAIRS = [
  { value: "passes", text: "Passes" },
  { value: "frames", text: "Frames" },
] as const;

type Pair = (typeof PAIRS)[number]["value"];

/** Two charts side by side: against the pass, or in a moving scene against the frame. */
export function createPlots(context: ViewContext): Part {
  const { send, memory } = context;
  const [byPass, byFrame, energy] = [new LineChart(), new LineChart(), new LineChart()];
  const heat = new HeatMapChart(context);
  const passCharts = html("div", { class: "chart-pair" }, byPass.element, heat.element);
  const frameCharts = html("div", { class: "chart-pair" }, byFrame.element, energy.element);
  const lead = html("span", { class: "muted" });
  const outlook = html("span");
  let pair: Pair = "passes";
  let shown: Moment | undefined;
  const choice = segments("Plot against", PAIRS, (value) => {
    memory.keep("plots", value);
    if (shown) update(shown);
  });

  const update = (moment: Moment): void => {
    shown = moment;
    const { passes } = moment.run;
    const { world } = moment.topology;
    const solving = passes.projectionsPerPass > 0;
    pair = PAIRS.find(({ value }) => value === memory.raw("plots"))?.value ?? fitting(moment) ?? pair;
    choice.set(pair);
    const frames = world !== null && (pair === "frames" || !solving);
    show(choice.element, world !== null && solving);
    show(byFrame.element, solving);
    show(passCharts, !frames);
    show(frameCharts, frames);
    if (frames) {
      const onPick: LinePlot["onPick"] = (frame) => send({ type: "seek", cursor: startOfFrame(frame) });
      byFrame.draw({ ...residualByFrame(moment), onPick });
      energy.draw({ ...energyByFrame(moment), onPick });
    } else {
      byPass.draw({
        ...residualByPass(moment),
        onPick: (pass) => send({ type: "seek", cursor: startOfPass(passes, pass) }),
      });
      heat.update(moment);
    }
    const forecast = frames ? null : forecastText(moment);
    setText(
      lead,
      forecast ? `${forecast.rate} · ` : frames ? "At the end of each frame" : passesCaption(moment),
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
function fitting({ snapshot: { cause, stepSize } }: Moment): Pair | null {
  if (cause === "step") return stepSize === "frame" ? "frames" : "passes";
  return cause === "play" ? "frames" : null;
}

function passesCaption({ topology: { world, solver }, run }: Moment): string {
  const { passes } = run;
  if (!world)
    return passes.pass.length < 4 && passes.max.every((residual) => residual > 0)
      ? "The rate shows after three passes"
      : "";
  const unit = solver.substeps > 1 ? "substep" : "frame";
  return `The passes of ${inPlottedSubstep(run) ? `this ${unit}` : `the ${unit} just finished`}`;
}
