import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { verdictLines } from "../../../src/verify/report";
import { EVERYTHING, levelChain, studentTrace, type Options } from "./student-engine";
import { checkTrace } from "./support";

const CHAIN = levelChain(5, { passes: 4 });
const SUBSTEPS = levelChain(5, { passes: 1, substeps: 20 }, { length: 1 });
const FLOATS: Options = { round: Math.fround, print: (x) => x.toPrecision(9) };
const SIX_DIGITS: Options = { round: Math.fround, print: (x) => Number(x.toPrecision(6)) };
const check = (scene: object, options: Options) => checkTrace(scene, studentTrace(scene, options));
const renumbered = (scene: object, options: Options, change: (line: any, place: number) => object) =>
  studentTrace(scene, options)
    .trim()
    .split("\n")
    .map((line, place) => JSON.stringify({ ...JSON.parse(line), ...change(JSON.parse(line), place) }))
    .join("\n");

describe("a right solver", () => {
  test("is never blamed, however it rounds and however seldom it writes a line", () => {
    const chains = fc.record({
      links: fc.integer({ min: 1, max: 6 }),
      passes: fc.integer({ min: 1, max: 6 }),
      substeps: fc.constantFrom(1, 3, 8, 20),
      place: fc.constantFrom({}, { endMass: 8 }, { length: 25, x: 300, y: 100, gravity: 980 }),
      numbers: fc.constantFrom({}, FLOATS, SIX_DIGITS),
      every: fc.constantFrom(undefined, 1, 3, 10),
    });
    fc.assert(
      fc.property(chains, ({ links, passes, substeps, place, numbers, every }) => {
        const scene = levelChain(links, { passes, substeps }, place);
        expect(check(scene, { ...numbers, every, frames: every ? 90 : 12 }).ok).toBe(true);
      }),
      { seed: 7, numRuns: 20 },
    );
  });

  test.each([
    ["counts its passes on", {}, (_, place) => ({ pass: place + 1 }), '"pass" counts on'],
    [
      "counts its substeps on",
      {},
      (line) => ({ substep: line.substep + 2 * line.frame - 2 }),
      '"substep" counts on',
    ],
    ["calls each frame's end pass 1", { every: 1 }, () => ({ substep: 1, pass: 1 }), "the end of its frame"],
    ["writes before the step", { every: 1 }, (line) => ({ frame: line.frame + 1 }), "the start of its frame"],
  ])("that %s agrees, and has the numbering named", (_, options, change, named) => {
    const scene = levelChain(3, { passes: 3, substeps: 2 });
    expect(checkTrace(scene, renumbered(scene, { ...options, frames: 12 }, change))).toMatchObject({
      ok: true,
      warnings: [{ message: expect.stringContaining(named) }],
    });
  });

  test("may have the plainest ground, unless the scene asks for more", () => {
    const over = (ground: object) => ({ ...CHAIN, world: { ground: { y: -1.2, ...ground } } });
    const options = { ...FLOATS, frames: 60 };
    expect(check(over({}), options)).toMatchObject({
      ok: true,
      warnings: [{ message: expect.stringContaining("Both are right") }],
    });
    expect(check(over({ friction: 0.5 }), options)).toMatchObject({ ok: false, causes: ["Plain ground"] });
    expect(check(over({}), { ...options, bugs: ["no-ground"] }).causes).toEqual(["No ground"]);
  });

  test("may give only the frame", () => {
    const trace = renumbered(SUBSTEPS, { every: 1 }, () => ({ substep: undefined, pass: undefined }));
    expect(checkTrace(SUBSTEPS, trace)).toMatchObject({
      ok: true,
      warnings: [],
      end: "frame 30, substep 20, pass 1",
    });
  });

  test.each([
    ["%.2f for one frame", { frames: 1, print: (x) => x.toFixed(2) }],
    ["%.2f", { print: (x) => x.toFixed(2) }],
    ["round(x, 2)", { print: (x) => Math.round(100 * x) / 100 }],
  ])("that prints with %s is asked for more digits", (_, options) => {
    expect(check(CHAIN, options).problem.message).toMatch(/rounded to 0.01.*Print more digits/);
  });

  test("that prints with %.4f agrees, with a warning, where a wrong one is named", () => {
    const print = (x) => x.toFixed(4);
    expect(check(CHAIN, { print })).toMatchObject({
      ok: true,
      warnings: [{ message: expect.stringContaining("more digits") }],
    });
    expect(check(CHAIN, { print, bugs: ["half-at-pin"] }).mistake).toBe("half-at-pin");
  });

  test("is told when its lines are too far apart to judge", () => {
    expect(check(SUBSTEPS, { ...FLOATS, every: 1200, frames: 1200 }).problem.message).toContain(
      "write a line more often",
    );
  });
});

describe("a wrong solver", () => {
  test.each<[Options, string]>([
    [{ times: () => -1 }, "in the wrong direction"],
    [{ times: ({ dist }) => dist }, "the division by dist is missing"],
    [{ times: ({ place }) => Number(place < 4) }, "skips c4, the last constraint"],
    [{ times: ({ place }) => (place === 2 ? 0.25 : 1) }, "correction for c2 is 0.25 times ours"],
    [{ bugs: ["pins-fall"] }, "Your pins fall"],
    [{ bugs: ["shared-previous"] }, "as if previous were always equal to p"],
    [{ bugs: ["late-previous"] }, "previous is saved after the prediction"],
    [{ gravity: -10 }, "as if gravity were (0, -10), but the scene has (0, -9.81)"],
    [{ gravity: -9.8 }, "as if gravity were (0, -9.8)"],
    [{ gravity: -4.905 }, "not g h² / 2"],
    [{ gravity: 9.81 }, "Your y points the other way"],
    [{ dt: 0.02 }, "as if a step took 1/50 s, but the scene's dt is 1/60 s"],
    [{ keeps: 0.99 }, "multiplies the velocity by 0.99"],
  ])("with %j is told: %s", (options, told) => {
    const verdict = check(CHAIN, { ...options, frames: 12 });
    expect(verdict).toMatchObject({ ok: false, mistake: null });
    expect(verdict.advice[0]).toContain(told);
    expect(verdict.advice.join()).not.toMatch(/explains your result only|omega/);
    expect(verdictLines(verdict)).toEqual(expect.arrayContaining(["Our arithmetic:", "Beside yours:"]));
  });

  test.each([
    ["6 digits", (x) => x.toPrecision(6)],
    ["3 decimals", (x) => x.toFixed(3)],
  ])("whose gravity is off by less than floats could lose in many substeps is found from %s", (_, print) => {
    const scene = levelChain(6, { passes: 2, substeps: 20 });
    const judged = (options) => check(scene, { ...options, print, every: 1, frames: 60 });
    expect(judged({ gravity: -10 })).toMatchObject({ ok: false, causes: ["Other gravity"] });
    expect([judged({}).ok, judged({ round: Math.fround }).ok]).toEqual([true, true]);
  });

  test("that has the scene upside down is told so", () => {
    const scene = levelChain(3, { passes: 2 }, { y: 2 });
    const trace = renumbered(scene, {}, ({ positions }) => ({
      positions: positions.map(([x, y]) => [x, -y]),
    }));
    expect(checkTrace(scene, trace).advice).toEqual([expect.stringContaining("mirror image")]);
  });

  test("with the three habits of a Verlet toy has all three named", () => {
    const { causes } = check(CHAIN, { gravity: -10, keeps: 0.99, bugs: ["half-at-pin"] });
    expect(causes.toSorted()).toEqual(["Half at a pin", "Other damping", "Other gravity"]);
  });

  test.each([
    ["no gravity", { gravity: 0 }, "No gravity"],
    ["no gravity, and a line a frame", { gravity: 0, every: 1 }, "No gravity"],
    ["half the gravity", { gravity: -4.905 }, "Other gravity"],
    ["a pin that creeps", { bugs: ["equal-split"], frames: 30 }, "Equal split"],
  ])("with %s fails, though no one substep shows it", (_, options, cause) => {
    const print = (x) => x.toFixed(6);
    expect(check(SUBSTEPS, { frames: 3, print, ...options })).toMatchObject({ ok: false, causes: [cause] });
  });

  test("that never moves fails, though its numbers are round", () => {
    const { ok, advice } = check(SUBSTEPS, { gravity: 0, frames: 3, print: (x) => x.toFixed(1) });
    expect([ok, advice.join()]).toEqual([
      false,
      expect.stringMatching(/errors add up: to 0.0125.*Is gravity missing/),
    ]);
  });

  test("is not excused by chaos in another part of the scene", () => {
    expect(check(EVERYTHING, { ...FLOATS, gravity: 0, every: 1 }).causes).toEqual(["No gravity"]);
  });

  test("whose fault the numbers cannot show is passed only with a warning", () => {
    const verdict = check(SUBSTEPS, { ...SIX_DIGITS, bugs: ["half-at-pin"], frames: 10 });
    expect(verdict.warnings).toMatchObject([{ message: expect.stringContaining("half of each correction") }]);
  });

  test("hears of both causes that its scene cannot tell apart", () => {
    const { advice } = check(levelChain(1, { passes: 2 }), { times: () => 0.5 });
    expect(advice).toEqual([
      expect.stringContaining('"half-at-pin"'),
      expect.stringMatching(/^Another cause gives the same result here. Each correction is 0.5 times ours/),
    ]);
  });

  test("hears that a mistake is not all only where something is left", () => {
    const kicked = (line) => (line.frame < 25 ? {} : { positions: line.positions.with(3, [9, 9]) });
    const verdict = checkTrace(CHAIN, renumbered(CHAIN, { bugs: ["equal-split"] }, kicked));
    expect(verdict.mistake).toBe("equal-split");
    expect(verdict.advice.at(-1)).toContain("That explains your result only until frame 25, pass 1, at P3");
  });

  test("that no guess gives is sent to the stage that differs", () => {
    const inPass = check(CHAIN, { times: ({ place }) => 0.5 + place / 10, frames: 12 });
    expect(inPass).toMatchObject({ causes: [] });
    expect(inPass.advice[0]).toMatch(/in the pass/);
    const windy = { ...CHAIN, world: { gravity: [3, -9.81] } };
    expect(checkTrace(windy, studentTrace(CHAIN, { frames: 12 })).advice[0]).toMatch(
      /look in the prediction/,
    );
  });
});
