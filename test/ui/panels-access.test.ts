import axe from "axe-core";
import { expect, test } from "../support/ui.mjs";
import { button, expectMoment, said, showTab } from "../support/view.mjs";

async function violations(view, within = "body") {
  const { violations } = await view.evaluate(
    `axe.run(${JSON.stringify(within)}, { resultTypes: ["violations"], preload: false })`,
  );
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
  );
}

async function tabTo(code, target) {
  for (let presses = 0; presses < 30; presses++) {
    if (await target.evaluate((element) => element.matches(":focus"))) return;
    await code.press("Tab");
  }
  throw new Error(`Tab never reaches ${target}.`);
}

test("the keyboard alone works the view, and each step is announced", async ({ code }) => {
  await code.openCopy("examples/two-rods.scene.json");
  const view = await code.openView();
  await button(view, "Restart").focus();
  await tabTo(code, button(view, "Step pass"));
  await code.press("Enter");
  const heard = () => view.locator(".live-region").textContent();
  await expect.poll(heard).toBe("Pass 1 of 2. Residual 1. Next: rod c0, error 1.");
  await code.press("c");
  await expect.poll(heard).toBe("Pass 1 of 2. Residual 1. Next: rod c1, error 1.");

  await code.press("g", "5", "Enter");
  await expectMoment(view, "pass 5");
  await tabTo(code, view.getByRole("slider", { name: "Timeline" }));
  await code.press("ArrowLeft");
  await expectMoment(view, "pass 4");

  await tabTo(code, view.getByRole("application", { name: "Heat map" }));
  await code.press("ArrowLeft", "ArrowLeft");
  // Each pass halves the first rod's error.
  await expect.poll(heard).toBe("c0, pass 3: 0.25");
  await code.press("ArrowDown", "Enter");
  await expect.poll(() => said(view, ".derivation-head")).toMatch(/^Next c1 rod · P1 – P2 · in pass 3/);

  await tabTo(code, view.getByRole("tab", { name: "Constraints" }));
  await code.press("ArrowRight");
  await view.getByRole("grid", { name: "Particles" }).waitFor();
  await code.press("ArrowLeft");
  await tabTo(code, view.getByRole("grid", { name: "Constraints" }));
  await code.press("ArrowDown", "Enter");
  await view.locator('[data-row="c1"][aria-selected="true"]').waitFor();
  await code.press("Alt+ArrowUp");
  await view.locator('[data-row="c1"][aria-rowindex="2"]').waitFor();
});

/** Whether a step in the view starts the stage's animation. */
async function stepGlides(view, moment) {
  const seen = await view.locator(".stage-root").evaluateHandle((stage) => {
    const seen = { gliding: false };
    new MutationObserver(() => (seen.gliding = true)).observe(stage, { attributeFilter: ["data-moving"] });
    return seen;
  });
  await button(view, "Step pass").click();
  await expectMoment(view, moment);
  await view.locator(".stage-root:not([data-moving])").waitFor();
  return (await seen.jsonValue()).gliding;
}

test("axe-core finds nothing in any tab or form, and steps are animated unless motion is reduced", async ({
  code,
  onTestFinished,
}) => {
  await code.openCopy("examples/swinging-chain.scene.json");
  const view = await code.openView();
  await button(view, "Step pass").click();
  await expectMoment(view, "pass 1/8");
  await view.evaluate(axe.source);
  const found = await violations(view);
  for (const tab of await view.getByRole("tab", { selected: false }).allInnerTexts()) {
    await showTab(view, tab);
    found.push(...(await violations(view, ".tabs")));
  }
  for (const opener of ["Solver settings", "Export"]) {
    await button(view, opener).click();
    found.push(...(await violations(view, ".popover:popover-open")));
    await code.press("Escape");
  }
  expect(found).toEqual([]);

  // The tests' editor reduces motion.
  expect(await stepGlides(view, "pass 2/8")).toBe(false);
  onTestFinished(() => code.configure("workbench.reduceMotion", "on"));
  await code.configure("workbench.reduceMotion", "off");
  await view.locator("body:not(.vscode-reduce-motion)").waitFor();
  expect(await stepGlides(view, "pass 3/8")).toBe(true);
});
