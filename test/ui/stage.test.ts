import { expect, test } from "../support/ui.mjs";
import { dragDuringPlay, pointIn, said } from "../support/view.mjs";

const particle = (view, id) => view.locator(`[data-particle="${id}"]`);
const written = async (code) => JSON.parse(await code.text());
const atRest = (view) => view.locator(".stage-root:not([data-moving])").waitFor();
const PAIR = {
  particles: [{ position: [0, 0], pinned: true }, { position: [2, 0] }, { position: [3, 1] }],
  constraints: [{ a: 0, b: 1, length: 1 }],
};

test("the stage zooms about the pointer, pans and fits, and its menu builds a scene", async ({ code }) => {
  await code.openScene(PAIR);
  const view = await code.openView();
  const { mouse } = code.page;
  const place = (id) => pointIn(particle(view, id));
  await particle(view, "P1").hover();
  await expect.poll(() => said(view, ".stage-tooltip")).toContain("P1 particle position (2, 0)");
  const [fitted, other] = [await place("P1"), await place("P2")];

  await mouse.wheel(0, 200);
  await expect.poll(async () => (await place("P2"))[0]).toBeLessThan(other[0] - 10);
  expect(Math.abs((await place("P1"))[0] - fitted[0])).toBeLessThan(1);
  await mouse.move(fitted[0], fitted[1] + 30);
  await mouse.down();
  await mouse.move(fitted[0] - 40, fitted[1] + 30, { steps: 2 });
  await mouse.up();
  await expect.poll(async () => fitted[0] - (await place("P1"))[0]).toBeGreaterThan(39);
  await code.press("0");
  await expect.poll(() => place("P1")).toEqual(fitted);
  await atRest(view);

  await particle(view, "P1").click({ button: "right" });
  await view.getByRole("menuitem", { name: "Link with a rope to…" }).click();
  await particle(view, "P2").click();
  await view.locator('[data-constraint="c1"]').waitFor();
  expect((await written(code)).constraints[1].type).toBe("rope");

  const [x] = await place("P0");
  await mouse.click(x, (await place("P2"))[1], { button: "right" });
  await view.getByRole("menuitem", { name: "Add a particle here" }).click();
  await particle(view, "P3").waitFor();
  expect((await written(code)).particles[3].position).toEqual([expect.closeTo(0, 1), expect.closeTo(1, 1)]);
});

test("the keyboard alone reads, moves, pins and deletes things on the stage", async ({ code }) => {
  await code.openScene(PAIR);
  const view = await code.openView();
  await particle(view, "P0").waitFor();
  await view.getByRole("application", { name: "Scene: 3 particles, 1 constraint" }).focus();
  const spoken = () => view.locator(".stage-root [aria-live]").textContent();

  await code.press("End");
  expect(await spoken()).toBe("c0, rod: joins P0 and P1, rest length 1, error +1 (100% stretched).");
  await code.press("[", "Enter");
  await view.locator('[data-role="selection"][data-of="P2"]').waitFor({ state: "attached" });

  await code.page.keyboard.down("Shift");
  await code.press("ArrowDown", "ArrowDown");
  await expect.poll(() => said(view, ".stage-hint")).toMatch(/^Start P2 at \(3, 0\.\d+\)$/);
  await code.page.keyboard.up("Shift");
  await expect.poll(async () => (await written(code)).particles[2].position[1]).toBeLessThan(1);
  await view.locator(".stage-hint").waitFor({ state: "hidden" });

  await code.press("m", "ArrowDown", "Enter");
  await expect.poll(async () => (await written(code)).particles[2].pinned).toBe(true);
  await particle(view, "P2").locator("circle[stroke-width='1.8']").waitFor();
  await code.press("Delete");
  await particle(view, "P2").waitFor({ state: "detached" });
});

test("in 3D a drag on the background orbits, and during play a drag carries a pin in the view's plane", async ({
  code,
}) => {
  const scene = {
    world: {},
    particles: [{ position: [0.125, 0, 0], pinned: true }, { position: [0.125, -1, 1] }],
    constraints: [{ a: 0, b: 1 }],
  };
  await code.openScene(scene);
  const view = await code.openView();
  const { mouse } = code.page;
  const pin = particle(view, "P0");
  const viewpoint = (name) => view.getByRole("radio", { name });
  await viewpoint("Front").click();
  await atRest(view);
  const [x, y] = await pointIn(view.locator(".stage-view"), 0.15, 0.4);
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + 40, y + 20, { steps: 2 });
  await mouse.up();
  expect(await viewpoint("Orbit").isChecked()).toBe(true);

  await viewpoint("Side").click();
  await atRest(view);
  await dragDuringPlay(code, view, "P0", "z", -1);
  expect(await pin.getAttribute("data-x")).toBe("0.125");
  expect(await written(code)).toEqual(scene);
});

test("a large scene moves on the stage between its panels' updates, and a pause shows its true numbers", async ({
  code,
}) => {
  const cloth = { type: "cloth", id: "cloth", columns: 60, rows: 60, spacing: 0.1 };
  await code.openScene({ world: { gravity: [3, -9.81] }, builders: [cloth] });
  await code.step("F5");
  const view = await code.view();
  await code.command("workbench.action.debug.continue");
  await view.waitForFunction(() => {
    const picture = document.querySelector(".stage-surface canvas").toDataURL();
    const [table, position] = [".table-body", ".position"].map(
      (part) => document.querySelector(part).textContent,
    );
    const { last } = globalThis;
    globalThis.last = { picture, table, position };
    return last?.table === table && last.picture !== picture && last.position !== position;
  });
  await code.stopAfter(() => code.command("workbench.action.debug.pause"));
  const error = await code.evaluate(async (vscode) => {
    const request = { expression: "cloth.link[0].error", context: "clipboard" };
    return Number((await vscode.debug.activeDebugSession.customRequest("evaluate", request)).result);
  });
  const cell = '[data-row="cloth.link[0]"] [data-column="error"]';
  await expect
    .poll(async () => Number((await said(view, cell)).replaceAll("−", "-")))
    .toBe(Number(error.toPrecision(4)));
});

test("a large scene is drawn on a canvas, in the theme's colours, and can still be pointed at", async ({
  code,
}) => {
  await code.openScene({
    builders: [
      {
        type: "cloth",
        id: "cloth",
        origin: [0, 0],
        columns: 41,
        rows: 41,
        spacing: 0.1,
        link: { length: 0.05 },
      },
    ],
  });
  const view = await code.openView();
  const canvas = view.locator(".stage-surface canvas");
  await canvas.hover();
  await expect.poll(() => said(view, ".stage-tooltip")).toMatch(/^cloth(\.link)?\[\d+\] (rod|particle)/);
  const { warm, corner, page } = await canvas.evaluate((element) => {
    const { data } = element.getContext("2d").getImageData(0, 0, element.width, element.height);
    let warm = 0;
    for (let i = 0; i < data.length; i += 4) if (data[i] > data[i + 2] + 40) warm++;
    return {
      warm: (4 * warm) / data.length,
      corner: `rgb(${data.slice(0, 3).join(", ")})`,
      page: getComputedStyle(document.body).backgroundColor,
    };
  });
  expect(warm).toBeGreaterThan(0.05);
  expect(corner).toBe(page);
});
