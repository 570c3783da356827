import type { AnyItem, Names } from "../../../src/protocol";
import { estimateWidth } from "../../stage/labels/text";
import type { ViewData } from "../../view-data";

export interface Column {
  readonly name: string;
  readonly tooltip: string;
  /** The pixels that it needs. Spare room is shared out in proportion. */
  readonly width: number;
  /** Where not all fit, the columns with the highest of these are left out. */
  readonly priority: number;
  readonly numeric?: boolean;
  /** The first click sorts from the largest down. */
  readonly largestFirst?: boolean;
  /** Its sort keys change only with the scene. */
  readonly fixed?: boolean;
  text(row: number): string;
  /** Returns each row's sort key. It may do work for all the rows at once. */
  keys(): (row: number) => number;
  /** The colour of a mark beside the text. */
  swatch?(row: number): string;
}

/** What one table lists at one moment. Cells are made only when they are asked for. */
export interface Rows {
  readonly count: number;
  readonly columns: readonly Column[];
  readonly sort: AnyItem["sort"];
  /** The rows from this one on, the contacts, are not in the text. */
  readonly itemCount: number;
  itemAt(row: number): AnyItem;
  /** -1 if it has none here. */
  rowOf(item: AnyItem): number;
  /** The row whose work is next, or -1. */
  readonly next: number;
  readonly empty: string;
  /** The row at each place while no column sorts them, if that is not the written order. */
  readonly unsorted?: Int32Array;
  /** For a game: 1 for each row that its world does not have at this moment. */
  readonly absent?: Uint8Array;
  /** Whether a row takes no part just now. */
  idle(row: number): boolean;
}

export type RowSource = (data: ViewData) => Rows;

/** Holds "−1.234e−12", in a wide font such as DejaVu Sans too. */
export const NUMBER_WIDTH = 78;
const CHARACTER = 6.3;
const GAP = 8;
const PADDING = 22;
const LONGEST_ID = 24;
const IDS_SAMPLED = 200;

export function textWidth(characters: number): number {
  return Math.ceil(CHARACTER * characters);
}

/** About the width of the widest id in characters, without reading a million of them. */
export function idLength(names: Names): number {
  const stride = Math.ceil(names.count / IDS_SAMPLED);
  let longest = 4;
  for (let index = names.count - 1; index >= 0; index -= stride)
    longest = Math.max(longest, estimateWidth(names.at(index), 12) / CHARACTER);
  return Math.min(LONGEST_ID, longest);
}

/** The columns that have room, in their own order. A column is better left out than cut off. */
export function fitColumns<Each extends Pick<Column, "width" | "priority">>(
  columns: readonly Each[],
  room: number,
): Each[] {
  let left = room - PADDING;
  const kept = columns
    .toSorted((a, b) => a.priority - b.priority)
    .filter(({ width, priority }) => {
      const fits = priority === 0 || width + GAP <= left;
      if (fits) left -= width + GAP;
      return fits;
    });
  return columns.filter((column) => kept.includes(column));
}
