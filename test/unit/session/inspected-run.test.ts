import { expect, test } from "vitest";
import { Names } from "../../../src/model/names";
import { ORIGIN, startOfPass } from "../../../src/solver/cursor";
import { openView } from "./open-view";

const SCENE = {
  builders: [{ type: "chain", id: "chain", from: [0, 0], to: [6, 0], links: 3, length: 3 }],
  constraints: [{ id: "brace", type: "rope", a: "chain[0]", b: "chain[1]", length: 9 }],
  compare: [{ solver: { method: "jacobi" } }, { solver: { order: "reverse" }, set: { chain: { links: 6 } } }],
};
const errorOf = ({ terms }) => terms.find(({ name }) => name === "error").value[0];

async function open() {
  const opened = await openView(JSON.stringify(SCENE));
  const { revision, runs } = opened.view.scene;
  const itemOf = (run: number, id: string) => ({
    sort: "constraint",
    index: new Names(runs[run].constraintNames).indexOf(id),
  });
  const select = (run: number, id: string) =>
    opened.send({ type: "select", revision, run, item: itemOf(run, id) });
  return { ...opened, revision, itemOf, select };
}

test("each run has its own next work, and its own heat map", async () => {
  const { send, itemOf } = await open();
  const { runs } = await send({
    type: "seek",
    cursor: startOfPass(ORIGIN, 0),
    before: itemOf(0, "chain.link[1]"),
  });
  expect(runs.slice(0, 2).map(({ next }) => [next.title, errorOf(next)])).toEqual([
    ["chain.link[1]", 2],
    ["chain.link[1]", 1],
  ]);
  expect(runs.map(({ passes }) => passes.heat.rows)).toEqual([4, 4, 7]);
});

test("a selection is inspected in the run that it was made in, and keeps its name in another", async () => {
  const { send, select, revision, itemOf, session } = await open();
  const chosen = await select(2, "chain.link[2]");
  expect(chosen).toMatchObject({ inspected: 2, selection: { item: itemOf(2, "chain.link[2]") } });
  expect(errorOf(chosen.selection.inspection)).toBe(0.5);
  expect(session.selector.item).toEqual(itemOf(0, "chain.link[2]"));
  expect(errorOf((await send({ type: "inspect", revision, run: 0 })).selection.inspection)).toBe(1);

  expect((await select(2, "chain.link[5]")).selection.inspection.title).toBe("chain.link[5]");
  expect([session.selector.item, (await send({ type: "inspect", revision, run: 1 })).selection]).toEqual([
    null,
    null,
  ]);
});

test("a seek in a compared run stops before that run's turn at the constraint", async () => {
  const { send, itemOf } = await open();
  const constraint = itemOf(2, "chain.link[4]").index;
  const { runs } = await send({
    type: "seek",
    run: 2,
    cursor: startOfPass(ORIGIN, 3),
    before: { sort: "constraint", index: constraint },
  });
  expect([runs[2].cursor.pass, runs[2].next.title]).toEqual([3, "chain.link[4]"]);
});

const METHODS = {
  world: {},
  solver: { passes: 2 },
  builders: [{ type: "chain", id: "c", from: [0, 0], to: [0, -2], links: 2 }],
  compare: [{ solver: { method: "avbd" } }, { solver: { method: "impulses", positionPasses: 1 } }],
};

test.each([1, 2])(
  "inspected, the method of run %d steps forth and back as it would on its own",
  async (run) => {
    const solver = { ...METHODS.solver, ...METHODS.compare[run - 1].solver };
    const alone = await openView(JSON.stringify({ ...METHODS, solver, compare: [] }));
    const { send } = await openView(JSON.stringify(METHODS));
    await send({ type: "inspect", run });
    const [item, pass, back] = [
      { type: "step", size: "projection" },
      { type: "step", size: "pass" },
      { type: "stepBack" },
    ];
    for (const message of [...Array(16).fill(item), back, back, pass, pass, pass, pass, back]) {
      const { cursor, next } = (await alone.send(message)).runs[0];
      const { runs } = await send(message);
      expect(runs[run]).toMatchObject({ cursor, next });
      expect(runs[0].cursor.frame).toBe(cursor.frame);
    }
    const { runs } = await send({ type: "step", size: "frame" });
    expect(runs.map(({ atFrameEnd }) => atFrameEnd)).toEqual([true, true, true]);
  },
);
