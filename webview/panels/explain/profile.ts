import type { ShownExplanation } from "../../../src/protocol";
import { LineChart } from "../../charts/line-chart";
import type { ViewContext } from "../../component";
import { checkbox } from "../../controls/toolkit";
import { html } from "../../dom";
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
    const x = Float64Array.from(profile.constraints, (_, place) => place + 1);
    const select = (link: number): void => {
      const item = { sort: "constraint", index: profile.constraints[link - 1] } as const;
      this.context.send({ type: "select", revision: scene.revision, item });
    };
    const plot = (
      chart: LineChart,
      title: string,
      color: string,
      measured: Float64Array,
      exact: Float64Array,
    ): void =>
      chart.draw({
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
        onPick: own ? select : undefined,
      });
    plot(this.tension, "Tension", palette.force, profile.tension, profile.exactTension);
    plot(this.stretch, "Stretch", palette.stretched[1], profile.stretch, profile.exactStretch);
  }
}
