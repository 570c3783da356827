import type { Item } from "../../../src/protocol";
import type { Moment } from "../../part";

export interface Column {
  readonly name: string;
  readonly tooltip: string;
  /** A CSS grid track. */
  readonly width: string;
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
  readonly sort: Item["sort"];
  /** The rows from this one on, the contacts, are no item of the scene. */
  readonly itemCount: number;
  /** The row whose work is next, or -1. */
  readonly next: number;
  readonly empty: string;
  /** Whether a row takes no part just now. */
  idle(row: number): boolean;
}

export type RowSource = (moment: Moment) => Rows;
