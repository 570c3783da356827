import { greatest, range } from "d3";
import type { Rect } from "./geometry/plane";

export type Arrangement = "side-by-side" | "overlaid";

/** None of it changes with what the texts hold, or the scene would jump at each step. */
export interface PaneLayout {
  /** Where runs are drawn. All are of one size, so that one camera serves. */
  readonly panes: readonly Rect[];
  /** The width and height of each pane's part of the stage. */
  readonly cell: readonly [number, number];
  /** A strip for each run's name, where there are several. */
  readonly titles: readonly Rect[];
  /** A strip for each pane's stretch, where the scene can have one. */
  readonly readouts: readonly Rect[];
  readonly legend: Rect;
}

export const LINE_HEIGHT = 16;
export const TITLE_HEIGHT = 20;
export const TITLE_LINE = 13;
/** Kept clear along the top for the stage's switches. */
const SWITCH_ROW = 24;
/** Of the legend's two rows. Under `NARROW` it has four. */
const LEGEND_HEIGHT = 32;
export const NARROW = 330;
/** The widths from which a stretch takes one line, and from which it shares its run's title's. */
const READOUT = { oneLine: 250, inTitle: 440 };
const TITLE_SHARE = 0.36;
/** Under this width a title gets a second line. */
const TITLE_WRAPS = 150;
/** A scene this much wider than high gets a whole row for each run. */
const FLAT = 5;

/** A pane this large is likely on a projector, and gets larger marks and text. */
export function isSpacious({ width, height }: Rect): boolean {
  return width > 640 && height > 380;
}

/** A pane this low has room for few labels, of one line each. */
export function isShallow({ height }: Rect): boolean {
  return height < 110;
}

export interface LayoutOptions {
  readonly runs?: number;
  readonly arrangement?: Arrangement;
  /** The scene's width over its height. */
  readonly aspect?: number;
  /** The width and height that the switches take of the top right corner. */
  readonly switches?: readonly [number, number];
  readonly stretches?: boolean;
}

/** Runs that are side by side get the grid that draws the scene largest. */
export function layOut(width: number, height: number, options: LayoutOptions = {}): PaneLayout {
  const { runs = 1, arrangement, aspect = 1, switches = [0, 0], stretches } = options;
  const legendHeight = (width < NARROW ? 2 : 1) * LEGEND_HEIGHT;
  const legend = { x: 0, y: Math.max(1, height - legendHeight), width, height: legendHeight };
  const readoutHeight = (across: number): number =>
    !stretches ? 0 : LINE_HEIGHT * (across >= READOUT.oneLine ? 1 : 2);
  const top = switches[0] > 0 ? Math.max(SWITCH_ROW, switches[1]) : 0;

  if (runs <= 1 || arrangement === "overlaid") {
    const perRow = Math.max(1, Math.min(runs, Math.floor(width / 120)));
    const across = Math.min(width / perRow, 240);
    const titles = range(runs > 1 ? runs : 0).map((index) => ({
      x: (index % perRow) * across,
      y: top + Math.floor(index / perRow) * TITLE_HEIGHT,
      width: across,
      height: TITLE_HEIGHT,
    }));
    const sharesRow = runs <= 1 && width - switches[0] >= READOUT.oneLine;
    const under = titles.length > 0 ? titles[runs - 1].y + TITLE_HEIGHT + 2 : top;
    const readout = sharesRow
      ? { x: 0, y: 4, width: width - switches[0], height: readoutHeight(width) }
      : { x: 0, y: under, width, height: readoutHeight(width) };
    const y = Math.max(under, readout.y + readout.height);
    const panes = [{ x: 0, y, width, height: Math.max(1, legend.y - y) }];
    return { panes, cell: [width, height], titles, readouts: stretches ? [readout] : [], legend };
  }

  const titleOf = (across: number): number => TITLE_HEIGHT + (across < TITLE_WRAPS ? TITLE_LINE : 0);
  const headOf = (across: number): number =>
    titleOf(across) + (across >= READOUT.inTitle ? 0 : readoutHeight(across));
  const cell = (columns: number): [number, number] => [
    width / columns,
    (legend.y - top) / Math.ceil(runs / columns),
  ];
  const scale = (columns: number): number => {
    const [across, down] = cell(columns);
    const filled = runs / (columns * Math.ceil(runs / columns));
    return filled * filled * Math.min((across - 30) / aspect, down - headOf(across) - 20);
  };
  const columns = aspect >= FLAT ? 1 : (greatest(range(1, runs + 1), scale) ?? runs);
  const [across, down] = cell(columns);
  const head = headOf(across);
  const titles = range(runs).map((index) => ({
    x: (index % columns) * across,
    y: top + Math.floor(index / columns) * down,
    width: across,
    height: titleOf(across),
  }));
  const readouts = titles.map(({ x, y }) =>
    across >= READOUT.inTitle
      ? { x: x + TITLE_SHARE * across, y: y + 1, width: (1 - TITLE_SHARE) * across, height: LINE_HEIGHT }
      : { x, y: y + titleOf(across), width: across, height: head - titleOf(across) },
  );
  return {
    panes: titles.map(({ x, y }) => ({ x, y: y + head, width: across, height: Math.max(1, down - head) })),
    cell: [across, height / Math.ceil(runs / columns)],
    titles,
    readouts: stretches ? readouts : [],
    legend,
  };
}
