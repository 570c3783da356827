import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compileExpression } from "../../../src/expressions/compile";
import { startOfFrame, startOfPass } from "../../../src/solver/cursor";
import { measureResidual } from "../../../src/solver/measure";
import { solvedBelow } from "../../../src/solver/outcome";
import { Solver } from "../../../src/solver/solver";
import { startOfTick } from "../../../src/timeline/boundaries";
import { openView } from "./open-view";

const SWING = {
  world: {},
  solver: { passes: 3, substeps: 2 },
  builders: [{ type: "chain", id: "chain", from: [0, 0], to: [2, 0], links: 4 }],
  compare: [{ title: "Coarse", world: { dt: 1 / 30 } }],
  plots: ["chain.link[0].force", "energy + chain[4].x"],
};
const goTo = (to) => ({ type: "scrub", to, released: true });

/** The expression at the end of each tick of a run that goes straight from the start, with the same drags. */
function straight(run, text, ticks) {
  const source = run.source.fork();
  const { evaluate } = compileExpression(text, run.model);
  return Array.from(ticks, (tick) => {
    source.advance(startOfTick(source, tick));
    return evaluate({ state: source, constraint: -1 });
  });
}

test("after any steps, seeks, drags and edits, each line is that of a run from the start", async () => {
  const action = fc.oneof(
    fc.constantFrom("projection", "pass", "frame").map((size) => [{ type: "step", size }]),
    fc.constant([{ type: "stepBack" }]),
    fc.nat(70).map((to) => [goTo(to)]),
    fc
      .nat(3)
      .map((x) => [[x, -1, 0], [x, 0, 0], null].map((to) => ({ type: "carry", node: 4, to, steps: true }))),
    fc.constant([{ type: "discardDrags" }]),
    fc
      .integer({ min: 1, max: 5 })
      .map((passes) => [{ type: "edit", edit: { type: "solver", set: { passes } } }]),
  );
  const property = fc.asyncProperty(fc.array(action, { minLength: 8, maxLength: 14 }), async (actions) => {
    const { session, send } = await openView(SWING);
    for (const message of actions.flat()) {
      const snapshot = await send(message);
      session.revision.runs.shown.forEach((run, place) => {
        snapshot.runs[place].plots.forEach(({ byTick: { x, y } }, plot) => {
          expect([...x]).toEqual([...Array(run.furthest + 1).keys()]);
          expect([...y]).toEqual(straight(run, SWING.plots[plot], x));
        });
      });
    }
  });
  await fc.assert(property, { seed: 15, numRuns: 20 });
});

test("in a moving scene a plot also follows the passes of the substep on show", async () => {
  const { session, send } = await openView({ ...SWING, plots: ["residual", "pass"] });
  await send(goTo(9));
  const [{ plots, passes }] = (await send({ type: "seek", cursor: startOfPass(startOfFrame(4), 2) })).runs;
  expect([plots[0].byPass.y, plots[1].byPass.y]).toEqual([passes.max, Float64Array.of(0, 1, 2)]);
  expect(plots[0].byPass.y[2]).toBe(measureResidual(session.state).max);
});

test("a long run keeps its peaks and the frame on show, in a bounded number of samples", async () => {
  const { send } = await openView({ ...SWING, compare: [], plots: ["frame == 1237 ? -5 : frame % 7"] });
  await send(goTo(9000));
  const [{ byTick }] = (await send(goTo(3333))).runs[0].plots;
  expect(byTick.x.length).toBeLessThanOrEqual(2048);
  expect([...byTick.y]).toEqual(Array.from(byTick.x, (frame) => (frame === 1237 ? -5 : frame % 7)));
  expect([1237, 3333, 9000].filter((frame) => byTick.x.includes(frame))).toHaveLength(3);
});

test("a run that lacks an id, always or at times, says so", async () => {
  const compare = [{ set: { chain: { links: 2 } } }];
  const { send } = await openView({ ...SWING, compare, plots: ["chain[4].y", "chain[frame].y"] });
  const { runs } = await send(goTo(9));
  const told = runs.map(({ plots }) => plots.map(({ byTick, problem }) => [byTick.x.length, problem]));
  expect(told).toEqual([
    [
      [10, null],
      [5, "no chain[5]; there are chain[0] to chain[4]"],
    ],
    [
      [0, "no chain[4]; there are chain[0] to chain[2]"],
      [3, "no chain[3]; there are chain[0] to chain[2]"],
    ],
  ]);
});

test("a plot that is added from the view is drawn from the start, and survives an edit that is taken back", async () => {
  const { view, send } = await openView({ ...SWING, plots: undefined });
  await send(goTo(12));
  const setPasses = (passes) => send({ type: "edit", edit: { type: "solver", set: { passes } } });
  await setPasses(9);
  await send({
    type: "edit",
    edit: { type: "addPlot", item: { sort: "constraint", index: 1 }, property: "force" },
  });
  const { runs } = await setPasses(3);
  expect([view.scene.plots[0].y, runs[0].plots[0].byTick.x.length]).toEqual(["chain.link[1].force", 13]);
});

describe("play of still solves side by side", () => {
  const CHAIN = {
    builders: [{ type: "chain", id: "chain", from: [0, 0], to: [12, 0], links: 6, length: 6 }],
  };

  async function played(compare) {
    const opened = await openView({ ...CHAIN, compare });
    await opened.send({ type: "speed", speed: null });
    await opened.send({ type: "play" });
    await opened.session.tasks.finished("play");
    return { ...opened, last: await opened.quiet(), runs: opened.session.revision.runs.shown };
  }

  function passesToConverge({ model }) {
    const solver = new Solver(model);
    while (measureResidual(solver).max >= solvedBelow(model))
      solver.advance(startOfTick(solver, solver.at.pass + 1));
    return solver.at.pass;
  }

  test("stops when the last has converged, and says when each did", async () => {
    const { view, last, runs } = await played([
      { title: "Jacobi", solver: { method: "jacobi" } },
      { title: "Over", solver: { omega: 1.5 } },
    ]);
    const [own, jacobi, over] = runs.map(passesToConverge);
    expect(jacobi).toBeGreaterThan(1.5 * own);
    expect(last.runs.map(({ cursor, ending }) => [cursor.pass, ending])).toEqual(
      [own, jacobi, over].map((tick) => [jacobi, { type: "converged", tick }]),
    );
    expect(view.status.notice).toEqual({
      tone: "success",
      text: `Converged: "This scene" at pass ${own}, "Jacobi" at pass ${jacobi}, "Over" at pass ${over}.`,
    });
  });

  test.each([
    [{ solver: { method: "jacobi", omega: 6 } }, /"Other" diverged in pass \d+\.$/],
    [{ set: { chain: { pin: "both" } } }, /"Other" makes no headway\.$/],
    [{ solver: { omega: 2.1 } }, /"Other" makes no headway\.$/],
  ])("does not wait for ever for %j", async (variant, words) => {
    const { view, last, runs } = await played([{ title: "Other", ...variant }]);
    expect(view.status.notice.text).toMatch(words);
    expect(last.runs[0].cursor.pass).toBeGreaterThanOrEqual(passesToConverge(runs[0]));
  });

  test("waits for a run that is only slow", async () => {
    const { last, runs } = await played([{ set: { chain: { endMass: 200 } }, solver: { order: "random" } }]);
    expect(last.runs[1].ending).toEqual({ type: "converged", tick: passesToConverge(runs[1]) });
  });
});
