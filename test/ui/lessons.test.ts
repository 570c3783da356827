import { expect, test } from "../support/ui.mjs";
import { expectMoment, expectPosition, said, showTab } from "../support/view.mjs";

test("a lesson opens from the walkthrough, paused at its question, and can be stepped and edited", async ({
  code,
}) => {
  const { page } = code;
  await code.command("tautline.showLessons", "two-rods");
  await code.stopAfter(() =>
    page.locator(".getting-started-step.expanded").getByText("Open the scene").click(),
  );
  const view = await code.view();
  await page.locator(".view-line", { hasText: "prediction" }).waitFor();
  await showTab(view, "Particles");
  await expectPosition(view, "middle", [1, 0]);
  expect(await said(view, ".derivation-head .id")).toBe("second");

  await code.step("F11");
  await expectPosition(view, "middle", [2, 0]);
  await code.step("F10");
  await expectPosition(view, "tip", [2.5, 0]);

  // "Now try": a heavy tip hardly moves.
  code.path = await code.evaluate((vscode) => vscode.window.visibleTextEditors[0].document.uri.fsPath);
  await code.select("1", '"mass"');
  await page.keyboard.type("9");
  await expectPosition(view, "tip", [3.62, 0]);
  await expectMoment(view, "pass 2/12");

  await page.locator(".codelens-decoration a", { hasText: "Next" }).click();
  await page.locator(".getting-started-step.expanded", { hasText: "Order" }).waitFor();
  // Only the lesson that was opened is ticked off.
  await expect.poll(() => page.locator(".getting-started-step > .codicon.complete").count()).toBe(1);
});

test("a lesson can be started, changed and read without the walkthrough", async ({ code }) => {
  const { page } = code;
  const row = (text: string) => page.locator(".quick-input-widget .monaco-list-row", { hasText: text });
  async function fromPalette(title: string) {
    await code.command("workbench.action.quickOpen", `>Tautline: ${title}`);
    await row(title).first().click();
  }
  await fromPalette("Open Lesson");
  await code.stopAfter(() => row("2. Two rods undo each other").click());
  await page.locator(".view-line", { hasText: "Alt+F11" }).waitFor();

  await page.locator(".codelens-decoration a", { hasText: "All lessons" }).click();
  await code.stopAfter(() => row("How a correction travels").click());
  await page.locator(".tab.active", { hasText: "lesson-3-order" }).first().waitFor();

  await code.command("tautline.showLessons", "warm-start");
  await page.locator(".getting-started-step.expanded", { hasText: "Warm starting" }).waitFor();

  await fromPalette("Read Lesson");
  await row("5. Why a long chain sags").click();
  await page.locator(".tab", { hasText: "long-chain.md" }).waitFor();
});
