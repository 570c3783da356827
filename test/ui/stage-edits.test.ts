import { expect, test } from "../support/ui.mjs";
import { button, expectMoment, pointIn, said } from "../support/view.mjs";

const node = (view, id) => view.locator(`[data-particle="${id}"], [data-body="${id}"]`).first();
const written = async (code) => JSON.parse(await code.text());
const atRest = (view) => view.locator(".stage-root:not([data-moving])").waitFor();
const placeOf = async (view, id) =>
  (await Promise.all(["x", "y", "z"].map((axis) => node(view, id).getAttribute(`data-${axis}`)))).map(Number);
const frameOf = async (view) => Number(/frame (\d+)/.exec(await said(view, ".position"))[1]);
const apart = (a, b) => Math.hypot(...a.map((part, axis) => part - b[axis]));

const PENDULUM = {
  world: {},
  particles: [{ position: [0, 0], pinned: true }, { position: [2, 0] }, { position: [3, 0] }],
  constraints: [
    { a: 0, b: 1 },
    { a: 1, b: 2 },
  ],
};
const STRETCHED = {
  particles: [{ position: [0, 0], pinned: true }, { position: [2, 0] }, { position: [4, 1] }],
  constraints: [
    { a: 0, b: 1, length: 1 },
    { a: 1, b: 2, length: 1 },
  ],
};

async function goTo(code, view, name, count) {
  await view.locator(".stage-view").press("g");
  await view.getByRole("textbox", { name }).fill(String(count));
  await code.press("Enter");
  await expectMoment(view, new RegExp(`${name} ${count}(?!\\d)`, "i"));
  await atRest(view);
}

async function openAt(code, scene, name, count, file?) {
  await code.openScene(scene, file);
  const view = await code.openView();
  await expectMoment(view, /pass 0/);
  await goTo(code, view, name, count);
  return view;
}

/** Presses on a node and moves the pointer. Returns where the pointer is. */
async function pull(code, view, id, [dx, dy]) {
  const [x, y] = await pointIn(node(view, id));
  await code.page.mouse.move(x, y);
  await code.page.mouse.down();
  await code.page.mouse.move(x + dx, y + dy, { steps: 3 });
  return [x + dx, y + dy];
}

async function dragsEntry(view, name) {
  await button(view, "Drags").click();
  return view.getByRole("menuitem", { name });
}

const expectUnder = (view, id, pointer) =>
  expect.poll(async () => apart(await pointIn(node(view, id)), pointer)).toBeLessThan(3);

test("a paused drag carries a body from where it lies, and leaves its start alone", async ({ code }) => {
  await code.openCopy("examples/ragdoll.scene.json");
  const text = await code.text();
  const view = await code.openView();
  await expectMoment(view, /frame 0/);
  // From any other side, a limb hides the head.
  await view.getByText("Top", { exact: true }).click();
  await goTo(code, view, "Frame", 200);
  const pointer = await pull(code, view, "head", [0, -12]);
  await expect.poll(() => said(view, ".stage-hint")).toMatch(/^Carrying head/);
  await code.page.mouse.up();
  await button(view, "Drags").waitFor();
  await expectUnder(view, "head", pointer);
  expect(await code.text()).toBe(text);
});

test("Esc takes back a paused drag and its frames, and a nudge carries too", async ({ code }) => {
  const view = await openAt(code, PENDULUM, "Frame", 30);
  const before = await placeOf(view, "P2");
  await pull(code, view, "P2", [30, 0]);
  await expectMoment(view, /frame 3[1-3]/);
  await code.press("Escape");
  await code.page.mouse.up();
  await expectMoment(view, /frame 30/);
  expect(await placeOf(view, "P2")).toEqual(before);
  expect(await button(view, "Drags").isVisible()).toBe(false);

  await node(view, "P2").click();
  await view.locator('[data-role="selection"]').waitFor({ state: "attached" });
  const [x, y] = await pointIn(node(view, "P2"));
  await code.press("Shift+ArrowUp");
  await expectMoment(view, /frame 32/);
  await expectUnder(view, "P2", [x, y - 10]);
  expect(await written(code)).toEqual(PENDULUM);
});

test("a drag in a still solve shows the start that it moves, and offers the way back", async ({ code }) => {
  const view = await openAt(code, STRETCHED, "Pass", 3);
  await pull(code, view, "P2", [0, -30]);
  await expectMoment(view, /pass 0/);
  await code.press("Escape");
  await code.page.mouse.up();
  await expectMoment(view, /pass 3/);
  expect(await written(code)).toEqual(STRETCHED);

  await atRest(view);
  const pointer = await pull(code, view, "P2", [0, -30]);
  await expectMoment(view, /pass 0/);
  await code.page.mouse.up();
  await button(view, "Back to pass 3").waitFor();
  await expectUnder(view, "P2", pointer);
  const { position } = (await written(code)).particles[2];
  expect(await placeOf(view, "P2")).toEqual([...position, 0]);
  await button(view, "Back to pass 3").click();
  await expectMoment(view, /pass 3/);
  await view.locator(".stage-hint").waitFor({ state: "hidden" });
});

test("what is added, linked or pinned in a moving scene is shown at the start", async ({ code }) => {
  const view = await openAt(code, PENDULUM, "Frame", 100);
  const back = async () => {
    await button(view, "Back to frame 100").click();
    await expectMoment(view, /frame 100/);
    await atRest(view);
  };
  const [x, y] = await pointIn(node(view, "P0"));
  await code.page.mouse.click(x + 40, y + 50, { button: "right" });
  await view.getByRole("menuitem", { name: "Add a particle here" }).click();
  await expectUnder(view, "P3", [x + 40, y + 50]);
  await back();

  await node(view, "P2").click({ button: "right" });
  await view.getByRole("menuitem", { name: "Link with a rope to…" }).click();
  await expectMoment(view, /frame 0/);
  await node(view, "P3").click();
  await view.locator('[data-constraint="c2"]').waitFor({ state: "attached" });
  await back();

  await node(view, "P1").click({ button: "right" });
  await view.getByRole("menuitem", { name: "Pin" }).click();
  await expect.poll(async () => (await written(code)).particles[1].pinned).toBe(true);
  await expectMoment(view, /frame 0/);
});

test("the debugger stops where a paused drag ends, and the drag outlasts a rewind for an edit", async ({
  code,
}) => {
  await code.openScene(PENDULUM);
  await code.step("F5");
  await code.command("workbench.view.debug");
  const view = await code.view();
  await code.stopAfter(() => goTo(code, view, "Frame", 30));
  await pull(code, view, "P2", [30, 0]);
  await code.stopAfter(() => code.press("Escape"));
  await code.page.mouse.up();
  expect(await frameOf(view)).toBe(30);
  const pointer = await pull(code, view, "P2", [30, 0]);
  await code.stopAfter(() => code.page.mouse.up());
  await expectUnder(view, "P2", pointer);
  const frame = await frameOf(view);
  const dragged = await placeOf(view, "P2");
  await code.page.locator(".debug-call-stack").getByText(`end of frame ${frame}`).first().waitFor();

  await atRest(view);
  await code.page.mouse.click(...(await pointIn(view.locator(".stage-view"), 0.1, 0.5)), { button: "right" });
  await view.getByRole("menuitem", { name: "Add a particle here" }).click();
  await node(view, "P3").waitFor();
  await button(view, `Back to frame ${frame}`).click();
  await expect.poll(() => placeOf(view, "P2")).toEqual(dragged);
});

test("a joint file's paused drag is carried as well", async ({ code }) => {
  const text = `world {
  entity top { position = (0, 0, 0); dynamic = false }
  entity bob { position = (2, 0, 0) }
}
systems {
  gravity { gravity_y = -9.81; dt = 0.016 }
  integrate { dt = 0.016 }
  joint { on = bob; other = top; type = distance; length = 2 }
}
`;
  const view = await openAt(code, text, "Frame", 20, "swing.pwe");
  const pointer = await pull(code, view, "bob", [-20, 0]);
  await code.page.mouse.up();
  await button(view, "Drags").waitFor();
  await expectUnder(view, "bob", pointer);
  expect(await (await dragsEntry(view, "Save as events")).isDisabled()).toBe(true);
  expect(await code.text()).toBe(text);
});

test("drags outlast every restart, and saving, Undo and Redo, until they are discarded", async ({ code }) => {
  const view = await openAt(code, PENDULUM, "Frame", 150);
  const undragged = await placeOf(view, "P2");
  const text = await code.text();
  await view.locator(".stage-view").press("r");
  await expectMoment(view, /frame 0/);
  await button(view, "Play").click();
  await button(view, "Pause").waitFor();
  await pull(code, view, "P0", [30, 0]);
  const frame = () => frameOf(view);
  await expect.poll(async () => (await placeOf(view, "P0"))[0]).toBeGreaterThan(0);
  await expect.poll(frame).toBeGreaterThan((await frame()) + 10);
  await code.page.mouse.up();
  await button(view, "Pause").click();
  await button(view, "Play").waitFor();
  const end = await frame();
  const dragged = await placeOf(view, "P2");
  const expectDragged = async (recorded) => {
    await button(view, "Drags").waitFor({ state: recorded ? "visible" : "hidden" });
    await goTo(code, view, "Frame", end);
    expect(await placeOf(view, "P2")).toEqual(dragged);
  };

  await button(view, "Restart").click();
  await expectMoment(view, /frame 0/);
  await expectDragged(true);
  await code.focusText();
  await code.step("F5");
  await expectMoment(view, /frame 0/);
  await code.stopAfter(() => code.command("workbench.action.debug.restart"));
  await code.command("workbench.action.debug.stop");
  await expectDragged(true);

  await (await dragsEntry(view, "Save as events")).dblclick();
  await expectDragged(false);
  const { events } = await written(code);
  expect(events.length).toBeLessThan(8);
  expect(events.at(-1).frames).toBeGreaterThan(5);
  for (const [command, recorded] of [
    ["undo", true],
    ["redo", false],
    ["undo", true],
  ]) {
    await code.focusText();
    await code.command(command);
    await expectDragged(recorded);
  }
  expect(await code.text()).toBe(text);

  await (await dragsEntry(view, "Discard")).click();
  await button(view, "Drags").waitFor({ state: "hidden" });
  await goTo(code, view, "Frame", 150);
  expect(await placeOf(view, "P2")).toEqual(undragged);
});

test("the keys work on a Russian layout, and a Mac's delete key deletes", async ({ code }) => {
  await code.openScene(STRETCHED);
  const view = await code.openView();
  await expectMoment(view, /pass 0/);
  const stage = view.locator(".stage-view");
  const type = (key, place) => stage.dispatchEvent("keydown", { key, code: place });
  await stage.focus();
  await type("з", "KeyP");
  await expectMoment(view, /pass 1/);
  await type("х", "BracketLeft");
  await type("ь", "KeyM");
  await view.getByRole("menu", { name: "c1" }).waitFor();
  await code.press("Escape");

  await node(view, "P2").click();
  await view.locator('[data-role="selection"]').waitFor({ state: "attached" });
  await code.press("Backspace");
  await node(view, "P2").waitFor({ state: "detached" });
});
