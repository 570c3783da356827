import { collect, median, quantile } from "../lib/measure.mjs";
import { atMost, table } from "../lib/report.mjs";
import { writtenOut } from "../lib/scenes.mjs";
import { watchView } from "../lib/watch-view.mjs";

const WARM_UP = 4;
const KEYSTROKES = 21;

/** Types a digit into a rod's length and deletes it again, with the debugger stopped after three passes. */
export default async function typing(code) {
  await code.openScene(writtenOut(1000));
  await code.step("F5", "F10", "F10", "F10");
  const { timeKey } = await watchView(code);
  await code.select("0.75", '"b": "P500"');
  await code.press("ArrowRight");
  const all = await collect(WARM_UP + KEYSTROKES, (i) => timeKey(i % 2 === 0 ? "5" : "Backspace", "edit"));
  const times = all.slice(WARM_UP);
  table([
    ["Keystroke until painted, ms", "median", "9 in 10 within"],
    ["1,000 written-out constraints", median(times), quantile(times, 0.9)],
  ]);
  return [atMost("A keystroke, 1,000 written-out constraints", median(times), 100, "ms")];
}
