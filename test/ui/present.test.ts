import { readTexts } from "../support/text-faults.mjs";
import { expect, test } from "../support/ui.mjs";
import { expectMoment, pointIn } from "../support/view.mjs";

test("the text follows its setting, and Present takes the window until Escape gives it back", async ({
  code,
}) => {
  const { page } = code;
  const window = page.viewportSize();
  await page.setViewportSize({ width: 1920, height: 1080 });
  await code.openCopy("examples/two-rods.scene.json");
  await code.step("F5");
  const view = await code.view();
  const heightOfText = async () => (await view.locator(".position").boundingBox()).height;
  const usual = await heightOfText();
  await code.configure("tautline.view.textSize", 18);
  await expect.poll(heightOfText).toBeCloseTo(1.5 * usual, 0);

  // The pointer still lands where it points.
  const [pin, middle, end] = await Promise.all(
    ["P0", "P1", "P2"].map((id) => pointIn(view.locator(`[data-particle="${id}"]`))),
  );
  await page.mouse.move(...end);
  await page.mouse.down();
  await page.mouse.move(end[0] - (middle[0] - pin[0]) / 2, end[1], { steps: 3 });
  await page.mouse.up();
  await expect.poll(async () => JSON.parse(await code.text()).particles[2].position[0]).toBeCloseTo(3, 1);

  await code.configure("tautline.view.textSize", undefined);
  await expect.poll(heightOfText).toBe(usual);

  const widthOfView = () => view.evaluate(() => innerWidth);
  const before = await widthOfView();
  await code.command("tautline.present");
  await expect.poll(widthOfView).toBe(1920);
  await expect.poll(() => view.evaluate(() => document.hasFocus())).toBe(true);
  await code.step("PageDown", "PageDown", "PageUp");
  await expectMoment(view, "pass 1/2");
  await code.press("F10");
  await expectMoment(view, "pass 2/2");
  const { faults, smallest } = await readTexts(view);
  expect([faults, await widthOfView()]).toEqual([[], 1920]);
  expect(smallest.size, smallest.text).toBeGreaterThanOrEqual(18);

  await code.press("Escape");
  await expect.poll(widthOfView).toBe(before);
  await page.setViewportSize(window);
});
