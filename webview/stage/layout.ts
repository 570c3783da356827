import { greatest, range } from "d3";
import { LEGEND_HEIGHT } from "./furniture/legend";
import type { Rect } from "./geometry/plane";

export type Arrangement = "side-by-side" | "overlaid";

export interface Layout {
  /** Where runs are drawn. All are of one size, so that one camera serves. */
  readonly panes: readonly Rect[];
  /** A strip above each pane, where there are several. */
  readonly titles: readonly Rect[];
  readonly legend: Rect;
}

const TITLE_HEIGHT = 22;
/** Kept clear along the top for the stage's switches. */
const BUTTON_ROW = 26;

/** Splits the stage into the grid that draws a scene of this shape (width over height) largest. */
export function layOut(
  width: number,
  height: number,
  count: number,
  aspect: number,
  buttons: boolean,
): Layout {
  const legend = { x: 0, y: Math.max(1, height - LEGEND_HEIGHT), width, height: LEGEND_HEIGHT };
  const top = buttons ? BUTTON_ROW : 0;
  if (count <= 1)
    return { panes: [{ x: 0, y: top, width, height: Math.max(1, legend.y - top) }], titles: [], legend };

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
  const titles = range(count).map((place) => ({
    x: (place % columns) * across,
    y: top + Math.floor(place / columns) * down,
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
