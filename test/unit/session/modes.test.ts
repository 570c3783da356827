import { expect, it, onTestFinished } from "vitest";
import {
  modePlot,
  modesCaption,
  modesQuestion,
  rateText,
  tenfoldText,
} from "../../../webview/charts/mode-plot";
import { LIGHT_PALETTE } from "../../../webview/stage/palette";
import { ViewStore, aboutRun } from "../../../webview/view-data";
import { chain } from "../explain/scenes";
import { openSession } from "./open-session";

async function openModes(scene) {
  const { session, failures, replace } = await openSession(scene);
  const [store, answers] = [new ViewStore(LIGHT_PALETTE), []];
  const view = session.attachView((message) => {
    if (message.type === "scene") store.setScene(message.scene);
    if (message.type === "modes") answers.push(message);
    if (message.type !== "snapshot") return;
    store.setSnapshot(message.snapshot);
    queueMicrotask(() => view.receive({ type: "drawn" }));
  });
  const send = async (...messages) => {
    for (const message of messages) view.receive(message);
    await new Promise(setImmediate);
    await session.tasks.finished("load", "move", "snapshot", "idle");
  };
  const question = (place = 0) => ({
    type: "modes",
    question: modesQuestion(aboutRun(store.current, place)),
  });
  const ask = async (place = 0) => (await send(question(place)), answers.at(-1).answer);
  onTestFinished(() => (session.dispose(), void expect(failures).toEqual([])));
  await send({ type: "ready" });
  return { store, answers, send, question, ask, replace };
}

const STEP = { type: "step", size: "pass" };

it("finds a compared run's modes only when asked, and plots them over its real residual", async () => {
  const compare = [{ solver: { method: "jacobi" } }, { solver: { omega: 1.8 } }];
  const { store, answers, send, ask } = await openModes({ ...chain({ length: 0.99 }, {}, null), compare });
  await send(STEP, STEP);
  expect(answers).toEqual([]);
  const splits = [await ask(0), await ask(1), await ask(2)];
  const rows = splits.map((split) => [rateText(split.modes[1], split), tenfoldText(split.modes[1])]);
  expect(rows).toEqual([
    ["0.7939", "10 passes"],
    ["−0.9877", "186 passes"],
    ["0.8 ±53°", "11 passes"],
  ]);
  expect(modesCaption(splits[2], splits[2].modes[1], 5)).toBe(
    "Mode 2 is a complex pair: it swings once in 6.8 passes.",
  );
  const jacobi = aboutRun(store.current, 1);
  const whole = modePlot(jacobi, splits[1], splits[1].modes[0]).series.at(-1);
  expect([whole.now, whole.y[2], jacobi.run.cursor.pass]).toEqual([
    2,
    expect.closeTo(jacobi.run.residual[1], 9),
    2,
  ]);
});

it("asks anew for each substep and each sort of pass, and not for each pass", async () => {
  const { send, question, ask } = await openModes(chain({ to: [1, 0] }, { method: "impulses", passes: 2 }));
  await send({ type: "scrub", to: 10, released: true });
  const keys = [];
  for (let pass = 0; pass < 4; pass++) keys.push((await send(STEP), question().question.key));
  expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 0, 2, 2]);
  const late = await ask();
  await send({ type: "stepBack" }, { type: "stepBack" }, { type: "stepBack" });
  expect(question().question.key).toBe(keys[0]);
  expect([(await ask()).ofVelocities, late.ofVelocities]).toEqual([true, false]);
});

it("drops a question that is withdrawn, or is about a text that has been replaced", async () => {
  const { answers, send, question, replace } = await openModes(chain({ links: 500 }));
  const first = question();
  await send(first, { type: "modes", question: null });
  await replace("500", "5");
  await send(first);
  expect(answers).toEqual([]);
});
