import { range } from "d3";
import type { AnyItem } from "../../../src/protocol";
import type { Component, ViewContext } from "../../component";
import { shortcutKey } from "../../controls/keys";
import { openMenu } from "../../controls/menu";
import type { ClientPoint } from "../../controls/popover";
import { html, setAttribute, setText, show, uniqueId } from "../../dom";
import { RunName } from "../../run-name";
import { sameItem } from "../../stage/item-menu";
import { TopologyInfo } from "../../stage/topology-info";
import { aboutRun, sameItemIn, type ViewData } from "../../view-data";
import { fitColumns, type RowSource, type Rows } from "./columns";
import { paintRow, rowMenu } from "./row";
import { enableRowDrag } from "./row-drag";
import { sortRows } from "./sorting";
import { TableHeader } from "./table-header";
import { VirtualList } from "./virtual-list";
import "./table.css";

/** A sortable list of constraints or nodes. A row is an index into the scene; a place is where it is shown. */
export class Table implements Component {
  readonly element: HTMLElement;
  private readonly header: TableHeader;
  private readonly list: VirtualList;
  private readonly runName = new RunName();
  private readonly empty = html("p", { class: "empty" });
  private readonly activeId = uniqueId();
  private data!: ViewData;
  private rows!: Rows;
  /** All rows, as the header has them sorted. Null is the written order. */
  private sorted: Int32Array | null = null;
  /** The row at each place: the same, without those that are absent. */
  private order: Int32Array | null = null;
  /** The row that the keyboard is on. */
  private active = 0;
  private width = Infinity;
  private drag: { place: number; gap: number } | null = null;

  constructor(
    private readonly context: ViewContext,
    label: string,
    private readonly source: RowSource,
  ) {
    this.header = new TableHeader(context.persisted, `sort-${label}`, () => {
      this.sort();
      this.list.reveal(0);
      this.list.render();
    });
    this.list = new VirtualList(
      this.header.element,
      (element, place) => this.paint(element, place),
      (width) => {
        this.width = width;
        if (this.data) this.showColumns();
      },
    );
    const grid = this.list.element;
    for (const [name, value] of Object.entries({ role: "grid", tabindex: 0, "aria-label": label })) {
      setAttribute(grid, name, value);
    }
    this.element = html("div", { class: "table" }, this.runName.element, grid, this.empty);

    grid.addEventListener("click", (event) => this.select(this.rowOf(event)));
    grid.addEventListener("pointerover", (event) => context.stage.setHover(this.itemOf(this.rowOf(event))));
    grid.addEventListener("pointerleave", () => context.stage.setHover(null));
    grid.addEventListener("blur", () => context.stage.setHover(null));
    grid.addEventListener("keydown", (event) => event.target === grid && this.onKey(event));
    grid.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      if (event.target === grid) this.showMenu(this.active);
      else this.showMenu(this.rowOf(event), { x: event.clientX, y: event.clientY });
    });
    enableRowDrag(this.list, {
      begin: (place) => this.canReorder(place),
      show: (drag) => {
        this.drag = drag && { ...drag, gap: Math.min(drag.gap, this.rows.itemCount) };
        this.list.render();
      },
      drop: (place, gap) => this.reorder(place, gap),
    });
  }

  update(all: ViewData): void {
    const data = aboutRun(all);
    const before: ViewData | undefined = this.data;
    this.data = data;
    this.runName.update(data);
    this.showColumns();
    const { rows } = this;
    this.active = Math.max(0, Math.min(this.active, rows.count - 1));

    // During play the order stands still: rows that leap about cannot be read, and sorting costs time.
    const moved = data.snapshot.cause !== "select" && !data.playing && !this.header.sort?.column.fixed;
    const resized = this.sorted !== null && this.sorted.length !== rows.count;
    if (data.topology !== before?.topology || moved || resized) this.sort();
    else this.leaveOutAbsent();

    const { count } = this;
    this.list.setCount(count);
    const grid = this.list.element;
    setAttribute(grid, "aria-rowcount", count + 1);
    show(grid, count > 0);
    show(this.empty, count === 0);
    setText(this.empty, rows.empty);
    this.follow(before);
    this.list.render();
  }

  private showColumns(): void {
    const all = this.source(this.data);
    const columns = fitColumns(all.columns, this.width);
    this.rows = { ...all, columns };
    this.header.setColumns(columns);
    this.list.element.style.setProperty(
      "--columns",
      columns.map(({ width }) => `minmax(0, ${width}fr)`).join(" "),
    );
    // The column that it was sorted by may have gone, or come back.
    if ((this.header.sort === null) !== (this.sorted === null)) this.sort();
  }

  private sort(): void {
    const { sort } = this.header;
    this.sorted = sort && sortRows(this.rows.count, sort.column.keys(), sort.descending);
    this.leaveOutAbsent();
  }

  private leaveOutAbsent(): void {
    const {
      rows: { count, absent, unsorted = null },
    } = this;
    const sorted = this.sorted ?? unsorted;
    this.order = absent?.includes(1)
      ? (sorted ?? Int32Array.from(range(count))).filter((row) => !absent[row])
      : sorted;
  }

  private get count(): number {
    return this.order?.length ?? this.rows.count;
  }

  /** Brings a new selection into sight, and the next constraint while stepping one by one. */
  private follow(before: ViewData | undefined): void {
    const { cause, stepSize } = this.data.snapshot;
    const selected = this.selectedRow(this.data);
    if (selected >= 0 && !sameItem(this.data.snapshot.selection?.item, before?.snapshot.selection?.item)) {
      this.list.reveal(this.placeOf((this.active = selected)));
    } else if (cause === "step" && stepSize === "projection" && this.rows.next >= 0 && !this.sorted) {
      this.list.reveal(this.placeOf(this.rows.next));
    }
  }

  private paint(element: HTMLElement, place: number): void {
    const { rows, data, drag } = this;
    const row = this.rowAt(place);
    paintRow(element, rows, row, {
      place,
      id: row === this.active ? this.activeId : null,
      selected: row === this.selectedRow(data),
      breakpoint: data.snapshot.breakpoints.some((item) =>
        TopologyInfo.of(data.topology).isCovered(
          this.itemOf(row),
          sameItemIn(data.topology, item, data.scene.runs[0]),
        ),
      ),
      drag:
        drag?.place === place
          ? "held"
          : drag?.gap === place
            ? "above"
            : drag?.gap === place + 1
              ? "below"
              : null,
    });
    const inSight = this.list.element.querySelector(`#${this.activeId}`) !== null;
    setAttribute(this.list.element, "aria-activedescendant", inSight ? this.activeId : null);
  }

  private onKey(event: KeyboardEvent): void {
    const { active, list, count } = this;
    const page = list.rowsInSight;
    const stride = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -page,
      PageDown: page,
      Home: -Infinity,
      End: Infinity,
    }[event.key];
    if (event.altKey && (stride === 1 || stride === -1)) {
      const place = this.placeOf(active);
      if (this.canReorder(place)) this.reorder(place, stride > 0 ? place + 2 : Math.max(0, place - 1));
    } else if (stride !== undefined) {
      this.active = this.rowAt(Math.max(0, Math.min(count - 1, this.placeOf(active) + stride)));
      this.context.stage.setHover(this.itemOf(this.active));
    } else if (event.key === "Enter") this.select(active);
    else if (shortcutKey(event) === "M" && !event.ctrlKey && !event.metaKey) this.showMenu(active);
    else if (event.key === "Escape")
      this.context.send({ type: "select", revision: this.revision, item: null });
    else return;
    event.preventDefault();
    list.reveal(this.placeOf(this.active));
    list.render();
  }

  private select(row: number): void {
    const item = this.itemOf(row);
    if (!item) return;
    this.active = row;
    this.context.send({ type: "select", revision: this.revision, item });
  }

  private showMenu(row: number, point?: ClientPoint): void {
    const item = this.itemOf(row);
    if (!item) return;
    const place = this.placeOf(row);
    const move = this.canReorder(place) ? { place, before: (gap: number) => this.reorder(place, gap) } : null;
    const at = point ?? document.getElementById(this.activeId) ?? this.element;
    const own = sameItemIn(this.data.scene.runs[0], item, this.data.topology);
    if (own) openMenu(this.rows.columns[0].text(row), rowMenu(this.data, own, this.context, move), at);
  }

  /** Dragging changes the order that the text gives, so it works only while that is the one on show. */
  private canReorder(place: number): boolean {
    const { rows, data } = this;
    return (
      rows.sort === "constraint" &&
      place < rows.itemCount &&
      !this.sorted &&
      data.scene.editable &&
      !data.place
    );
  }

  private reorder(place: number, wanted: number): void {
    const { itemCount, unsorted } = this.rows;
    const gap = Math.min(wanted, itemCount);
    if (gap === place || gap === place + 1) return;
    const [constraint, before] = [this.rowAt(place), gap < itemCount ? this.rowAt(gap) : null];
    this.context.send({
      type: "edit",
      revision: this.revision,
      edit: { type: "reorder", constraint, before },
    });
    this.active = unsorted ? constraint : gap > place ? gap - 1 : gap;
  }

  private get revision(): number {
    return this.data.scene.revision;
  }

  private selectedRow({ snapshot: { selection } }: ViewData): number {
    return selection ? this.rows.rowOf(selection.item) : -1;
  }

  private itemOf(row: number): AnyItem | null {
    return row >= 0 && row < this.rows.count ? this.rows.itemAt(row) : null;
  }

  private rowOf({ target }: Event): number {
    const index = (target as Element).closest(".table-body .table-row")?.getAttribute("aria-rowindex");
    return index ? this.rowAt(Number(index) - 2) : -1;
  }

  private rowAt(place: number): number {
    return this.order ? this.order[place] : place;
  }

  private placeOf(row: number): number {
    return this.order ? this.order.indexOf(row) : row;
  }
}
