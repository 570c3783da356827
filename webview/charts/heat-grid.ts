import type { HeatMap } from "../../src/protocol";

/** A heat map at no more cells than there are pixels for. */
export interface HeatGrid {
  readonly columns: number;
  readonly rows: number;
  /** The columns from this one on lie beyond the last sample. */
  readonly filled: number;
  /** Column by column: the worst residual of all that a cell covers. */
  readonly values: Float32Array;
}

/** Columns stand for the passes 0 to `lastPass`. Between samples, the earlier one holds. */
export function heatGrid(
  heat: HeatMap,
  pass: Float64Array,
  lastPass: number,
  room: { readonly width: number; readonly height: number },
): HeatGrid {
  const columns = Math.max(1, Math.min(lastPass + 1, Math.floor(room.width)));
  const rows = Math.max(1, Math.min(heat.rows, Math.floor(room.height)));
  const values = new Float32Array(columns * rows);
  let filled = 0;
  for (let sample = 0; sample < pass.length; sample++) {
    const column = Math.floor((pass[sample] * columns) / (lastPass + 1));
    for (; filled > 0 && filled < column; filled++)
      values.copyWithin(filled * rows, (filled - 1) * rows, filled * rows);
    filled = column + 1;
    for (let row = 0; row < heat.rows; row++) {
      const cell = column * rows + Math.floor((row * rows) / heat.rows);
      const value = heat.values[sample * heat.rows + row];
      if (Number.isNaN(value) || Math.abs(value) > Math.abs(values[cell])) values[cell] = value;
    }
  }
  return { columns, rows, filled, values };
}
