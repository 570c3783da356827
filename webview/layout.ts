import type { Component } from "./component";
import { Splitter } from "./controls/splitter";
import { html, setAttribute, show } from "./dom";
import type { ArithmeticPanels } from "./panels/derivation/arithmetic-panels";
import type { Tabs } from "./panels/tabs";
import type { PersistedState } from "./persisted-state";
import { arrange, textZoom, type Mode, type Room } from "./room";
import type { ViewData } from "./view-data";
import "./styles/layout.css";

export interface Regions {
  readonly toolbar: HTMLElement;
  readonly heading: HTMLElement;
  readonly stage: HTMLElement;
  readonly timeline: HTMLElement;
  readonly arithmetic: ArithmeticPanels;
  readonly plots: Component;
  readonly tabs: Tabs;
}

/** Puts each region where `arrange` wants it, and updates only those on show. */
export class Layout {
  mode: Mode = "all";
  private readonly side: HTMLElement;
  private readonly splitter: Splitter;
  private readonly seen = new WeakMap<Component, ViewData>();
  private data: ViewData | null = null;
  private shown: Component[] = [];
  private textSize = 0;
  private window = { width: 0, height: 0 };
  /** What was last arranged for. */
  private needs = "";

  constructor(
    private readonly root: HTMLElement,
    persisted: PersistedState,
    private readonly regions: Regions,
    private readonly isTall: () => boolean,
  ) {
    const { toolbar, heading, stage, timeline, arithmetic, plots, tabs } = regions;
    this.side = html("div", { class: "side" }, plots.element, tabs.element);
    this.splitter = new Splitter(this.side, persisted);
    root.classList.add("tautline", "vacant");
    const parts = [stage, timeline, arithmetic.element, this.splitter.element, this.side];
    root.append(toolbar, heading, html("div", { class: "regions" }, ...parts));
    new ResizeObserver(([{ contentRect }]) => {
      this.window = contentRect;
      this.arrange();
    }).observe(root.parentElement ?? root);
  }

  get showsPlots(): boolean {
    return this.shown.includes(this.regions.plots);
  }

  /** Whether a moving scene has yet to give anything to plot. */
  private get isBlank(): boolean {
    const { scene, snapshot, topology } = this.data ?? {};
    return Boolean(
      topology?.world && snapshot?.atStart && snapshot.furthest === 0 && scene?.plots.length === 0,
    );
  }

  setMode(mode: Mode): void {
    this.mode = mode;
    this.arrange();
  }

  setTextSize(textSize: number): void {
    this.textSize = textSize;
    this.arrange();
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
    const needs = `${regions.arithmetic.claim(data)} ${this.isBlank} ${data.scene.revision}`;
    if (needs !== this.needs) {
      this.needs = needs;
      // A panel in which something was picked is not to make way for that thing's arithmetic.
      const isInUse =
        ["select", "seek"].includes(data.snapshot.cause) && this.side.matches(":hover:focus-within");
      const isDisplaced = root.dataset.panels === "dock" && regions.arithmetic.claim(data) === "first";
      return isInUse && isDisplaced ? regions.tabs.open() : this.arrange();
    }
    for (const component of this.shown) {
      if (this.seen.get(component) !== data) component.update(data);
      this.seen.set(component, data);
    }
    regions.tabs.settle();
  }

  arrange(): void {
    const { root, side, mode, data } = this;
    const { arithmetic, plots, tabs } = this.regions;
    const zoom = textZoom(this.window, this.textSize, mode);
    const room: Room = {
      width: this.window.width / zoom,
      height: this.window.height / zoom,
      mode,
      arithmetic: data ? arithmetic.claim(data) : "none",
      opened: tabs.opened,
      largeTab: tabs.wanted.large === true,
      tall: this.isTall(),
      compares: (data?.scene.runs.length ?? 0) > 1,
    };
    const { panels, plotsApart, hasTab, hasArithmetic, under } = arrange(room);
    const tab = tabs.arrange(!plotsApart, hasTab, this.isBlank);
    const plotsShown =
      mode === "present" ||
      (plotsApart ? tab !== null && !tab.large && !this.isBlank : tab?.name === "plots");

    root.style.zoom = String(zoom);
    setAttribute(root, "data-mode", mode);
    setAttribute(root, "data-panels", panels);
    setAttribute(root, "data-arithmetic-under", under);
    side.dataset.size = !tab ? "closed" : tab.large ? "large" : plotsApart ? "double" : "single";
    const home = plotsApart ? side : tabs.plotsSlot;
    if (plots.element.parentElement !== home) home.prepend(plots.element);
    show(plots.element, plotsShown);
    show(arithmetic.element, hasArithmetic);
    this.splitter.arrange(!tab ? null : panels === "below" ? side.dataset.size : panels, () => tabs.open());

    this.shown = [hasArithmetic && arithmetic, plotsShown && plots, tab?.component].filter(
      (component) => !!component,
    );
    if (data) this.update(data);
  }
}
