import type { ShownExplanation } from "../../../src/protocol";
import { LineChart } from "../../charts/line-chart";
import type { LinePlot } from "../../charts/line-plot";
import type { ViewContext } from "../../component";
import { checkbox } from "../../controls/toolkit";
import { html } from "../../dom";
import { drawPlots } from "../../export/chart-figures";
import type { Figure } from "../../export/figure";
import { subjectOf } from "../../export/figures";
import type { Palette } from "../../stage/palette";
import type { ViewData } from "../../view-data";
import type { Highlights } from "./highlights";

/** Tension and stretch, link by link from the pin. A click on either selects that link. */
export class ProfileCharts {
  readonly element: HTMLElement;
  private readonly tension = new LineChart();
  private readonly stretch = new LineChart();

  constructor(
    private readonly context: ViewContext,
    highlights: Highlights,
  ) {
    const colour = checkbox("Colour by tension", (tension) => highlights.choose({ tension }));
    const charts = html("div", { class: "explain-charts" }, this.tension.element, this.stretch.element);
    const heading = html(
      "div",
      { class: "explain-heading" },
      html("h2", {}, "Along the chain"),
      colour.element,
    );
    this.element = html("section", {}, heading, charts);
  }

  /** Only the links of the scene's `own` run can be selected. */
  draw(explanation: ShownExplanation | null, { palette, scene }: ViewData, own: boolean): void {
    const profile = explanation?.profile;
    if (!profile) return;
    const select = (link: number): void => {
      const item = { sort: "constraint", index: profile.constraints[link - 1] } as const;
      this.context.send({ type: "select", revision: scene.revision, item });
    };
    const [tension, stretch] = plotsOf(profile, palette);
    this.tension.draw({ ...tension, onPick: own ? select : undefined });
    this.stretch.draw({ ...stretch, onPick: own ? select : undefined });
  }

  /** The data is about the run that was explained. */
  figures({ profile, sag }: ShownExplanation, data: ViewData): Figure[] {
    return (profile && sag?.hangs ? plotsOf(profile, data.palette) : []).map((plot) => ({
      name: `${plot.title} along the chain`,
      subject: subjectOf(data),
      moment: "at rest, link by link from the pin",
      timeless: true,
      draw: (sheet) => drawPlots([plot], sheet),
    }));
  }
}

function plotsOf(profile: NonNullable<ShownExplanation["profile"]>, palette: Palette): LinePlot[] {
  const x = Float64Array.from(profile.constraints, (_, place) => place + 1);
  const plot = (title: string, color: string, measured: Float64Array, exact: Float64Array): LinePlot => ({
    title,
    x: { label: "link", whole: true },
    y: { include: [0] },
    series: [
      { label: "at rest", x, y: measured, color },
      // A taut line has no finite tension to draw.
      ...(exact.some(Number.isNaN)
        ? []
        : [{ label: "exact", x, y: exact, color: palette.foreground, line: "dashed" as const }]),
    ],
  });
  return [
    plot("Tension", palette.force, profile.tension, profile.exactTension),
    plot("Stretch", palette.stretched[1], profile.stretch, profile.exactStretch),
  ];
}
