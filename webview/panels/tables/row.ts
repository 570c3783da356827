import type { AnyItem } from "../../../src/protocol";
import type { ViewContext } from "../../component";
import type { MenuEntry } from "../../controls/menu";
import { fill, html, setAttribute, setText } from "../../dom";
import { itemMenu } from "../../stage/item-menu";
import type { ViewData } from "../../view-data";
import type { Rows } from "./columns";

export interface RowLook {
  readonly place: number;
  /** Only the row that the keyboard is on has one. */
  readonly id: string | null;
  readonly selected: boolean;
  readonly breakpoint: boolean;
  readonly drag: "held" | "above" | "below" | null;
}

/** Makes a pooled element show a row, touching only what differs. */
export function paintRow(element: HTMLElement, rows: Rows, row: number, look: RowLook): void {
  const { columns } = rows;
  if (element.childElementCount !== columns.length) {
    fill(element, ...columns.map(() => html("div", { role: "gridcell" })));
  }
  const marks = [row === rows.next && "next", look.breakpoint && "breakpoint"].filter(
    (mark) => mark !== false,
  );
  setAttribute(element, "id", look.id);
  // The header is row 1.
  setAttribute(element, "aria-rowindex", look.place + 2);
  setAttribute(element, "aria-selected", look.selected);
  setAttribute(element, "aria-description", marks.join(", ") || null);
  setAttribute(element, "class", ["table-row", ...marks, ...(rows.idle(row) ? ["idle"] : [])].join(" "));
  setAttribute(element, "data-drag", look.drag);
  setAttribute(element, "data-row", columns[0].text(row));
  columns.forEach((column, place) => {
    const cell = element.children[place] as HTMLElement;
    const text = column.text(row);
    setText(cell, text);
    setAttribute(cell, "title", column.numeric ? null : text);
    setAttribute(cell, "data-column", column.name);
    setAttribute(cell, "class", column.swatch ? "numeric swatched" : column.numeric ? "numeric" : null);
    if (column.swatch) cell.style.setProperty("--swatch", column.swatch(row));
  });
}

/** The stage's menu for an item, and where the row can be moved, the moves that a drag makes. */
export function rowMenu(
  { scene, snapshot, topology }: ViewData,
  item: AnyItem,
  { send, stage }: ViewContext,
  move: { readonly place: number; before(gap: number): void } | null,
): MenuEntry[] {
  const entries = itemMenu(scene, snapshot, item, { send, rewind: () => stage.rewind() });
  if (!move) return entries;
  const { place } = move;
  const last = place === topology.constraintCount - 1;
  return [
    ...entries,
    "separator",
    { label: "Move up", detail: "Alt+↑", disabled: place === 0, run: () => move.before(place - 1) },
    { label: "Move down", detail: "Alt+↓", disabled: last, run: () => move.before(place + 2) },
  ];
}
