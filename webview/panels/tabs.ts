import type { Component } from "../component";
import { walkWithArrows } from "../controls/segments";
import { iconButton, setFace } from "../controls/toolkit";
import { html, setAttribute, setText, show, uniqueId } from "../dom";
import type { PersistedState } from "../persisted-state";
import type { ViewData } from "../view-data";

export interface Tab {
  readonly name: string;
  readonly label: string;
  readonly component?: Component;
  /** Takes the room of the plots. */
  readonly large?: boolean;
  /** A label that depends on the scene. */
  labelFor?(data: ViewData): string;
  /** By default every scene has it. */
  isFor?(data: ViewData): boolean;
  /** A number to print beside the label, unless it is 0. */
  count?(data: ViewData): number;
}

interface TabElements {
  readonly tab: Tab;
  readonly button: HTMLElement;
  readonly label: HTMLElement;
  readonly badge: HTMLElement;
  readonly panel: HTMLElement;
}

const PLOTS: Tab = { name: "plots", label: "Plots" };

/** The row of tabs and their panels. The first holds the plots, when they have no room of their own. */
export class Tabs {
  readonly element: HTMLElement;
  readonly plotsSlot: HTMLElement;
  private collapsed = false;
  private readonly all: TabElements[];
  private readonly collapser = iconButton("chevron-down", "Hide panels", () =>
    this.collapse(!this.collapsed),
  );
  private chosen: string;
  private lacking: readonly Tab[] = [];
  private current: Tab | null = null;
  private settled: Tab | null = null;

  constructor(
    private readonly persisted: PersistedState,
    tabs: readonly Tab[],
    private readonly onChange: () => void,
  ) {
    this.all = [PLOTS, ...tabs].map((tab) => this.build(tab));
    this.plotsSlot = this.all[0].panel;
    this.chosen = persisted.choice(
      "tab",
      this.all.map(({ tab }) => tab.name),
    );
    const list = html("div", { class: "tab-list", role: "tablist", "aria-label": "Panels" });
    list.append(...this.all.map(({ button }) => button));
    walkWithArrows(list);
    this.element = html("div", { class: "tabs" }, html("div", { class: "tab-bar" }, list, this.collapser));
    this.element.append(...this.all.map(({ panel }) => panel));
  }

  /** Whether the user has opened the panels or hidden them. Null until they have done either. */
  get opened(): boolean | null {
    const collapsed = this.persisted.raw("collapsed");
    return typeof collapsed === "boolean" ? !collapsed : null;
  }

  get wanted(): Tab {
    return (this.all.find(({ tab }) => tab.name === this.chosen) ?? this.all[0]).tab;
  }

  open(name = this.current?.name ?? this.chosen): void {
    this.persisted.set("collapsed", false);
    this.offer(name);
  }

  /** Makes a tab the one that shows when there is room. */
  offer(name: string): void {
    this.chosen = name;
    this.persisted.set("tab", name);
    this.onChange();
  }

  /** Returns the tab that is open, if any. Plots that are `blank` are passed over, unless the user has asked for them. */
  arrange(withPlots: boolean, hasRoom: boolean, blank: boolean): Tab | null {
    this.collapsed = !hasRoom;
    const offered = this.all.slice(withPlots ? 0 : 1).filter(({ tab }) => !this.lacking.includes(tab));
    const able = offered.filter(({ tab }) => tab !== PLOTS || !blank || this.opened);
    const chosen = able.find(({ tab }) => tab.name === this.chosen) ?? able[0];
    for (const each of this.all) {
      const open = each === chosen && !this.collapsed;
      show(each.button, offered.includes(each));
      show(each.panel, open);
      setAttribute(each.button, "aria-selected", open);
      setAttribute(each.button, "tabindex", each === chosen ? 0 : -1);
    }
    const [icon, label] = this.collapsed ? ["chevron-up", "Show panels"] : ["chevron-down", "Hide panels"];
    if (this.collapser.title !== label) setFace(this.collapser, { icon, label, text: "" });
    return (this.current = this.collapsed ? null : chosen.tab);
  }

  updateLabels(data: ViewData): void {
    for (const { tab, label, badge } of this.all) {
      setText(label, tab.labelFor?.(data) ?? tab.label);
      setText(badge, String(tab.count?.(data) || ""));
    }
    const lacking = this.all.map(({ tab }) => tab).filter((tab) => tab.isFor?.(data) === false);
    if (lacking.length === this.lacking.length) return;
    this.lacking = lacking;
    this.onChange();
  }

  /** Tells the parts which of them has been closed, and which opened. */
  settle(): void {
    const { settled, current } = this;
    if (settled === current) return;
    this.settled = current;
    settled?.component?.setShown?.(false);
    current?.component?.setShown?.(true);
  }

  private collapse(collapsed: boolean): void {
    this.persisted.set("collapsed", collapsed);
    this.onChange();
  }

  private build(tab: Tab): TabElements {
    const [buttonId, panelId] = [uniqueId(), uniqueId()];
    const label = html("span", {}, tab.label);
    const badge = html("span", { class: "badge", "aria-hidden": true });
    const button = html("button", { id: buttonId, role: "tab", "aria-controls": panelId }, label, badge);
    button.addEventListener("click", () => this.open(tab.name));
    const attributes = { id: panelId, class: "tab-panel", role: "tabpanel", "aria-labelledby": buttonId };
    return { tab, button, label, badge, panel: html("div", attributes, tab.component?.element ?? null) };
  }
}
