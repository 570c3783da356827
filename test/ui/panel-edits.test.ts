import { expect, test } from "../support/ui.mjs";
import { button, expectMoment, exportPicture, said, showTab } from "../support/view.mjs";

const CHAIN = `{
  "world": { "drag": 2 },
  "builders": [{ "type": "chain", "id": "chain", "from": [0, 0], "to": [0, -1], "links": 10, "endMass": 20 }]
}`;
const COMPARED = CHAIN.replace(
  "}]\n",
  '}],\n  "compare": [{ "title": "One" }, { "title": "Two" }, { "title": "Three" }]\n',
);

async function open(code, text) {
  await code.openScene(text);
  const view = await code.openView();
  await expectMoment(view, /pass 0/);
  return view;
}

test("a control that is put back leaves the text as it was, and a tick that is refused does not stay", async ({
  code,
}) => {
  const view = await open(code, CHAIN);
  const thereAndBack = async (there, back) => {
    const before = await code.text();
    await there();
    await expect.poll(() => code.text()).not.toBe(before);
    await back();
    await expect.poll(() => code.text()).toBe(before);
  };
  const step = (name, key) => () => view.getByRole("textbox", { name }).press(key);
  await showTab(view, "Mistakes");
  const tick = () => view.getByRole("checkbox", { name: "Equal split" }).click();
  await thereAndBack(tick, tick);

  await button(view, "Solver settings").click();
  await thereAndBack(step("Passes", "ArrowUp"), step("Passes", "ArrowDown"));
  await code.press("Escape");

  await showTab(view, "Compare");
  await button(view, "Add variant").click();
  await thereAndBack(
    () => view.getByRole("menuitem", { name: "Jacobi", exact: true }).click(),
    async () => {
      await button(view, "Change Jacobi").click();
      for (const name of ["Omega", "Frames a second"])
        await thereAndBack(step(name, "ArrowDown"), step(name, "ArrowUp"));
      await code.press("Escape");
      await button(view, "Remove Jacobi").click();
    },
  );

  await showTab(view, "Mistakes");
  await code.select('"drag"');
  await code.page.keyboard.type("]");
  await view.locator(".message.stale").waitFor();
  const box = view.getByRole("checkbox", { name: "Equal split" });
  await box.click();
  await view.getByText("Fix the text first").filter({ visible: true }).first().waitFor();
  await expect.poll(() => box.isChecked()).toBe(false);
});

test("a double click edits once, and says nothing to the contrary", async ({ code }) => {
  const view = await open(code, COMPARED);
  await showTab(view, "Compare");
  const { mouse } = code.page;
  // The second click comes when the next row has taken the place of the first.
  await button(view, "Remove One").click();
  await button(view, "Remove One").waitFor({ state: "detached" });
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });

  await showTab(view, "Explain");
  await view.evaluate(() => {
    globalThis.problems = [];
    addEventListener("message", () =>
      setTimeout(() =>
        problems.push(...[...document.querySelectorAll(".message.problem")].map((p) => p.innerText)),
      ),
    );
  });
  const summary = () => said(view, ".explain-summary");
  await view.getByText("Other fixes").click();
  await button(view, "Apply: 8 substeps of 1 pass").waitFor();
  const before = await summary();
  await button(view, "Apply: 8 substeps of 1 pass").dblclick();
  await expect.poll(summary).not.toBe(before);
  expect(await view.evaluate(() => problems)).toEqual([]);
  const { solver, compare } = JSON.parse(await code.text());
  expect(solver).toEqual({ passes: 1, substeps: 8 });
  expect(compare).toEqual([{ title: "Two" }, { title: "Three" }]);
});

test("each exported picture is offered a name that says what it shows, and Esc leaves a field or a list without an edit", async ({
  code,
}) => {
  const view = await open(code, COMPARED);
  await button(view, "Step frame").click();
  await expectMoment(view, /frame 1/);
  for (const [what, format, name] of [
    ["Stage", "SVG", "test-stage-frame-1.svg"],
    ["Stage", "PNG", "test-stage-frame-1.png"],
    ["Comparison", "SVG", "test-comparison-frame-1.svg"],
    ["Residual by pass", "SVG", "test-residual-by-pass-frame-1.svg"],
  ]) {
    await exportPicture(view, what, format);
    const box = code.page.locator(".quick-input-widget input.input:visible");
    await expect.poll(async () => (await box.inputValue()).split("/").at(-1)).toBe(name);
    await box.press("Escape");
    await box.waitFor({ state: "hidden" });
  }

  const escapeFrom = async (opener, name, text) => {
    await button(view, opener).click();
    const field = view.getByRole("textbox", { name });
    await field.selectText();
    await code.page.keyboard.type(text);
    await code.press("Escape");
    await field.waitFor({ state: "hidden" });
  };
  await escapeFrom("Solver settings", "Passes", "33");
  await showTab(view, "Compare");
  await escapeFrom("Change Two", "Title", "Other");
  await escapeFrom("Change Two", "Frames a second", "20");

  await button(view, "Solver settings").click();
  const order = view.getByRole("combobox", { name: "Order" });
  await order.click();
  await code.press("ArrowDown", "Escape");
  await expect.poll(() => order.evaluate((list) => list.value)).toBe("input");
  // Edits are made in turn, so this one shows that none went before it.
  await view.getByRole("textbox", { name: "Substeps" }).press("ArrowUp");
  await expect.poll(() => code.text()).toBe(COMPARED.replace("{\n", '{\n  "solver": { "substeps": 2 },\n'));
});
