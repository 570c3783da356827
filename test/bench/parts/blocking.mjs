import { atMost, figure, table } from "../lib/report.mjs";
import { cloth, writtenOut } from "../lib/scenes.mjs";
import { watchView } from "../lib/watch-view.mjs";

/** In the extension host: a timer that notes the longest that it has been kept waiting. */
function startHeartbeat() {
  let last = performance.now();
  const heart = (globalThis.benchHeart = { longest: 0 });
  heart.timer = setInterval(() => {
    heart.longest = Math.max(heart.longest, performance.now() - last);
    last = performance.now();
  }, 1);
}

function stopHeartbeat() {
  clearInterval(globalThis.benchHeart.timer);
  return globalThis.benchHeart.longest;
}

/** The longest block from the start of an action until things have come to rest. */
async function longestBlock(code, action, restMs) {
  await code.evaluate(startHeartbeat);
  await action();
  await code.page.waitForTimeout(restMs);
  return code.evaluate(stopHeartbeat);
}

/** `digit` is what the edit types over, and the text that leads up to it. */
async function blocksOf(code, scene, digit, restMs) {
  const debug = (action) => code.command(`workbench.action.debug.${action}`);
  const actions = {
    "Open the scene": () => code.openScene(scene),
    "F5, which opens the view": () => code.step("F5").then(() => code.view()),
    "F10, 12 times": () => code.step(...Array(12).fill("F10")),
    "Play for 3 s, and pause": async () => {
      await debug("continue");
      await code.page.waitForTimeout(3000);
      await code.stopAfter(() => debug("pause"));
    },
    "Step Back": () => code.stopAfter(() => debug("stepBack")),
    "Edit, and replay": async () => {
      const { timeKey } = await watchView(code);
      await code.select(...digit);
      await timeKey("2", "edit");
    },
  };
  const blocks = new Map();
  for (const [name, action] of Object.entries(actions))
    blocks.set(name, await longestBlock(code, action, restMs));
  await code.reset();
  return blocks;
}

export default async function blocking(code) {
  // Loading the extension is timed by `activation`.
  await code.openScene(cloth(2), "first.scene.json");
  await code.openView();
  await code.reset();

  const built = await blocksOf(code, cloth(317), ["1", '"spacing": 0.'], 1500);
  const text = writtenOut(200_000);
  const written = await blocksOf(code, text, ["5", '"length": 0.7'], 4000);
  const asPlainText = await longestBlock(code, () => code.openScene(text, "plain.txt"), 4000);
  table([
    ["Longest block, ms", "a cloth of 200,344 rods", `200,000 written out, ${figure(text.length / 1e6)} MB`],
    ...[...built].map(([name, block]) => [name, block, written.get(name)]),
    ["Open that text as a .txt file", "", asPlainText],
  ]);
  return [
    atMost("Longest block of the extension host, a cloth", Math.max(...built.values()), 50, "ms"),
    atMost("Longest block of the extension host, written out", Math.max(...written.values()), 50, "ms"),
  ];
}
