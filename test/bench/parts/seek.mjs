import assert from "node:assert/strict";
import { collect, median } from "../lib/measure.mjs";
import { atMost, table } from "../lib/report.mjs";
import { chain } from "../lib/scenes.mjs";
import { attachView, openSession } from "../lib/session.mjs";

const FRAMES = 10_000;
const SEEKS = 200;
/** A prime, so that the seeks land all over the run, forwards and back. */
const STRIDE = 6173;

/** From the view's request until the session has the snapshot to send. */
export default async function seek() {
  const ask = attachView(await openSession(chain(100)));
  const timed = async (message, frame) => {
    const start = performance.now();
    const { runs } = await ask(message);
    const time = performance.now() - start;
    assert.equal(runs[0].cursor.frame, frame);
    return time;
  };
  const scrub = (to) => timed({ type: "scrub", to, released: true }, to);

  await ask({ type: "ready" });
  const firstVisit = await scrub(FRAMES);
  const times = await collect(SEEKS, async (i) => {
    const frame = 1 + ((i * STRIDE) % FRAMES);
    return [await scrub(frame), await timed({ type: "stepBack" }, frame - 1)];
  });
  const [seeks, stepsBack] = [0, 1].map((column) => times.map((pair) => pair[column]));
  table([
    ["ms", "median", "longest"],
    ["Seek", median(seeks), Math.max(...seeks)],
    ["Step Back", median(stepsBack), Math.max(...stepsBack)],
    ["Solving all 10,000 frames for the first time", firstVisit, ""],
  ]);
  return [atMost("Longest seek or Step Back in 10,000 frames", Math.max(...times.flat()), 50, "ms")];
}
