import { range } from "d3";
import type { Component, ViewContext } from "../../component";
import { fill, html } from "../../dom";
import { showsPasses } from "../../position";
import type { Claim } from "../../room";
import { aboutRun, type ViewData } from "../../view-data";
import { DerivationPanel } from "./derivation-panel";

/** The width that one run's formulas take. */
const COLUMN = 480;

/** The arithmetic of the inspected run, and beside it that of as many others as there is room for. */
export class ArithmeticPanels implements Component {
  readonly element = html("div", { class: "arithmetic" });
  private readonly panels: DerivationPanel[] = [];
  private columns = 1;
  private data?: ViewData;
  /** Whether the last move was a small one, after which the next work is read. */
  private small = false;
  private judged?: ViewData["snapshot"];

  constructor(private readonly context: ViewContext) {
    new ResizeObserver(([{ contentRect }]) => {
      const columns = Math.floor(contentRect.width / COLUMN);
      if (columns < 1 || columns === this.columns) return;
      this.columns = columns;
      if (this.data) this.update(this.data);
    }).observe(this.element);
  }

  /** Between frames and in play, a moving scene has no arithmetic worth its room. */
  claim({ snapshot, run, topology, playing }: ViewData): Claim {
    const { cause, stepSize, selection, atStart, inspected } = snapshot;
    const inFrame = topology.world !== null && !run.atFrameEnd;
    if (snapshot !== this.judged) {
      if (cause === "step") this.small = stepSize !== "frame" && showsPasses(topology);
      else if (cause === "play") this.small = false;
      else if (cause === "select")
        this.small ||= inspected !== this.judged?.inspected && (inFrame || !topology.world);
      else if (topology.world) this.small = inFrame || (cause === "edit" && this.small);
      else this.small ||= cause === "load" || atStart || run.cursor.item > 0;
      this.judged = snapshot;
    }
    if (selection) return cause === "select" || this.small || topology.world ? "first" : "some";
    if (!run.next) return "none";
    // It says why such a game is stepped by frames.
    if (!showsPasses(topology)) return atStart ? "first" : "none";
    if (this.small && !playing) return "first";
    return topology.world && (playing || !inFrame) ? "none" : "some";
  }

  update(data: ViewData): void {
    const { panels, element } = this;
    const { inspected } = data.snapshot;
    this.data = data;
    const others = range(data.scene.runs.length).filter((place) => place !== inspected);
    const places = [inspected, ...others.slice(0, this.columns - 1)].sort();
    const shown = places.map((place) => (panels[place] ??= new DerivationPanel(this.context)));
    if (
      shown.length !== element.children.length ||
      shown.some((panel, at) => panel.element !== element.children[at])
    )
      fill(element, ...shown.map((panel) => panel.element));
    for (const place of places) panels[place].update(aboutRun(data, place));
  }
}
