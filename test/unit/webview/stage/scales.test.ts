import { lab, range, rgb } from "d3";
import { expect, test } from "vitest";
import { roundDown, roundToPixel } from "../../../../webview/numbers";
import { ErrorScale, errorLimit, INVALID_SHADE, SHADES } from "../../../../webview/stage/colour-scales";
import { styleOfShade } from "../../../../webview/stage/draw-context";
import { DARK_PALETTE, LIGHT_PALETTE } from "../../../../webview/stage/palette";
import { example, open } from "./support";

const scaleOf = async (scene, palette = LIGHT_PALETTE) => {
  const { state } = await open(scene);
  return new ErrorScale(errorLimit(state.scene.runs, state.snapshot), palette);
};
const rod = (span: number, length: number) => ({
  particles: [{ position: [0, 0] }, { position: [span, 0] }],
  constraints: [{ a: 0, b: 1, length }],
});

function contrast(a: string, b: string) {
  const luminance = (color: string) => {
    const { r, g, b } = rgb(color);
    const linear = (value: number) => (value <= 10 ? value / 3294 : ((value / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
  };
  return Math.max(luminance(a) / luminance(b), luminance(b) / luminance(a));
}

test("the scale ends near a link's length in any units, or beyond the worst stretch at the start", async () => {
  expect((await scaleOf(rod(2, 1))).limit).toBe(1);
  expect((await scaleOf(rod(120, 100))).limit).toBe(100);
  expect((await scaleOf(rod(0.001, 0.001))).limit).toBe(0.001);
  expect((await scaleOf(rod(40, 1))).limit).toBe(100);
  expect((await scaleOf({})).limit).toBe(1);
});

test("the scale grows to cover what is on show, but not for a run that has left the others, and then keeps still", async () => {
  const chain = { type: "chain", from: [0, 0], to: [0, -15], links: 15, endMass: 1e5 };
  const { state, send } = await open({ solver: { passes: 1 }, world: {}, builders: [chain] });
  const limit = (earlier = 0) => errorLimit(state.scene.runs, state.snapshot, earlier);
  expect(limit()).toBe(1);
  await send({ type: "scrub", to: 600, released: true });
  const worst = Math.max(...state.snapshot.runs[0].errors);
  expect(worst).toBeGreaterThan(10);
  expect(limit(1)).toBe(10 ** Math.ceil(Math.log10(worst)));
  await send({ type: "restart" });
  expect([limit(10), limit(1000)]).toEqual([10, 1]);

  const compared = await open({ ...JSON.parse(example("two-rods")), compare: [{ solver: { omega: 3 } }] });
  await compared.step("pass", 30);
  expect(compared.state.snapshot.runs[1].residual[0]).toBeGreaterThan(1e4);
  expect(errorLimit(compared.state.scene.runs, compared.state.snapshot)).toBe(1);
});

test("shades are symmetric, rise with the error and stop at the ends", async () => {
  const scale = await scaleOf(rod(2, 1));
  const errors = [0, 1e-3, 1e-2, 0.1, 0.5, 1];
  const shades = errors.map((error) => scale.shade(error) - SHADES);
  expect(shades).toEqual([...new Set(shades)].sort((a, b) => a - b));
  expect(errors.map((error) => SHADES - scale.shade(-error))).toEqual(shades);
  expect([shades[0], scale.shade(1e30), scale.shade(-1e30)]).toEqual([0, 2 * SHADES, 0]);
  expect([NaN, Infinity].map((error) => scale.shade(error))).toEqual([INVALID_SHADE, INVALID_SHADE]);
});

test("a shade is the nearest to where the legend puts its error", async () => {
  const scale = await scaleOf(rod(120, 100));
  const errors = range(-4, 3, 0.01).flatMap((power) => [10 ** power, -(10 ** power)]);
  expect(errors.map((error) => scale.shade(error))).toEqual(
    errors.map((error) => SHADES + Math.round(SHADES * scale.level(error))),
  );
});

test("width and hollowness say what colour says", async () => {
  const scale = await scaleOf(example("two-rods"));
  const errorStyle = (error: number) => styleOfShade({ scale }, scale.shade(error), 1);
  expect(errorStyle(0.5).width).toBeGreaterThan(1.3 * errorStyle(0.005).width);
  expect([errorStyle(-0.1).hollow, errorStyle(0).hollow, errorStyle(0.1).hollow]).toEqual([
    true,
    false,
    false,
  ]);
});

test.each([LIGHT_PALETTE, DARK_PALETTE])(
  "the two signs differ along blue-yellow, and text is legible on $background",
  async (palette) => {
    const scale = await scaleOf(rod(2, 1), palette);
    // Red-green colour blindness leaves this axis.
    for (const error of [0.01, 0.1, 1])
      expect(lab(scale.stroke(error)).b - lab(scale.stroke(-error)).b).toBeGreaterThan(40);
    for (const role of ["foreground", "muted", "next", "selection", "delta", "force", "invalid"]) {
      expect(contrast(palette[role], palette.background), role).toBeGreaterThan(4.5);
    }
  },
);

test("round numbers", () => {
  expect([1, 1.99, 2, 4.9, 5, 999, 0.3, 1e-7, 0.1 + 0.2 - 0.1].map(roundDown)).toEqual([
    1, 1, 2, 2, 5, 500, 0.2, 1e-7, 0.2,
  ]);
  expect([roundToPixel(1.23456, 100), roundToPixel(123.456, 1.2), roundToPixel(-0.0001, 100)]).toEqual([
    1.23, 123, 0,
  ]);
});
