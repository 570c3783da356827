import { greatest, range } from "d3";
import type { Rect } from "./geometry/plane";

/** It never changes with what the legend holds, or the scene would jump at each step. */
const LEGEND_HEIGHT = 36;

export type Arrangement = "side-by-side" | "overlaid";

export interface PaneLayout {
  /** Where runs are drawn. All are of one size, so that one camera serves. */
  readonly panes: readonly Rect[];
  /** A strip for each run's name, where there are several. */
  readonly titles: readonly Rect[];
  readonly legend: Rect;
}

const TITLE_HEIGHT = 22;
/** Kept clear along the top for the stage's switches. */
const BUTTON_ROW = 26;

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
  readonly switches?: boolean;
}

/** Runs that are side by side get the grid that draws the scene largest. */
export function layOut(width: number, height: number, options: LayoutOptions = {}): PaneLayout {
  const { runs: count = 1, arrangement, aspect = 1, switches } = options;
  const legend = { x: 0, y: Math.max(1, height - LEGEND_HEIGHT), width, height: LEGEND_HEIGHT };
  const top = switches ? BUTTON_ROW : 0;
  if (count <= 1 || arrangement === "overlaid") {
    const across = Math.min(width / count, 240);
    const titles =
      count <= 1
        ? []
        : range(count).map((index) => ({ x: index * across, y: top, width: across, height: TITLE_HEIGHT }));
    const y = top + (count <= 1 ? 0 : TITLE_HEIGHT);
    return { panes: [{ x: 0, y, width, height: Math.max(1, legend.y - y) }], titles, legend };
  }

  const cell = (columns: number): [number, number] => [
    width / columns,
    (legend.y - top) / Math.ceil(count / columns),
  ];
  const columns =
    greatest(range(1, count + 1), (tried) => {
      const [across, down] = cell(tried);
      return Math.min((across - 40) / aspect, down - TITLE_HEIGHT - 30);
    }) ?? count;
  const [across, down] = cell(columns);
  const titles = range(count).map((index) => ({
    x: (index % columns) * across,
    y: top + Math.floor(index / columns) * down,
    width: across,
    height: TITLE_HEIGHT,
  }));
  const panes = titles.map((title) => ({
    ...title,
    y: title.y + TITLE_HEIGHT,
    height: Math.max(1, down - TITLE_HEIGHT),
  }));
  return { panes, titles, legend };
}
