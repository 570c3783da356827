import { readFileSync } from "node:fs";
import { inRoot } from "../../../scripts/lib/paths.mjs";
import { collect, median, quantile } from "../lib/measure.mjs";
import { atMost, table } from "../lib/report.mjs";
import { cloth } from "../lib/scenes.mjs";
import { watchView } from "../lib/watch-view.mjs";

const WARM_UP = 5;
const PRESSES = 21;

async function timeSteps(code, scene) {
  await code.openScene(scene);
  await code.step("F5");
  const { timeKey } = await watchView(code);
  await code.focusText();
  const times = [];
  // VS Code ignores F10 until it has taken in the last stop.
  await collect(WARM_UP + PRESSES, () =>
    code.stopAfter(async () => times.push(await timeKey("F10", "step"))),
  );
  await code.reset();
  return [median(times.slice(WARM_UP)), quantile(times.slice(WARM_UP), 0.9)];
}

export default async function step(code) {
  const small = await timeSteps(code, readFileSync(inRoot("examples/two-rods.scene.json"), "utf8"));
  const large = await timeSteps(code, cloth(101));
  table([
    ["F10 until painted, ms", "median", "9 in 10 within"],
    ["Two rods", ...small],
    ["20,200 constraints", ...large],
  ]);
  return [
    atMost("F10 on 20,200 constraints, against two rods", large[0] / small[0], 2, "times"),
    atMost("F10 on 20,200 constraints", large[0], 50, "ms"),
  ];
}
