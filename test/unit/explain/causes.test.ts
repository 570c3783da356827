import { describe, expect, it } from "vitest";
import {
  bridge,
  catenaryDepth,
  chain,
  codesOf,
  depthAfterLongRun,
  explanationOf,
  free,
  G,
  pin,
} from "./scenes";

const spring = (keys) => ({
  world: {},
  particles: [pin(0, 0), free(0, -1)],
  constraints: [{ type: "spring", a: 0, b: 1, ...keys }],
});
const pair = (second) => ({
  ...chain({ links: 2 }),
  particles: [pin(1, 0), second],
  constraints: [{ a: 0, b: 1 }],
});

/** Each code's scene, its twin, and for each of the two its geometry and elastic share in closed form. */
const CASES = [
  ["too-few-passes", chain({}, { passes: 2 }), chain({}, { passes: 20 }), [1, 0], [1, 0]],
  ["mass-ratio", chain({ endMass: 50 }), chain({ endMass: 1.5 }), [1, 0], [1, 0]],
  [
    "order",
    chain({ links: 3 }, { passes: 1, order: "reverse" }),
    chain({ links: 3 }, { passes: 1 }),
    [1, 0],
    [1, 0],
  ],
  ["low-stiffness", chain({ link: { stiffness: 0.2 } }), chain({ link: { stiffness: 1 } }), [1, 0], [1, 0]],
  ["slack", bridge({ length: 12 }), bridge({ length: 10 }), [catenaryDepth(10, 12, 10), 0], [0, 0]],
  [
    "elastic",
    chain({ link: { compliance: 1e-3 } }, { passes: 30 }, { drag: 1 }),
    chain({ link: { compliance: 1e-6 } }),
    [1, 55e-3 * G],
    [1, 55e-6 * G],
  ],
  ["taut", bridge({ length: 10 }), bridge({ length: 10.1 }), [0, 0], [catenaryDepth(10, 10.1, 10), 0]],
  ["impossible", bridge({ length: 9.9 }), bridge({ length: 10.1 }), [0, 0], [catenaryDepth(10, 10.1, 10), 0]],
  ["unstable-spring", spring({ stiffness: 15_000 }), spring({ stiffness: 14_000 }), null, [1, G / 14_000]],
  ["overshoot", chain({}, { passes: 1, omega: 1.9 }), chain({}, { passes: 1, omega: 1.1 }), null, [1, 0]],
  ["degenerate", pair(pin(1, -0.5)), pair(free(1, -0.5)), [1, 0], [1, 0]],
  ["mistake", chain({}, { mistakes: ["single-pass"] }), chain({}, { mistakes: [] }), [1, 0], [1, 0]],
];

describe.each(CASES)("%s", (code, scene, twin, shares, twinShares) => {
  it("is earned by its scene, and not by a near twin", () => {
    expect(codesOf(scene)).toContain(code);
    expect(codesOf(twin)).not.toContain(code);
  });

  it("has the three shares right to 1% of the total", () => {
    for (const [source, known] of [
      [scene, shares],
      [twin, twinShares],
    ]) {
      if (!known) continue;
      const { sag } = explanationOf(source);
      const total = depthAfterLongRun(source);
      const expected = { geometry: known[0], elastic: known[1], solver: total - known[0] - known[1] };
      for (const [share, value] of Object.entries(expected))
        expect(Math.abs(sag[share] - value)).toBeLessThan(0.01 * total);
      expect(sag.geometry + sag.elastic + sag.solver).toBeCloseTo(sag.total, 12);
    }
  });

  it("offers only fixes that give the figure they promise", () => {
    const { fixes } = explanationOf(scene);
    for (const { title, text, total, solver } of fixes) {
      const depth = depthAfterLongRun(text);
      expect(depth).toBeCloseTo(total, 4);
      if (shares && !/Compliance|longer/.test(title)) expect(depth - shares[0]).toBeCloseTo(solver, 4);
    }
    expect(fixes.length > 0).toBe(!["slack", "elastic", "degenerate"].includes(code));
  });
});

describe("the causes", () => {
  it("are none for a healthy scene, which is called so", () => {
    expect(explanationOf(chain({}, { passes: 20 }))).toMatchObject({
      verdict: "healthy",
      summary: expect.stringMatching(/^Healthy/),
      causes: [],
      fixes: [],
    });
  });

  it("blame a slack chain's length, and not the solver", () => {
    expect(codesOf(bridge({ length: 12 }))).toEqual(["slack"]);
  });

  it("come weightiest first, and name the masses concerned", () => {
    const { causes } = explanationOf(chain({ endMass: 50 }));
    expect(causes.map(({ code }) => code)).toEqual(["mass-ratio", "too-few-passes"]);
    expect(causes[0].ids).toEqual(["chain[10]", "chain[9]", "chain.link[9]"]);
    expect(causes[0].message).toContain("50 times as heavy");
    expect(causes[1].ids[0]).toBe("chain.link[0]");
  });

  it("give a taut or impossible scene the rate 1", () => {
    expect([10, 9.9].map((length) => explanationOf(bridge({ length })).rate)).toEqual([1, 1]);
  });

  it("say when a scene blows up, and what step its spring needs", () => {
    const { verdict, summary, causes } = explanationOf(spring({ stiffness: 15_000 }));
    expect(verdict).toBe("trouble");
    expect(summary).toMatch(/blows up in frame \d+/);
    expect(causes[0].message).toContain(`under ${(2 / Math.sqrt(15_000)).toPrecision(3)} s`);
  });

  it.each([{ damping: 130 }, { damping: -0.5 }])("find a spring unstable by its %o", (keys) => {
    expect(codesOf(spring({ stiffness: 2000, ...keys }))[0]).toBe("unstable-spring");
  });

  it("blame a random order for the jitter that it makes", () => {
    const { summary, causes } = explanationOf(chain({}, { passes: 2, order: "random" }));
    expect(summary).toContain("jitters");
    expect(causes[0].code).toBe("order");
  });

  it("blame Jacobi's summed corrections in a braced cloth", () => {
    const cloth = { type: "cloth", origin: [0, 0], columns: 4, rows: 4, spacing: 1, shear: true };
    const { causes, fixes } = explanationOf({ solver: { method: "jacobi" }, world: {}, builders: [cloth] });
    expect(causes.map(({ code }) => code)).toEqual(["overshoot"]);
    expect(fixes[0].text).toContain("jacobi-averaged");
  });

  it("find a short chain that droops beside a long one that does not", () => {
    const source = chain({ links: 1, to: [0, -100] }, { passes: 2 });
    source.builders.push({ type: "chain", id: "short", from: [1, 0], to: [1, -1], links: 10 });
    const { summary, causes, fixes } = explanationOf(source);
    expect(causes[0].code).toBe("too-few-passes");
    expect(summary).toContain("short.link[0] is");
    expect(fixes.at(-1).error).toBeGreaterThan(0.001);
  });

  it("are found in the motion of a scene that bears no weight", () => {
    const whirl = (passes) => ({
      solver: { passes },
      world: { gravity: [0, 0] },
      particles: [pin(0, 0), free(1, 0, { velocity: [0, 5] }), free(2, 0, { velocity: [0, 10], mass: 30 })],
      constraints: [
        { a: 0, b: 1 },
        { a: 1, b: 2 },
      ],
    });
    expect(codesOf(whirl(2)).slice(0, 2)).toEqual(["motion", "mass-ratio"]);
    expect(codesOf(whirl(100))).toEqual(["energy-loss"]);
  });

  it("do not pass over a link that breaks, or a pin that a mistake lets fall", () => {
    expect(explanationOf(chain({ link: { breakForce: 50 } })).summary).toMatch(
      /link\[\d\] breaks in frame \d/,
    );
    expect(explanationOf(chain({ links: 3 }, { mistakes: ["equal-split"] })).summary).toContain("for ever");
  });

  it("pass over the links along the pinned top of a cloth", () => {
    const cloth = { type: "cloth", origin: [0, 0], columns: 3, rows: 3, spacing: 1, pin: "top" };
    expect(codesOf({ world: {}, builders: [cloth] })).toEqual([]);
  });
});

describe("a still solve", () => {
  const between = (middle, length) => ({
    particles: [pin(0, 0), middle, pin(2, 0)],
    constraints: [
      { a: 0, b: 1, length },
      { a: 1, b: 2, length },
    ],
  });
  it.each([
    ["too-few-passes", chain({ length: 0.5 }, {}, null)],
    ["mass-ratio", chain({ links: 2, length: 0.5, endMass: 100 }, {}, null)],
    ["overshoot", chain({ length: 0.5 }, { omega: 2.1 }, null)],
    ["taut", between(free(1, 1), 1)],
    ["impossible", between(free(1, 1), 0.9)],
    ["degenerate", between(free(1, 0), 1.5)],
    ["degenerate", { particles: [free(0, 0), free(0, 0)], constraints: [{ a: 0, b: 1, length: 1 }] }],
    [undefined, between(free(1, 1), 1.5)],
  ])("has %s for its first cause", (code, source) => {
    expect(codesOf(source)[0]).toBe(code);
    expect(explanationOf(source)).toMatchObject({ sag: null, peak: null });
  });
});
