import { sum } from "d3";

export interface Tile {
  /** The least width at which it can be read. */
  readonly least: number;
  /** For a heat map, the place of its run. They come after all other charts. */
  readonly run?: number;
}

/** The least height of a row, where a page has several. */
const ROW = 135;

/**
 * Shares charts out over pages of rows. The runs' heat maps stand side by side, and where they do not all fit, the
 * scene's own and the inspected one come first. A `slide` has one plot, or the heat maps.
 */
export function pagesOf<Chart extends Tile>(
  charts: readonly Chart[],
  { width, height }: { readonly width: number; readonly height: number },
  inspected: number,
  slide: boolean,
): Chart[][][] {
  const fits = (row: readonly Chart[]): boolean => sum(row, ({ least }) => least) <= width;
  const inRows = (groups: readonly Chart[][]): Chart[][] =>
    groups.reduce<Chart[][]>((rows, group) => {
      const joined = [...(rows.at(-1) ?? []), ...group];
      return fits(joined) ? [...rows.slice(0, -1), joined] : [...rows, group];
    }, []);
  const perPage = Math.max(1, Math.floor(height / ROW));
  const inPages = (rows: readonly Chart[][]): Chart[][][] =>
    rows.flatMap((_, row) => (row % perPage === 0 ? [rows.slice(row, row + perPage)] : []));

  const lines = charts.filter(({ run }) => run === undefined).map((chart) => [chart]);
  const heats = charts.filter(({ run }) => run !== undefined);
  const isLater = ({ run }: Chart): number => Number(run !== 0 && run !== inspected);
  const ordered = fits(heats) ? heats : heats.toSorted((a, b) => isLater(a) - isLater(b));
  const heatRows = inRows(ordered.map((chart) => [chart]));
  if (slide) return [...lines.map((row) => [row]), ...inPages(heatRows)];
  const stacked = [...lines, ...heatRows];
  return inPages(stacked.length <= perPage ? stacked : inRows(stacked));
}
