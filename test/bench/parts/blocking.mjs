import { atMost, table } from "../lib/report.mjs";
import { cloth } from "../lib/scenes.mjs";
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

export default async function blocking(code) {
  const debug = (action) => code.command(`workbench.action.debug.${action}`);
  const actions = {
    "Open the scene": () => code.openScene(cloth(317)),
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
      await code.select("1", '"spacing": 0.');
      await timeKey("2", "edit");
    },
  };
  const rows = [];
  for (const [name, action] of Object.entries(actions)) {
    await code.evaluate(startHeartbeat);
    await action();
    await code.page.waitForTimeout(1500);
    rows.push([name, await code.evaluate(stopHeartbeat)]);
  }
  table([["200,344 constraints", "longest block, ms"], ...rows]);
  return [atMost("Longest block of the extension host", Math.max(...rows.map((row) => row[1])), 50, "ms")];
}
