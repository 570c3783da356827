// Takes the manual's pictures in a real VS Code: all, or those named. The tutorials' own test takes theirs.
import gifenc from "gifenc";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { prepareEditor } from "../test/support/launch.mjs";
import { settled } from "../test/support/settled.mjs";
import { Workbench } from "../test/support/workbench.mjs";
import { build } from "./lib/dependencies.mjs";
import { inRoot } from "./lib/paths.mjs";
import { main } from "./lib/programs.mjs";

const SETTINGS = {
  "workbench.activityBar.location": "hidden",
  "workbench.layoutControl.enabled": false,
  "editor.wordWrap": "on",
  "editor.fontSize": 13,
  "editor.lineNumbersMinChars": 3,
};
/** The palette's last entry, which stands for a pixel that is as it was in the frame before. */
const UNCHANGED = 255;

async function still(code) {
  await settled(await code.view());
  return code.page.screenshot();
}

async function screenshot(code) {
  await code.page.setViewportSize({ width: 1400, height: 800 });
  await code.openCopy("examples/two-rods.scene.json");
  await code.step("F5", "F10", "F11");
  await code.setViewWidth(680);
  writeFileSync(inRoot("media/screenshot.png"), await still(code));
}

/** A game's answer, with its first fix running beside it. */
async function game(code) {
  symlinkSync(inRoot("node_modules"), join(code.workspace, "node_modules"), "junction");
  await code.page.setViewportSize({ width: 1400, height: 900 });
  await code.openCopy("examples/games/bridge.mjs");
  await code.command("tautline.explain");
  await code.setViewWidth(800);
  const view = await code.view();
  await view
    .getByRole("button", { name: /^Run beside/ })
    .first()
    .click();
  await view.getByRole("button", { name: /^Stop comparing/ }).waitFor();
  await view.locator(".explain-summary .link").click();
  await view.locator(".position", { hasText: /^frame [1-9]/ }).waitFor();
  await code.page.mouse.move(0, 0);
  writeFileSync(inRoot("media/game.png"), await still(code));
}

/** The view alone, with a number beside each part that docs/view.md names. */
async function labelled(code) {
  await code.page.setViewportSize({ width: 1500, height: 820 });
  await code.openCopy("examples/two-rods.scene.json");
  await code.step("F5", "F10", "F10", "F11");
  await code.setViewWidth(1100);
  const view = await code.view();
  await settled(view);
  const word = (text) => view.getByText(text).locator("visible=true").first();
  const parts = [
    view.getByRole("button", { name: /^Step pass/ }),
    view.locator(".solver-button:visible"),
    word("why?"),
    word(/^next: /),
    word(/^next ×/),
    view.locator(".position"),
    word(/ in pass /),
    word(/^Residual$/),
    word(/^Errors$/),
    view.getByRole("tab", { name: "Mistakes" }),
  ];
  const boxes = await Promise.all(parts.map((part) => part.boundingBox()));
  // The settings are at the far right, so their number stands before them.
  boxes[1].width = -34;
  const badges = await code.page.evaluateHandle((all) => {
    const holder = document.body.appendChild(document.createElement("div"));
    all.forEach(({ x, y, width, height }, place) => {
      const badge = holder.appendChild(document.createElement("b"));
      badge.textContent = place + 1;
      badge.style.cssText = `position: fixed; z-index: 9999; left: ${x + width + 6}px; top: ${y + height / 2 - 11}px;
        width: 22px; border-radius: 11px; font: bold 13px/22px sans-serif; text-align: center; color: #000; background: #fff`;
    });
    return holder;
  }, boxes);
  const clip = await view.locator("body").boundingBox();
  await code.page.screenshot({ path: inRoot("media/view.png"), clip });
  await badges.evaluate((holder) => holder.remove());
}

function animation(frames) {
  const images = frames.map(({ png }) => PNG.sync.read(png));
  const palette = gifenc.quantize(new Uint8Array(Buffer.concat(images.map(({ data }) => data))), UNCHANGED);
  const gif = gifenc.GIFEncoder();
  let before;
  images.forEach(({ data, width, height }, place) => {
    const colors = gifenc.applyPalette(new Uint8Array(data), palette);
    const changes = colors.map((color, pixel) => (color === before?.[pixel] ? UNCHANGED : color));
    gif.writeFrame(changes, width, height, {
      palette: before ? undefined : Array.from({ length: 256 }, (_, entry) => palette[entry] ?? [0, 0, 0]),
      delay: frames[place].milliseconds,
      transparent: true,
      transparentIndex: UNCHANGED,
      dispose: 1,
    });
    before = colors;
  });
  gif.finish();
  return gif.bytes();
}

/** The first pass projection by projection, and then pass by pass. */
async function stepping(code) {
  await code.page.setViewportSize({ width: 1100, height: 720 });
  await code.openCopy("examples/stretched-chain.scene.json");
  await code.step("F5");
  await code.setViewWidth(700);
  const frames = [{ png: await still(code), milliseconds: 1500 }];
  for (const key of [...Array(10).fill("F11"), ...Array(20).fill("F10")]) {
    await code.step(key);
    frames.push({ png: await still(code), milliseconds: key === "F11" ? 500 : 300 });
  }
  frames.at(-1).milliseconds = 2000;
  writeFileSync(inRoot("media/stepping.gif"), animation(frames));
}

await main(async () => {
  build();
  const code = await Workbench.open((await prepareEditor()).installed, { settings: SETTINGS });
  const named = process.argv.slice(2);
  for (const take of [game, screenshot, labelled, stepping]) {
    if (named.length > 0 && !named.includes(take.name)) continue;
    await take(code);
    await code.reset();
  }
  await code.close();
  process.exit();
});
