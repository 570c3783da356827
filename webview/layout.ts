import { Splitter } from "./controls/splitter";
import { html, show } from "./dom";
import type { Memory } from "./memory";
import type { Tabs } from "./panels/tabs";
import type { Moment, Part } from "./part";
import "./styles/layout.css";

export interface Regions {
  readonly toolbar: HTMLElement;
  readonly stage: HTMLElement;
  readonly timeline: HTMLElement;
  readonly working: Part;
  readonly plots: Part;
  readonly tabs: Tabs;
}

/** From this width the panels stand beside the stage. */
const WIDE = 860;
/** Under these heights the plots and a table do not both fit, and the plots become a tab. */
const ROOMY = { beside: 560, below: 900 };

/** Under this height, a column leaves the stage too little if a panel is open too. */
const CRAMPED = 600;

/** Decides what is on show where, and updates only that. */
export class Layout {
  private readonly side: HTMLElement;
  private readonly splitter: Splitter;
  private readonly seen = new WeakMap<Part, Moment>();
  private moment: Moment | null = null;
  private shown: Part[] = [];

  constructor(
    private readonly root: HTMLElement,
    memory: Memory,
    private readonly regions: Regions,
  ) {
    const { toolbar, stage, timeline, working, plots, tabs } = regions;
    this.side = html("div", { class: "side" }, plots.element, tabs.element);
    this.splitter = new Splitter(this.side, memory);
    const lead = html("div", { class: "lead" }, stage, timeline, working.element);
    root.classList.add("tautline", "vacant");
    root.append(toolbar, html("div", { class: "regions" }, lead, this.splitter.element, this.side));
    new ResizeObserver(() => this.arrange()).observe(root);
    this.arrange();
  }

  update(moment: Moment): void {
    const { root, regions } = this;
    if (moment.palette !== this.moment?.palette) {
      for (const name of ["next", "glow", "delta", "breakpoint"] as const) {
        root.style.setProperty(`--${name}`, moment.palette[name]);
      }
    }
    this.moment = moment;
    root.classList.remove("vacant");
    regions.tabs.updateLabels(moment);
    for (const part of this.shown) {
      if (this.seen.get(part) !== moment) part.update(moment);
      this.seen.set(part, moment);
    }
    regions.tabs.settle();
  }

  arrange(): void {
    const { root, side } = this;
    const { working, plots, tabs } = this.regions;
    const wide = root.clientWidth >= WIDE;
    const roomy = root.clientHeight >= ROOMY[wide ? "beside" : "below"];
    const tab = tabs.arrange(!roomy, !wide && root.clientHeight < CRAMPED);
    const beside = wide && tab !== null;
    const large = tab?.large === true;
    const plotsShown = roomy ? tab !== null && !large : tab?.name === "plots";
    const workingShown = beside || !large;

    root.classList.toggle("beside", beside);
    side.dataset.size = !tab ? "closed" : large ? "large" : roomy ? "double" : "single";
    const home = roomy ? side : tabs.plotsSlot;
    if (plots.element.parentElement !== home) home.prepend(plots.element);
    show(plots.element, plotsShown);
    show(working.element, workingShown);
    this.splitter.arrange(!tab ? null : beside ? "beside" : side.dataset.size);

    this.shown = [workingShown && working, plotsShown && plots, tab?.part].filter((part) => !!part);
    if (this.moment) this.update(this.moment);
  }
}
