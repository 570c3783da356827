import { describe, expect, it } from "vitest";
import { judge } from "../../../src/expect/judge";
import { explain } from "../../../src/explain/explain";
import { WORK_LIMITS } from "../../../src/explain/work";
import { bridge, chain, codesOf, explanationOf, free, pin, sceneOf, strainsByRunning } from "./scenes";
import { TROUBLES } from "./troubles";

describe.each(TROUBLES)("%s, in %s", (code, _, words, scene, twin) => {
  it("opens the report, and says what is wrong", () => {
    const { verdict, why, causes, summary } = explanationOf(scene);
    expect([verdict, causes[why]?.code]).toEqual(["trouble", code]);
    expect(`${summary} ${causes[why].message}`).toMatch(words);
  });

  it("is not given to a near twin", () => {
    expect(codesOf(twin)).not.toContain(code);
  });

  it("has fixes that give the strain that they promise", () => {
    const { fixes } = explanationOf(scene);
    expect(fixes.length).toBeGreaterThan(0);
    for (const { text, strain, code: lines } of fixes) {
      expect(strainsByRunning(text).peak).toBeCloseTo(strain.peak, 3);
      expect(lines).toContain(";");
    }
  });
});

describe("the first fix", () => {
  it.each(TROUBLES)("has a guard against %s, in %s, that only it passes", (_, __, ___, scene) => {
    const [{ text, expectation }] = explanationOf(scene).fixes;
    const statusOf = (source) => judge(sceneOf(source).model, [{ that: expectation }])[0].status;
    expect([statusOf(scene), statusOf(text)]).toEqual(["failed", "passed"]);
  });

  const REPAIRED = [
    "start-error",
    "unheld",
    "contact-conflict",
    "energy-loss",
    "energy-gain",
    "order-bias",
    "limit",
  ];
  it.each(TROUBLES.filter(([code, name]) => REPAIRED.includes(code) && name !== "a slope"))(
    "takes away %s, in %s",
    (code, _, __, scene) => {
      expect(codesOf(explanationOf(scene).fixes[0].text)).not.toContain(code);
    },
  );
});

describe("a verdict", () => {
  it("judges a short link by its own length, whatever hangs from it", () => {
    const source = {
      ...chain({ to: [0, -0.1] }, { passes: 1 }, { drag: 1 }),
      particles: [{ id: "lamp", position: [0, -20] }],
      constraints: [{ a: "chain[10]", b: "lamp" }],
    };
    const { verdict, strain, summary } = explanationOf(source);
    // One pass leaves the top link with the weight of the ten masses under its lower end.
    expect([verdict, strain.rest]).toEqual(["trouble", expect.closeTo((10 * 9.81) / 3600 / 0.01, 4)]);
    expect(summary).toContain("chain.link[0] is 3.73 times its length");
  });

  it("names the frame and the link of the peak", () => {
    const source = chain({ to: [2, 0], endMass: 20 }, {}, { drag: 0.2 });
    const { peak, frame, link } = strainsByRunning(source);
    expect(explanationOf(source).strain).toMatchObject({
      peak: expect.closeTo(peak, 9),
      frame,
      constraint: `chain.link[${link}]`,
    });
  });

  it.each([
    [
      "a thrown pair",
      {
        solver: { substeps: 30 },
        world: {},
        particles: [free(0, 0, { velocity: [5, 11] }), free(1, 0, { velocity: [5, 9] })],
        constraints: [{ a: 0, b: 1 }],
      },
    ],
    [
      "a seat on a roundabout",
      {
        world: { drag: 0.5 },
        bodies: [{ id: "rotor", position: [0, 0, 0], motion: "kinematic", angularVelocity: [0, 2, 0] }],
        particles: [{ id: "seat", position: [1, -1.5, 0] }],
        constraints: [{ a: "rotor", b: "seat", anchorA: [1, 0, 0] }],
      },
    ],
  ])("is on the peak alone for %s, which has no rest", (_, source) => {
    expect(explanationOf(source)).toMatchObject({
      verdict: "healthy",
      strain: { rest: null, peak: expect.any(Number) },
    });
  });

  it.each([
    ["no frame", 10, /one frame takes more work/],
    ["too few frames", 2e4, /allowed only \d+ frames/],
  ])("is unknown where the work allows %s, and gives no figure that rests on it", (_, run, words) => {
    const explanation = explain(sceneOf(chain({ to: [3, 0] }, { passes: 40 })), {
      limits: { ...WORK_LIMITS, run },
    });
    expect(explanation).toMatchObject({
      verdict: "unknown",
      summary: expect.stringMatching(words),
      strain: { rest: null, peak: null },
      sag: null,
      peak: null,
      fixes: [],
    });
  });

  it("is trouble for a run that is cut short after it went wrong", () => {
    const explanation = explain(sceneOf(chain({}, { passes: 1 })), { limits: { ...WORK_LIMITS, run: 600 } });
    expect([explanation.verdict, explanation.causes[0].code]).toEqual(["trouble", "too-few-passes"]);
  });

  it("waits a minute for a gain that is too slow to see in 10 s", () => {
    const { summary, causes } = explanationOf({
      solver: { substeps: 20, mistakes: ["explicit-euler"] },
      world: { gravity: [0, 0] },
      particles: [pin(0, 0), free(2.2, 0)],
      constraints: [{ type: "spring", a: 0, b: 1, length: 2, stiffness: 30 }],
    });
    // Each step multiplies the energy by 1 + h² k / m, which is 1.28 times in 10 s.
    expect(summary).toContain(`${((1 + 30 / 1200 ** 2) ** (70 * 1200)).toFixed(2)} times what it began with`);
    expect(causes.map(({ code }) => code)).toEqual(["mistake", "energy-gain"]);
  });

  it("lets a curtain gather as it is drawn aside", () => {
    const source = {
      solver: { passes: 2, substeps: 10 },
      world: { drag: 2 },
      builders: [{ type: "cloth", columns: 4, rows: 4, spacing: 0.3 }],
      events: [{ frame: 10, move: "cloth[3]", to: [0.2, 0], frames: 90 }],
    };
    expect(explanationOf(source).verdict).toBe("healthy");
  });

  it("leaves an apex standing in three dimensions as in two", () => {
    const { verdict, sag, causes, notes } = explanationOf({
      world: {},
      particles: [
        { position: [0, 0, 0], pinned: true },
        { position: [3, 0, 0], pinned: true },
        { position: [1, 2, 0] },
      ],
      constraints: [
        { a: 0, b: 2 },
        { a: 1, b: 2 },
      ],
    });
    expect([verdict, causes, sag.solver]).toEqual(["healthy", [], expect.closeTo(0, 4)]);
    expect(notes.join()).toContain("balances");
  });
});

describe("the words", () => {
  it("give a slack deck its own depth, and blame two masses that meet", () => {
    const { causes } = explanationOf({
      ...bridge({ length: 12 }, { passes: 4 }, { drag: 1 }),
      particles: [{ id: "crate", position: [5, -6], mass: 90 }],
      constraints: [{ a: "chain[5]", b: "crate" }],
    });
    const told = Object.fromEntries(causes.map(({ code, message }) => [code, message]));
    // A load this heavy pulls the deck into a V of two sides of 6.
    expect(Number(/hang ([\d.]+) deep/.exec(told.slack)[1])).toBeCloseTo(Math.sqrt(36 - 25), 1);
    expect(told["mass-ratio"]).toContain("crate is 90 times as heavy as chain[5].");
  });

  it("do not have a door hang, or its closer stretch", () => {
    const { summary, sag } = explanationOf({
      solver: { substeps: 4, passes: 4 },
      world: {},
      bodies: [
        { id: "post", position: [0, 2, 0], motion: "static" },
        { id: "door", position: [0.5, 1, 0], shape: { box: [1, 2, 0.05] }, angularDrag: 1 },
      ],
      constraints: [
        { type: "hinge", a: "post", b: "door", anchorA: [0, -1, 0], axis: [0, 1, 0] },
        { type: "spring", a: "post", b: "door", anchorA: [0.5, 0, -0.3], stiffness: 5, damping: 1 },
      ],
      events: [{ frame: 1, impulse: [0, 0, 1], on: "door" }],
    });
    expect(summary).toMatch(/^Healthy/);
    expect([sag.hangs, /hang|stretch/.test(summary)]).toEqual([false, false]);
  });

  it("do not ask for more passes where two constraints on one pair fight", () => {
    const { causes } = explanationOf({
      world: { drag: 1 },
      particles: [pin(0, 0), free(1, -1)],
      constraints: [
        { a: 0, b: 1 },
        { type: "ball", a: 0, b: 1 },
      ],
    });
    expect(causes[0]).toMatchObject({ code: "impossible", ids: ["c0", "c1"] });
    expect(causes.map(({ code }) => code)).not.toContain("too-few-passes");
  });

  it("say why a fix that held will get a warning", () => {
    const { detail } = explanationOf(chain({ endMass: 50 })).fixes.find(({ title }) =>
      title.includes("omega"),
    );
    expect(detail).toMatch(/It was stable when it was run.*this warning.*overshoots/);
  });

  it("pass over a link between two pins that hold something", () => {
    const source = {
      world: { drag: 1 },
      particles: [pin(0, 0), pin(2, 0), free(1, -1)],
      constraints: [
        { a: 0, b: 1 },
        { a: 0, b: 2 },
        { a: 1, b: 2 },
      ],
    };
    expect(explanationOf(source).verdict).toBe("healthy");
  });
});
