import { walkWithArrows } from "../../controls/segments";
import { fill, html, icon, setAttribute } from "../../dom";
import type { PersistedState } from "../../persisted-state";
import type { Column } from "./columns";

export interface Sort {
  readonly column: Column;
  readonly descending: boolean;
}

/** The columns' names. A click sorts, a second turns the order round, and a third restores the written one. */
export class TableHeader {
  readonly element = html("div", { class: "table-row table-head", role: "row", "aria-rowindex": 1 });
  private columns: readonly Column[] = [];

  constructor(
    private readonly persisted: PersistedState,
    private readonly key: string,
    private readonly onSort: () => void,
  ) {
    walkWithArrows(this.element, false);
  }

  get sort(): Sort | null {
    const stored = this.persisted.raw(this.key);
    const column = this.columns.find(({ name }) => stored === `+${name}` || stored === `-${name}`);
    return column ? { column, descending: stored === `-${column.name}` } : null;
  }

  setColumns(columns: readonly Column[]): void {
    const same = columns.map(({ name }) => name).join() === this.columns.map(({ name }) => name).join();
    this.columns = columns;
    if (same) return;
    fill(this.element, ...columns.map((column, place) => this.cell(column, place)));
    this.showSort();
  }

  private cell({ name, tooltip, numeric, largestFirst }: Column, place: number): HTMLElement {
    const button = html(
      "button",
      { title: tooltip, tabindex: place === 0 ? 0 : -1 },
      name,
      icon("arrow-small-up"),
    );
    button.addEventListener("click", () => {
      const cycle = largestFirst ? [`-${name}`, `+${name}`] : [`+${name}`, `-${name}`];
      this.persisted.set(this.key, cycle[cycle.indexOf(String(this.persisted.raw(this.key))) + 1] ?? null);
      this.showSort();
      this.onSort();
    });
    return html(
      "div",
      { role: "columnheader", class: numeric ? "numeric" : null, "data-column": name },
      button,
    );
  }

  private showSort(): void {
    const { sort } = this;
    this.columns.forEach((column, place) => {
      const direction = sort?.descending ? "descending" : "ascending";
      setAttribute(this.element.children[place], "aria-sort", column === sort?.column ? direction : null);
    });
  }
}
