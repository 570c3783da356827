import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../../scripts/lib/chromium.mjs";
import { inRoot } from "../../scripts/lib/paths.mjs";
import { temporaryFolder } from "../support/temporary-folder.mjs";
import { expect, test } from "../support/ui.mjs";
import { button, expectMoment, pointIn, said, showTab } from "../support/view.mjs";

const FALL = {
  title: "Earth",
  world: { gravity: [0, -10], dt: 0.1 },
  particles: [{ id: "ball", position: [0, 0] }],
  compare: [{ title: "<b>Moon</b>", world: { gravity: [0, -2] } }],
};

async function stepFrames(view, frames: number) {
  for (let frame = 1; frame <= frames; frame++) {
    await button(view, "Step frame").click();
    await expectMoment(view, `frame ${frame}pass`);
  }
}

test("a selected item is plotted for every run, read by the pointer, saved and taken out again", async ({
  code,
}) => {
  await code.openScene(FALL);
  const textNow = () => code.evaluate((vscode) => vscode.window.visibleTextEditors[0].document.getText());
  const text = await textNow();
  const view = await code.openView();
  await stepFrames(view, 4);
  await showTab(view, "Particles");
  await view.locator('[data-row="ball"]').click();
  await button(view, "Plot the selected item").click();
  await view.getByRole("menuitem", { name: "Plot y" }).click();

  await expect.poll(() => said(view, ".own-charts .chart-key")).toBe("−1 −0.2");
  expect(JSON.parse(await textNow()).plots).toEqual(["ball.y"]);
  expect(await said(view, ".run-legend")).toBe("Earth <b>Moon</b>");
  await button(view, "Step back").click();
  await expect.poll(() => said(view, ".own-charts .chart-key")).toBe("−0.6 −0.12");
  await code.page.mouse.move(...(await pointIn(view.locator(".own-charts .chart-area"), 0.9)));
  await expect.poll(() => said(view, ".chart-tip")).toBe("frame 4 Earth −1 <b>Moon</b> −0.2");

  const picture = join(dirname(code.path), "plot.svg");
  await button(view, "Export").click();
  await view.getByRole("menuitem", { name: "ball.y as SVG" }).click();
  await code.saveAs(picture);
  await view.locator(".message", { hasText: "Saved plot.svg" }).waitFor();
  expect(readFileSync(picture, "utf8")).toContain(">−0.12</text>");

  await button(view, "Remove the plot ball.y").click();
  await expect.poll(textNow).toBe(text);
});

/** Each piece of a chart's text that sticks out of its chart or of the window, or lies on another. */
const textFaults = (view) =>
  view.locator(".chart:visible").evaluateAll((charts) =>
    charts.flatMap((chart) => {
      const room = chart.getBoundingClientRect();
      const pieces = [
        ...chart.querySelectorAll(".chart-title, .chart-key span:not(:has(*)), .chart-key b, text"),
      ]
        .filter((piece) => piece.textContent && piece.checkVisibility())
        .map((piece) => {
          const range = document.createRange();
          range.selectNodeContents(piece);
          return { text: piece.textContent, box: range.getBoundingClientRect() };
        });
      const shared = (a, b, low, high) => Math.min(a[high], b[high]) - Math.max(a[low], b[low]);
      return pieces.flatMap(({ text, box }, place) => [
        ...(box.left < room.left - 1 ||
        box.right > Math.min(room.right, innerWidth) + 1 ||
        box.bottom > room.bottom + 1
          ? [`${text} sticks out`]
          : []),
        ...pieces
          .slice(0, place)
          .filter(
            (other) =>
              shared(box, other.box, "left", "right") > 1 && shared(box, other.box, "top", "bottom") > 3,
          )
          .map((other) => `${text} lies on ${other.text}`),
      ]);
    }),
  );

const ROPE = {
  world: {},
  builders: [{ type: "chain", id: "rope", from: [0, 0], to: [300, 0], links: 12, endMass: 900 }],
};
const CROWDED = {
  ...ROPE,
  compare: [1.2, 1.5, 3, 4].map((omega) => ({ title: `A long name for omega ${omega}`, solver: { omega } })),
  plots: [
    "rope.link[0].force",
    "-rope[12].y - rope[11].y - rope[10].y - rope[9].y - rope[8].y - rope[7].y + 1e-9",
  ],
};

test.for([ROPE, CROWDED])(
  "no chart clips or overlaps its text in a narrow view (%#)",
  async (scene, { code, onTestFinished }) => {
    const window = code.page.viewportSize();
    onTestFinished(() => code.page.setViewportSize(window));
    await code.page.setViewportSize({ width: 1366, height: 768 });
    await code.openScene(scene);
    const view = await code.openView();
    await stepFrames(view, 12);
    for (const width of [509, 380]) {
      await code.setViewWidth(width);
      for (const against of ["Passes", "Frames"]) {
        await view.locator(".plots").getByRole("radio", { name: against }).click();
        await expect.poll(() => view.locator(".chart:visible .chart-labels text").count()).toBeGreaterThan(6);
        await expect.poll(() => textFaults(view)).toEqual([]);
      }
    }
    await showTab(view, "Compare");
    await view.locator(".compare-plot .chart-labels text").first().waitFor();
    await expect.poll(() => textFaults(view)).toEqual([]);
  },
);

test("a handout draws the scene's plots, and plays until every run has converged", async ({
  onTestFinished,
}) => {
  const [scene, handout] = ["race.scene.json", "race.html"].map((name) => join(temporaryFolder(), name));
  const rods = JSON.parse(readFileSync(inRoot("examples/two-rods.scene.json"), "utf8"));
  const compare = [{ title: "Timid", solver: { omega: 0.8 } }];
  writeFileSync(scene, JSON.stringify({ ...rods, compare, plots: [{ title: "Tip", y: "P2.x" }] }));
  execFileSync(process.execPath, [inRoot("dist/cli.js"), "export", scene, "-o", handout]);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ offline: true });
  await page.goto(pathToFileURL(handout).href);

  await expect.poll(() => said(page, ".own-charts .chart-key")).toBe("4 4");
  await button(page, "Play").click();
  await page.locator(".message", { hasText: "Converged" }).waitFor();
  await expect.poll(() => said(page, ".own-charts .chart-key")).toBe("2 2");
  await showTab(page, "Compare");
  const [own, timid] = await page.locator(".run-ending").allInnerTexts();
  // The residual halves from pass 1 on, and 2^-28 is the first power of two under 1e-9 times the size of 4.
  expect(own).toBe("pass 29");
  await expectMoment(page, timid);
  expect(Number(timid.slice(5))).toBeGreaterThan(29);
});
