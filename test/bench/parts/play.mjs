import { quantile } from "../lib/measure.mjs";
import { atLeast, atMost, table } from "../lib/report.mjs";
import { cloth } from "../lib/scenes.mjs";
import { watchView } from "../lib/watch-view.mjs";

const WARM_UP_MS = 2000;
const WATCHED_MS = 6000;

export default async function play(code) {
  await code.openScene(cloth(101));
  await code.step("F5");
  const { takePaints } = await watchView(code);
  await code.command("workbench.action.debug.continue");
  await code.page.waitForTimeout(WARM_UP_MS);
  await takePaints();
  await code.page.waitForTimeout(WATCHED_MS);
  const paints = await takePaints();
  await code.stopAfter(() => code.command("workbench.action.debug.pause"));

  const seconds = (paints.at(-1).painted - paints[0].painted) / 1000;
  const drawn = (paints.length - 1) / seconds;
  const solved = (paints.at(-1).frame - paints[0].frame) / seconds;
  const queued = paints.filter(({ shown, frame }) => shown !== `frame ${frame}`).length;
  const gaps = paints.slice(1).map(({ painted }, i) => painted - paints[i].painted);
  table([
    ["", "drawn a second", "solved a second", "ms between frames, 9 in 10 within"],
    ["20,200 constraints", drawn, solved, quantile(gaps, 0.9)],
  ]);
  return [
    atLeast("Playing 20,200 constraints", drawn, 30, "frames a second"),
    atMost("Frames painted when a newer one had come", queued, 0, "frames"),
  ];
}
