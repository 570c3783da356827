import { expect, test } from "../support/ui.mjs";
import { expectMoment, pointIn, said } from "../support/view.mjs";

test("a contact is stepped to, selected on the stage, and stopped at", async ({ code }) => {
  await code.openScene({
    world: { gravity: [0, -10], ground: { y: 0, friction: 0.5 }, collisions: "all" },
    particles: [{ id: "ball", position: [0, 0.5], radius: 0.5, mass: 2, velocity: [1, 0] }],
  });
  await code.step("F5", "F11");
  const view = await code.view();
  await expect.poll(() => said(view, ".derivation")).toMatch(/^Next ball~ground contact/);

  // Expanded, it has the height of its lines, and stays in its place.
  await view.getByRole("button", { name: "Show more of the arithmetic" }).click();
  const bottomOf = (selector) =>
    view.locator(selector).evaluate((element) => element.getBoundingClientRect().bottom);
  expect(await bottomOf(".derivation-outcome")).toBeLessThanOrEqual(await bottomOf(".arithmetic"));
  expect((await bottomOf(".derivation-body")) - (await bottomOf(".derivation-body > div"))).toBeLessThan(2);
  await view.getByRole("button", { name: "Show less of the arithmetic" }).click();

  await code.step("F11");
  await view.locator(".stage-root:not([data-moving])").waitFor();
  const at = await pointIn(view.locator('[data-role="contacts"]'));
  await code.page.mouse.click(...at);
  await expect.poll(() => said(view, ".derivation")).toMatch(/^ball~ground contact.* force 20/);

  await code.page.mouse.click(...(await pointIn(view.locator('[data-role="contacts"]'))), {
    button: "right",
  });
  await view.getByRole("menuitem", { name: "Add breakpoint" }).click();
  await view.locator('[data-role="breakpoints"]').waitFor();
  await code.caughtUp();
  await code.focusText();
  await code.step("F5");
  await expectMoment(view, /frame 1\s*pass 2\//);
});
