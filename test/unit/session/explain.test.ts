import { describe, expect, it } from "vitest";
import { applySplices } from "../../../src/base/splices";
import { readScene } from "../../../src/compile/read-scene";
import { ANALYSIS_JOBS } from "../../../src/explain/jobs";
import { Session } from "../../../src/session/session";

const TEXT = JSON.stringify({
  solver: { passes: 1 },
  world: {},
  builders: [{ type: "chain", from: [0, 0], to: [0, -0.3], links: 3, endMass: 2 }],
});

/** A session with a view, whose jobs wait until they are let go. */
async function open({ withJobs = true, scene = TEXT } = {}) {
  const jobs = [];
  const edits = [];
  const messages = [];
  const runJob = (name, data, signal, onProgress) =>
    new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(new Error("Cancelled.")));
      jobs.push({
        signal,
        reject,
        finish: () => resolve(ANALYSIS_JOBS[name](structuredClone(data), onProgress)),
      });
    });
  let text = scene;
  const setText = (next) => {
    text = next;
    session.loader.textCompiled(text, readScene(text));
    return session.settled();
  };
  const applyEdit = async (base, splices) => {
    if (base !== text) return false;
    edits.push(splices);
    await setText(applySplices(text, splices));
    return true;
  };
  const session = new Session("chain.scene.json", { applyEdit, ...(withJobs && { runJob }) });
  await setText(scene);
  const view = session.attachView((message) => messages.push(message));
  view.receive({ type: "ready" });

  const last = (type) => messages.findLast((message) => message.type === type);
  const status = () => last("explainStatus").status;
  const start = async (message = { type: "explain" }) => {
    const count = jobs.length;
    view.receive(message);
    await expect.poll(() => jobs.length, { interval: 1 }).toBe(count + 1);
    return jobs[count];
  };
  const idle = () => expect.poll(() => status().running, { interval: 1 }).toBeNull();
  const run = async (message) => {
    (await start(message)).finish();
    await idle();
  };
  return { session, view, jobs, edits, messages, last, status, start, idle, run, setText, text: () => text };
}

describe("Explain in a session", () => {
  it("reports progress and then the result, without the fixes' texts", async () => {
    const { run, last, messages } = await open();
    await run();
    expect(messages.map((message) => message.status?.running?.title)).toContain("Settling a copy");
    const { explanation } = last("explainReport").report;
    expect(explanation.causes[0].code).toBe("too-few-passes");
    expect(explanation.fixes[0]).not.toHaveProperty("text");
  });

  it("is out of date while the text differs, and current again after an undo", async () => {
    const { run, status, setText } = await open();
    await run();
    await setText(TEXT.replace('"passes":1', '"passes":2'));
    expect(status().outOfDate).toBe("scene");
    await setText(TEXT);
    expect(status().outOfDate).toBeNull();
  });

  it("stops its job on Cancel, and when the text changes", async () => {
    const { start, view, status, setText } = await open();
    const cancelled = await start();
    view.receive({ type: "explainCancel" });
    expect([cancelled.signal.aborted, status().running]).toEqual([true, null]);
    const overtaken = await start();
    await setText(`${TEXT} `);
    expect([overtaken.signal.aborted, status().problem]).toEqual([
      true,
      "Stopped, because the scene changed.",
    ]);
  });

  it("applies a fix as one edit, and explains the result", async () => {
    const { run, start, idle, last, edits, text } = await open();
    await run();
    const { serial, explanation } = last("explainReport").report;
    const fix = explanation.fixes.findIndex(({ title }) => title === "4 passes");
    (await start({ type: "explainApply", serial, fix })).finish();
    await idle();
    expect([edits.length, text()]).toEqual([1, TEXT.replace('"passes":1', '"passes":4')]);
    expect(last("explainReport").report.explanation.sag.solver).toBe(explanation.fixes[fix].solver);
  });

  it("shows before and after until the fix is undone, and adds its expectation once", async () => {
    const { run, start, idle, view, last, status, setText, text } = await open();
    await run();
    const { serial, explanation } = last("explainReport").report;
    const [{ strain, expectation }] = explanation.fixes;
    await run({ type: "explainApply", serial, fix: 0 });
    const applied = { before: { strain: explanation.strain }, strain, expectation, expected: false };
    expect(status().applied).toMatchObject(applied);

    const job = await start({ type: "explainExpect" });
    view.receive({ type: "explainExpect" });
    job.finish();
    await idle();
    expect(JSON.parse(text()).expect).toEqual([expectation]);
    expect(status()).toMatchObject({ outOfDate: null, applied: { ...applied, expected: true } });
    await setText(TEXT);
    expect(status().applied).toBeNull();
  });

  it("runs a fix beside the scene with no edit, until it is asked again or the text changes", async () => {
    const { run, view, last, status, session, edits, setText } = await open();
    await run();
    const { serial, explanation } = last("explainReport").report;
    const fix = explanation.fixes.findIndex(({ title }) => title === "4 passes");
    const toggle = async (beside) => {
      view.receive({ type: "explainBeside", serial, fix });
      await expect.poll(() => status().beside, { interval: 1 }).toBe(beside);
    };
    const beside = () =>
      session.revision.runs.compared.map(({ title, run }) => [title, run.model.solver.passes]);
    await toggle(fix);
    expect([beside(), edits]).toEqual([[["4 passes", 4]], []]);
    await expect.poll(() => session.status.playing, { interval: 1 }).toBe(true);
    view.receive({ type: "pause" });
    await toggle(null);
    expect(beside()).toEqual([]);
    await toggle(fix);
    await setText(`${TEXT} `);
    expect([beside(), status().beside, session.status.notice]).toEqual([[], null, null]);
    session.dispose();
  });

  it("explains a compared run against a target, whose fix runs and is applied as that run", async () => {
    const compare = [{ title: "Heavy", set: { chain: { endMass: 30 } } }];
    const scene = JSON.stringify({ ...JSON.parse(TEXT), compare });
    const { run, view, last, status, session, text, setText } = await open({ scene });
    await run();
    const own = last("explainReport").report.explanation;
    await run({ type: "explain", question: { run: 1, maxStrain: 0.02 } });
    const { serial, explanation } = last("explainReport").report;
    expect(explanation.strain.rest).toBeGreaterThan(5 * own.strain.rest);
    expect([explanation.target.maxStrain, status().shownAs]).toEqual([0.02, 1]);

    view.receive({ type: "explainBeside", serial, fix: 0 });
    await expect.poll(() => status().beside, { interval: 1 }).toBe(0);
    view.receive({ type: "pause" });
    expect(session.revision.runs.compared[1].run.model.nodes.mass[3]).toBe(30);
    await run({ type: "explainApply", serial, fix: 0 });
    expect({ ...JSON.parse(text()), compare }).toEqual(JSON.parse(scene));
    expect(status().applied.expectation).toBeNull();
    await setText(TEXT);
    expect(status().question).toEqual({ run: 0, maxStrain: 0.02 });
    session.dispose();
  });

  it("drops its job for a new question, and says so if the report answers an older one", async () => {
    const { run, start, view, status } = await open();
    await run();
    const first = await start({ type: "explain", question: { run: 0, maxStrain: 0.1 } });
    await start({ type: "explain", question: { run: 0, maxStrain: 0.01 } });
    view.receive({ type: "explainCancel" });
    expect([first.signal.aborted, status().outOfDate]).toEqual([true, "question"]);
  });

  it("refuses a fix for a text that has changed", async () => {
    const { run, view, last, setText, session, edits } = await open();
    await run();
    await setText(`// New.\n${TEXT}`);
    view.receive({ type: "explainApply", serial: last("explainReport").report.serial, fix: 0 });
    await expect.poll(() => session.status.notice?.text, { interval: 1 }).toContain("The text changed");
    expect(edits).toEqual([]);
  });

  it("sends the result and the sweep again to a view that reloads", async () => {
    const { run, view, messages } = await open();
    await run();
    await run({ type: "explainSweep", parameter: "passes" });
    messages.length = 0;
    view.receive({ type: "ready" });
    expect(messages.map(({ type }) => type)).toEqual(
      expect.arrayContaining(["explainReport", "explainSwept"]),
    );
  });

  it("says why there is no result", async () => {
    const { start, idle, status, setText, view } = await open();
    (await start()).reject(new Error("Out of memory."));
    await idle();
    expect(status().problem).toContain("Out of memory.");
    await setText("{");
    view.receive({ type: "explain" });
    await idle();
    expect(status().problem).toContain("has errors");
    expect((await open({ withJobs: false })).status().available).toBe(false);
  });
});
