import { expect, test } from "vitest";
import { pagesOf } from "../../../../webview/charts/pages";

/** A residual plot "R" and each run's heat map, with "/" between rows and "|" between pages. */
function pages(runs: number, width: number, height: number, inspected = 0, slide = false): string {
  const heats = Array.from({ length: runs }, (_, run) => ({ least: 120, run }));
  return pagesOf([{ least: 225 }, ...heats], { width, height }, inspected, slide)
    .map((page) => page.map((row) => row.map(({ run }) => run ?? "R").join("")).join("/"))
    .join("|");
}

test("heat maps stay side by side: next to the residuals, under them, or a page away", () => {
  expect([pages(2, 490, 100), pages(3, 490, 100), pages(3, 490, 280)]).toEqual(["R01", "R|012", "R/012"]);
});

test("of heat maps that do not all fit, the scene's own and the inspected one come first", () => {
  expect(pages(5, 370, 100, 4)).toBe("R|041|23");
  expect(pages(3, 370, 100, 2)).toBe("R|012");
});

test("a slide has one plot, however much room there is", () => {
  expect(pages(2, 900, 600, 0, true)).toBe("R|01");
});
