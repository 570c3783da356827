import { swatch } from "./charts/line-chart";
import { runLook } from "./charts/run-series";
import { fill, html, show } from "./dom";
import { runTitle } from "./stage/run-titles";
import type { ViewData } from "./view-data";

/** Says which of several compared runs a panel is about. */
export class RunName {
  readonly element = html("span", { class: "run-name-tag", hidden: true });
  private shown?: Pick<ViewData, "topology" | "palette">;

  update({ scene, topology, palette, place }: ViewData): void {
    if (topology === this.shown?.topology && palette === this.shown.palette) return;
    this.shown = { topology, palette };
    show(this.element, scene.runs.length > 1);
    fill(this.element, swatch(runLook(palette, place)), html("span", {}, runTitle(topology, place)));
  }
}
