import type { Component } from "./component";
import { Splitter } from "./controls/splitter";
import { html, show } from "./dom";
import type { Tabs } from "./panels/tabs";
import type { PersistedState } from "./persisted-state";
import type { ViewData } from "./view-data";
import "./styles/layout.css";

export interface Regions {
  readonly toolbar: HTMLElement;
  readonly stage: HTMLElement;
  readonly timeline: HTMLElement;
  readonly derivation: Component;
  readonly plots: Component;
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
  private readonly seen = new WeakMap<Component, ViewData>();
  private data: ViewData | null = null;
  private shown: Component[] = [];

  constructor(
    private readonly root: HTMLElement,
    persisted: PersistedState,
    private readonly regions: Regions,
  ) {
    const { toolbar, stage, timeline, derivation, plots, tabs } = regions;
    this.side = html("div", { class: "side" }, plots.element, tabs.element);
    this.splitter = new Splitter(this.side, persisted);
    const lead = html("div", { class: "lead" }, stage, timeline, derivation.element);
    root.classList.add("tautline", "vacant");
    root.append(toolbar, html("div", { class: "regions" }, lead, this.splitter.element, this.side));
    new ResizeObserver(() => this.arrange()).observe(root);
    this.arrange();
  }

  get showsPlots(): boolean {
    return this.shown.includes(this.regions.plots);
  }

  update(data: ViewData): void {
    const { root, regions } = this;
    if (data.palette !== this.data?.palette) {
      for (const name of ["next", "glow", "delta", "breakpoint"] as const) {
        root.style.setProperty(`--${name}`, data.palette[name]);
      }
    }
    this.data = data;
    root.classList.remove("vacant");
    regions.tabs.updateLabels(data);
    for (const component of this.shown) {
      if (this.seen.get(component) !== data) component.update(data);
      this.seen.set(component, data);
    }
    regions.tabs.settle();
  }

  arrange(): void {
    const { root, side } = this;
    const { derivation, plots, tabs } = this.regions;
    const wide = root.clientWidth >= WIDE;
    const roomy = root.clientHeight >= ROOMY[wide ? "beside" : "below"];
    const tab = tabs.arrange(!roomy, !wide && root.clientHeight < CRAMPED);
    const beside = wide && tab !== null;
    const large = tab?.large === true;
    const plotsShown = roomy ? tab !== null && !large : tab?.name === "plots";
    const derivationShown = beside || !large;

    root.classList.toggle("beside", beside);
    side.dataset.size = !tab ? "closed" : large ? "large" : roomy ? "double" : "single";
    const home = roomy ? side : tabs.plotsSlot;
    if (plots.element.parentElement !== home) home.prepend(plots.element);
    show(plots.element, plotsShown);
    show(derivation.element, derivationShown);
    this.splitter.arrange(!tab ? null : beside ? "beside" : side.dataset.size);

    this.shown = [derivationShown && derivation, plotsShown && plots, tab?.component].filter(
      (component) => !!component,
    );
    if (this.data) this.update(this.data);
  }
}
