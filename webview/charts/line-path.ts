import type { Axis } from "./axes";

/**
 * An SVG path through samples sorted by x. It breaks at a value that has no place. Samples that share a
 * column of pixels are drawn as that column's first, highest, lowest and last, so no spike is lost.
 */
export function linePath(xs: ArrayLike<number>, ys: ArrayLike<number>, x: Axis, y: Axis): string {
  let path = "";
  let command = "M";
  let column: number[] = [];
  let columnX = NaN;
  const flush = (): void => {
    const heights =
      column.length > 4
        ? [column[0], Math.min(...column), Math.max(...column), column[column.length - 1]]
        : column;
    for (const height of heights) {
      path += `${command}${columnX.toFixed(1)},${height.toFixed(1)}`;
      command = "L";
    }
    column = [];
  };
  for (let i = 0; i < xs.length; i++) {
    const [px, py] = [x.place(xs[i]), y.place(ys[i])];
    if (Number.isNaN(px + py)) {
      flush();
      command = "M";
      continue;
    }
    if (column.length === 0 || Math.abs(px - columnX) >= 1) {
      flush();
      columnX = px;
    }
    column.push(py);
  }
  flush();
  return path;
}
