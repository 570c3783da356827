import { settled } from "../support/settled.mjs";
import { readTexts } from "../support/text-faults.mjs";
import { expect, onLaptop, test } from "../support/ui.mjs";
import { button, expectMoment, pointIn, said, showTab } from "../support/view.mjs";

const field = (view, name) => view.getByRole("textbox", { name });
const menu = (view, name) => view.getByRole("menuitem", { name }).click();

async function type(code, view, name, text) {
  await field(view, name).selectText();
  await code.page.keyboard.type(text);
  await code.press("Enter");
}

test("a pendulum with a heavy end is built from an empty scene, in the view alone", async ({ code }) => {
  await onLaptop(code);
  await code.command("tautline.newScene", "Empty");
  const view = await code.view();
  const { mouse } = code.page;
  const text = () => code.evaluate((vscode) => vscode.window.visibleTextEditors[0].document.getText());
  // The view follows the text a moment later, and a click on what it showed before is dropped.
  const written = (read) =>
    expect.poll(async () => {
      const scene = JSON.parse(await text());
      await settled(view);
      return read(scene);
    });
  const particle = async (id) => {
    await view.locator(".stage-root:not([data-moving])").waitFor();
    return pointIn(view.locator(`[data-particle="${id}"]`).first());
  };
  const onStage = async (across, down, entry) => {
    await mouse.click(...(await pointIn(view.locator(".stage-view"), across, down)), { button: "right" });
    await menu(view, entry);
  };
  await view.getByText("turn gravity on").waitFor();
  await onStage(0.5, 0.3, "Turn gravity on");
  await button(view, "Step frame").waitFor();
  await onStage(0.45, 0.3, "Add a particle");
  await mouse.click(...(await particle("P0")), { button: "right" });
  await menu(view, "Pin");
  await written(({ particles }) => particles[0].pinned).toBe(true);
  await onStage(0.77, 0.57, "Add a particle");
  await mouse.click(...(await particle("P1")), { button: "right" });
  await menu(view, "Link with a rod");
  await mouse.click(...(await particle("P0")));
  await written(({ constraints }) => constraints?.length).toBe(1);

  await mouse.move(...(await particle("P1")));
  await mouse.down();
  await mouse.move(...(await pointIn(view.locator(".stage-view"), 0.7, 0.6)), { steps: 3 });
  await mouse.up();
  await written(({ constraints }) => constraints[0].length).toBeGreaterThan(0);
  await mouse.click(...(await particle("P1")));
  await type(code, view, "Mass", "20");
  await written(({ particles }) => particles[1].mass).toBe(20);
  expect(await text()).not.toMatch(/.{51}|\d{5}/);

  await button(view, "c0").click();
  await type(code, view, "Stiffness", "500");
  await expect.poll(() => said(view, ".properties .form-problem")).toMatch(/^Stiffness must be from 0 to 1/);
  await type(code, view, "Stiffness", "0.9");
  await type(code, view, "Length", "1.5");
  await written(({ constraints }) => constraints).toEqual([
    { type: "rod", a: "P1", b: "P0", length: 1.5, stiffness: 0.9 },
  ]);
  await type(code, view, "Length", "2");
  await written(({ constraints }) => constraints[0].length).toBe(2);
  await code.press("Control+z");
  await written(({ constraints }) => constraints[0].length).toBe(1.5);
  await expect.poll(() => field(view, "Length").inputValue()).toBe("1.5");

  await button(view, "Solver settings").click();
  await type(code, view, "Gravity y", "-3");
  await written(({ world }) => world).toEqual({ gravity: [0, -3] });
  const moves = view.getByRole("checkbox", { name: "Move under gravity" });
  await moves.click();
  await written(({ world }) => world).toBeUndefined();
  await field(view, "Substeps").waitFor({ state: "detached" });
  await moves.click();
  await written(({ world }) => world).toEqual({ gravity: [0, -3] });
  await code.press("Escape");
  await button(view, "Play").click();
  await expectMoment(view, /frame [1-9]\d/);
  await button(view, "Pause").click();
  await button(view, "Play").waitFor();
  await settled(view);
  await field(view, "Length").waitFor();

  // That a drag is recorded is said by a button, which covers nothing and goes with the drags.
  await mouse.move(...(await particle("P1")));
  await mouse.down();
  await mouse.move(...(await pointIn(view.locator(".stage-view"))), { steps: 2 });
  await mouse.up();
  await button(view, "Drags").click();
  const [drags, stage] = await Promise.all(
    [".drags", ".stage-view"].map((part) => view.locator(part).boundingBox()),
  );
  expect(drags.y).toBeGreaterThanOrEqual(stage.y + stage.height);
  await menu(view, "Save as events");
  await button(view, "Drags").waitFor({ state: "hidden" });
  expect(await text()).toContain('"move": "P1"');
  expect(await text()).not.toMatch(/.{51}|\d{5}/);
});

test("rows move their turns, runs are inspected and set from Compare, and Pause ends a long Go to", async ({
  code,
}) => {
  await onLaptop(code);
  await code.openScene({
    solver: { order: ["chain.link[2]", "chain.link[0]"] },
    world: {},
    builders: [{ type: "chain", from: [0, 0], to: [3, 0], links: 3 }],
    compare: [
      { title: "Variant 1" },
      { title: "Variant 2" },
      { title: "Substeps for passes", solver: { passes: 1, substeps: 8 } },
    ],
  });
  await code.step("F5");
  const view = await code.view();
  const written = (read) => expect.poll(async () => read(JSON.parse(await code.text())));

  await showTab(view, "Constraints");
  const row = (link) => view.locator(`[data-row="chain.link[${link}]"]`);
  const { mouse } = code.page;
  await mouse.move(...(await pointIn(row(0))));
  await mouse.down();
  await mouse.move(...(await pointIn(row(2), 0.5, 0.1)), { steps: 3 });
  await mouse.up();
  await written(({ solver }) => solver.order).toEqual(["chain.link[0]", "chain.link[2]"]);
  await expect.poll(() => row(2).getAttribute("aria-rowindex")).toBe("3");
  await row(1).click();

  await showTab(view, "Compare");
  await button(view, "Remove Variant 1").click();
  await button(view, "Remove Variant 1").waitFor({ state: "detached" });
  await button(view, "Add variant").click();
  await menu(view, "A copy to change");
  await button(view, "Inspect Variant 4").click();
  await expect.poll(() => said(view, '.run-name[aria-pressed="true"] b')).toBe("Variant 4");
  expect(await said(view, ".runs-heading")).toContain("Residual");
  await view.getByRole("radio", { name: "All" }).click();
  await type(code, view, "Compliance", "0.01");
  await written(({ compare }) => compare[2]).toEqual({
    title: "Variant 4",
    set: { chain: { link: { compliance: 0.01 } } },
  });
  expect((await readTexts(view)).faults).toEqual([]);

  for (const pause of [button(view, "Pause"), code.page.locator(".codicon-debug-pause:visible")]) {
    await code.command("tautline.goTo", null, "frame 9000000");
    expect((await code.stopAfter(() => pause.click())).reason).toBe("pause");
    await button(view, "Play").waitFor();
  }
});

test("in a joint file the Mistakes say why they are disabled", async ({ code }) => {
  await code.openScene("world { entity a { position = (0, 0, 0) mass = 1 } }\n", "test.pwe");
  const view = await code.openView();
  await showTab(view, "Mistakes");
  await view.getByText("A joint file has no way to name a bug").waitFor();
});

test("in the dock, Compare has its plot and every run's ending in sight", async ({ code }) => {
  await onLaptop(code);
  await code.stopAfter(() => code.command("tautline.openLesson", "jacobi"));
  const view = await code.view();
  await code.step("Shift+F11", "Shift+F11", "Shift+F11");
  await view.locator('[data-panels="dock"] .compare').waitFor();
  await expect
    .poll(() => view.locator(".run-ending").allInnerTexts())
    .toEqual(Array(3).fill(expect.stringMatching(/^pass|^not yet/)));
  const overflow = (panel) => panel.parentElement.scrollHeight - panel.parentElement.clientHeight;
  expect(await view.locator(".compare").evaluate(overflow)).toBe(0);
  expect((await view.locator(".compare .chart-area").boundingBox()).height).toBeGreaterThan(80);
  expect((await readTexts(view)).faults).toEqual([]);
});
