import { collect, median, quantile } from "../lib/measure.mjs";
import { atMost, table } from "../lib/report.mjs";
import { writtenOut } from "../lib/scenes.mjs";
import { watchView } from "../lib/watch-view.mjs";

const WARM_UP = 4;
const KEYSTROKES = 12;
/** Long enough for VS Code to have rebuilt the file's outline, which it does soon after each change. */
const REST_MS = 1200;

/** Types a digit into a rod's length and deletes it again, with the debugger stopped after three passes. */
export default async function typing(code) {
  await code.openScene(writtenOut(1000));
  await code.step("F5", "F10", "F10", "F10");
  const { timeKey } = await watchView(code);
  await code.select("0.75", '"b": "P500"');
  await code.press("ArrowRight");
  const type = (count, restMs) =>
    collect(count, (i) => timeKey(i % 2 === 0 ? "5" : "Backspace", "edit", restMs));
  await type(WARM_UP, 0);
  const [busy, rested] = [await type(KEYSTROKES, 0), await type(KEYSTROKES, REST_MS)];
  table([
    ["Keystroke until painted, ms", "median", "9 in 10 within"],
    ["After a rest", median(rested), quantile(rested, 0.9)],
    ["Half a second after the last", median(busy), quantile(busy, 0.9)],
  ]);
  return [
    atMost("A keystroke after a rest, 1,000 constraints", median(rested), 100, "ms"),
    atMost("A keystroke half a second after the last", median(busy), 100, "ms"),
  ];
}
