import { expect, test } from "vitest";
import { arrange, textZoom } from "../../../webview/room";
import { layOut } from "../../../webview/stage/layout";

const LAPTOP = {
  width: 509,
  height: 676,
  mode: "all",
  arithmetic: "none",
  opened: null,
  largeTab: false,
  tall: false,
  compares: false,
} as const;
const inLaptop = (more) => arrange({ ...LAPTOP, ...more });

test("on a laptop the arithmetic and the tab take turns, until the user opens a tab", () => {
  expect(inLaptop({ arithmetic: "some" })).toMatchObject({
    panels: "dock",
    hasTab: true,
    hasArithmetic: false,
  });
  expect(inLaptop({ arithmetic: "first" })).toMatchObject({
    panels: "dock",
    hasTab: false,
    hasArithmetic: true,
  });
  expect(inLaptop({ arithmetic: "first", opened: true, largeTab: true })).toMatchObject({
    hasTab: true,
    hasArithmetic: true,
  });
  expect(inLaptop({ opened: false })).toMatchObject({ hasTab: false, hasArithmetic: false });
});

test("panels stand beside a tall scene sooner", () => {
  const panels = (more) => [false, true].map((tall) => inLaptop({ ...more, tall }).panels);
  expect([panels({}), panels({ opened: true }), panels({ width: 760 })]).toEqual([
    ["dock", "dock"],
    ["below", "narrow"],
    ["dock", "beside"],
  ]);
});

test("text follows the setting, and else a large window", () => {
  const projector = { width: 1920, height: 1080 };
  expect([0, 18, 1000, -5].map((size) => textZoom(LAPTOP, size, "all"))).toEqual([1, 1.5, 4, 1]);
  expect(11 * textZoom(projector, 0, "all")).toBeGreaterThan(15);
  expect(11 * textZoom(projector, 9, "present")).toBeGreaterThan(18);
});

test("flat runs get whole rows however low the stage, tall ones columns, and three leave no cell empty", () => {
  const widths = (aspect: number) =>
    layOut(466, 241, { runs: 3, aspect }).panes.map(({ width }) => Math.round(width));
  expect([widths(20), widths(0.1), widths(1.3)]).toEqual([
    [466, 466, 466],
    [155, 155, 155],
    [155, 155, 155],
  ]);
});
