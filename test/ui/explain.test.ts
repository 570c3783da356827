import { expect, test } from "../support/ui.mjs";
import { button, expectMoment, said, showTab } from "../support/view.mjs";

const CHAIN = `{
  // Mine.
  "solver": { "passes": 2 },
  "world": { "drag": 2 },
  "builders": [{ "type": "chain", "id": "chain", "from": [0, 0], "to": [0, -1], "links": 10, "endMass": 20 }]
}`;

test("explains a chain, previews a fix, applies it by keyboard, and undoes it", async ({ code }) => {
  await code.openScene(CHAIN);
  const view = await code.openView();
  await showTab(view, "Explain");
  await expect.poll(() => said(view, ".explain-summary")).toMatch(/^chain\[10\] hangs 1\.\d+ below its pin/);
  expect(await said(view, '[data-share="geometry"] b')).toBe("1");
  expect(await said(view, ".cause")).toMatch(/^Mass ratio\. chain\[10\] is 20 times as heavy/);
  await expect.poll(() => view.locator(".stage-root").textContent()).toContain("at rest");

  const peak = view.locator(".explain-statistics .link");
  await peak.click();
  await expectMoment(view, new RegExp(`^${await peak.innerText()}\\D`));

  await view.locator('[data-parameter="passes"]').click();
  await expect.poll(() => view.locator(".sweep circle").count()).toBe(5);

  const promised = await said(view, '.fix:has(.fix-title:text-is("2 substeps of 1 pass")) .fix-error');
  await button(view, "Apply: 2 substeps of 1 pass").focus();
  await expect.poll(() => view.locator(".stage-root").textContent()).toContain("with the fix");
  await code.press("Enter");
  await expect.poll(() => code.text()).toBe(CHAIN.replace('"passes": 2', '"passes": 1, "substeps": 2'));
  await expect.poll(() => said(view, '[data-share="solver"] b')).toBe(promised.split(" ").at(-1));

  await code.command("tautline.undo");
  await expect.poll(() => code.text()).toBe(CHAIN);
  await expect.poll(() => said(view, ".explain-summary")).toContain("The scene has changed");
});

test("a long explanation shows its progress, leaves the view responsive, and can be cancelled", async ({
  code,
}) => {
  await code.openScene(CHAIN.replace('"links": 10', '"links": 5000'));
  await code.command("tautline.explain");
  const view = await code.view();
  await expect.poll(() => said(view, ".explain-summary")).toMatch(/^(Running|Settling)/);
  await button(view, "Step pass").click();
  await expectMoment(view, /pass 1\/2/);
  await button(view, "Cancel").click();
  await expect.poll(() => said(view, ".explain-summary")).toBe("Cancelled.");
});
