import { TWO_RODS } from "../support/two-rods";
import { expect, test } from "../support/ui.mjs";
import { expectMoment, expectPosition, pointIn, positionOf, said, showTab } from "../support/view.mjs";

const stackOf = (code) => code.page.locator(".debug-call-stack .stack-frame .label").allInnerTexts();

test("a drag of the scrubber moves the view all along, and stops the debugger once", async ({ code }) => {
  await code.openScene({ world: { gravity: [0, -36], dt: 1 / 6 }, particles: [{ position: [0, 0] }] });
  await code.step("F5");
  const view = await code.view();
  await showTab(view, "Particles");
  const slider = view.getByRole("slider", { name: "Timeline" });
  const { mouse } = code.page;
  const frame = async () => Number(/frame (\d+)/.exec(await said(view, ".position"))[1]);
  const stops = () => code.evaluate((_vscode, _argument, debug) => debug.stops.length);
  const before = await stops();

  await mouse.move(...(await pointIn(slider, 0.01)));
  await mouse.down();
  await mouse.move(...(await pointIn(slider, 0.6)), { steps: 3 });
  await expect.poll(frame).toBeGreaterThan(50);
  await mouse.move(...(await pointIn(slider, 0.2)), { steps: 3 });
  await code.stopAfter(() => mouse.up());

  const n = Number(await slider.inputValue());
  expect(n).toBeLessThan(40);
  await expect.poll(frame).toBe(n);
  // With g h² = 1, frame n has fallen 1 + 2 + ... + n.
  expect(await positionOf(view, "P0")).toEqual([0, (-n * (n + 1)) / 2]);
  expect(await stops()).toBe(before + 1);
});

test("a click in the heat map goes to that projection", async ({ code }) => {
  await code.openScene(TWO_RODS);
  await code.step("F5");
  await code.command("workbench.view.debug");
  const view = await code.view();
  await code.stopAfter(() => code.command("tautline.goTo", null, "8"));
  await expectMoment(view, /pass 8\b/);

  const point = await pointIn(view.locator(".heat-map canvas"), 0.4, 0.75);
  await code.stopAfter(() => code.page.mouse.click(...point));
  await expect.poll(() => said(view, ".derivation-head .id")).toBe("c1");
  const done = Number(/pass (\d+)/.exec(await said(view, ".position"))[1]);
  expect(done).toBeOneOf([2, 3, 4]);
  await expect
    .poll(() => stackOf(code))
    .toEqual(["c1: rod P1 – P2", `pass ${done + 1} of 8`, "still solve", "test.scene.json"]);
  await showTab(view, "Particles");
  await expectPosition(view, "P1", [1, 0]);
});
