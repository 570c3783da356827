import { describe, expect, it } from "vitest";
import { exactPose } from "../../../src/explain/exact/exact-pose";
import { explain } from "../../../src/explain/explain";
import { Hanging } from "../../../src/explain/hanging";
import { Meter, WORK_LIMITS } from "../../../src/explain/work";
import { startOfFrame } from "../../../src/solver/cursor";
import { Solver } from "../../../src/solver/solver";
import {
  bridge,
  catenaryDepth,
  chain,
  depthAfterLongRun,
  explanationOf,
  factsOf,
  free,
  G,
  H,
  pin,
  sceneOf,
} from "./scenes";

const hundred = (solver) => chain({ links: 100, to: [0, -10] }, solver, { drag: 2 });

describe("the solver's share of a straight chain", () => {
  it.each([2, 5, 20])("is g h² n(n-1)/2 for one pass from the pin, n = %i", (n) => {
    expect(factsOf(chain({ links: n }, { passes: 1 })).sag.solver / (G * H * H)).toBeCloseTo(
      (n * (n - 1)) / 2,
      4,
    );
  });

  it.each([2, 5, 20])("is g h² (n(n+1)/2 - 1) for one pass from the tip, n = %i", (n) => {
    const { sag } = factsOf(chain({ links: n }, { passes: 1, order: "reverse" }));
    expect(sag.solver / (G * H * H)).toBeCloseTo((n * (n + 1)) / 2 - 1, 4);
  });

  it("is 1.348 for 100 links on 10 passes", () => {
    const { sag } = factsOf(hundred({ passes: 10 }));
    expect(sag).toMatchObject({ particle: "chain[100]", elastic: 0, settled: true });
    expect(sag.geometry).toBeCloseTo(10, 8);
    expect(sag.solver).toBeCloseTo(1.34764875, 6);
  });

  it("is 99 times less for 100 substeps than for 100 passes", () => {
    const [passes, substeps] = [{ passes: 100 }, { passes: 1, substeps: 100 }].map(
      (solver) => factsOf(hundred(solver)).sag.solver,
    );
    expect(passes / substeps).toBeCloseTo(99, 0);
  });

  it("loads the top link of 19 with 190 N", () => {
    const { rest, solution } = factsOf(chain({ links: 19 }, {}, { gravity: [0, -10] }));
    expect(rest.forces[0]).toBeCloseTo(190, 3);
    expect(solution.forces[0]).toBeCloseTo(190, 3);
  });

  it("is measured along gravity, in pixels too", () => {
    const { sag } = factsOf(chain({ from: [50, 20], to: [350, 20] }, { passes: 1 }, { gravity: [600, 800] }));
    expect(sag.geometry).toBeCloseTo(300, 5);
    expect(sag.solver).toBeCloseTo(1000 * H * H * 45, 4);
  });
});

describe("the exact solve, from the start and with no help from the passes", () => {
  function solve(source) {
    const from = new Solver(sceneOf(source).model);
    const hanging = new Hanging(from);
    const solution = exactPose({ from, hanging }, WORK_LIMITS, new Meter());
    return { ...solution, depth: Math.max(...hanging.depths(solution.pose)) };
  }

  it("hangs 1,000 links with a load of 10,000", () => {
    const { depth, forces, verdict } = solve(chain({ links: 1000, to: [0, -10], endMass: 10_000 }));
    expect(verdict).toBe("holds");
    expect(depth).toBeCloseTo(10, 7);
    expect(forces[0] / (G * 10_999)).toBeCloseTo(1, 6);
  });

  it.each(["rod", "rope"])("swings a level chain of %ss down", (type) => {
    expect(solve(chain({ links: 20, to: [2, 0], link: { type } })).depth).toBeCloseTo(2, 7);
  });

  it("lets out a coiled rope", () => {
    expect(solve(chain({ links: 20, to: [0.3, 0], length: 2, link: { type: "rope" } })).depth).toBeCloseTo(
      2,
      7,
    );
  });
});

describe("the split", () => {
  it.each([
    [20, 12, "rod"],
    [20, 30, "rope"],
    [10, 10.002, "rod"],
    [200, 11, "rod"],
  ])("gives %i links of %d over a span of 10 the discrete catenary (%s)", (links, length, type) => {
    const { sag } = factsOf(bridge({ links, length, link: { type } }));
    expect(sag.geometry).toBeCloseTo(catenaryDepth(links, length, 10), 6);
  });

  it.each([{ compliance: 0.001 }, { type: "spring", stiffness: 1000 }])("counts %o as elastic", (link) => {
    const { sag } = factsOf(chain({ link }, { passes: 30 }));
    expect(sag.geometry).toBeCloseTo(1, 7);
    expect(sag.elastic).toBeCloseTo(0.001 * G * 55, 6);
    expect(sag.solver).toBeCloseTo(0, 5);
  });

  it("keeps a braced cloth square, for all its redundant links", () => {
    const source = {
      world: {},
      builders: [{ type: "cloth", origin: [0, 0], columns: 6, rows: 6, spacing: 0.2, shear: true }],
    };
    const { sag, verdict } = factsOf(source);
    expect(verdict).toBe("holds");
    expect(sag.geometry).toBeCloseTo(1, 6);
    expect(sag.total).toBeCloseTo(depthAfterLongRun(source), 5);
  });

  it("hangs a box by a corner, straight under its pin", () => {
    const { sag } = factsOf({
      solver: { substeps: 4 },
      world: { gravity: [0, -10, 0] },
      particles: [{ id: "hook", position: [0, 0, 0], pinned: true }],
      bodies: [{ id: "box", position: [1, -1, 1] }],
      constraints: [{ type: "ball", a: "hook", b: "box", compliance: 0.01 }],
    });
    expect(sag.geometry).toBeCloseTo(Math.sqrt(3), 6);
    expect(sag.elastic).toBeCloseTo(0.1, 6);
    expect(Math.abs(sag.solver)).toBeLessThan(1e-3);
  });

  it("swings a shape-matched square under its pinned corner", () => {
    const { sag } = factsOf({
      world: {},
      particles: [pin(0, 0), free(1, 0), free(1, -1), free(0, -1)],
      constraints: [{ type: "shapeMatch", particles: [0, 1, 2, 3], rotation: true }],
    });
    expect(sag.particle).toBe("P2");
    expect(sag.geometry).toBeCloseTo(Math.SQRT2, 6);
    expect(sag.solver).toBeGreaterThan(0);
  });

  it("stops at a slider's limit, and at the ground", () => {
    const slider = { type: "slider", a: 0, b: 1, axis: [1, -1], limit: [0, 2] };
    expect(
      factsOf({ world: {}, particles: [pin(0, 0), free(0, 0)], constraints: [slider] }).sag.geometry,
    ).toBeCloseTo(Math.SQRT2, 6);
    const { sag } = factsOf(chain({ to: [2, 0], radius: 0.1 }, {}, { ground: { y: -1, friction: 0.4 } }));
    expect(sag.geometry).toBeCloseTo(0.9, 5);
    expect(sag.solver).toBeCloseTo(0, 5);
  });

  it("counts the weight of what lies on a bridge", () => {
    const { sag } = factsOf({
      ...bridge(
        { links: 5, to: [2.5, 0], length: 3, radius: 0.3, link: { compliance: 0.001 } },
        { passes: 40 },
        { collisions: true, drag: 2 },
      ),
      particles: [free(1.25, 0.2, { mass: 10, radius: 0.5 })],
    });
    expect(sag.elastic).toBeGreaterThan(0.3);
    expect(Math.abs(sag.solver)).toBeLessThan(0.01 * sag.total);
  });

  it("is of what is left after a link has gone, and after a pin has moved", () => {
    const events = [
      { frame: 5, remove: "chain.link[6]" },
      { frame: 9, move: "chain[0]", to: [3, 2], frames: 20 },
    ];
    const { sag } = factsOf({ ...chain({}, { passes: 1 }), events });
    expect(sag).toMatchObject({ particle: "chain[6]", settled: true });
    expect(sag.geometry).toBeCloseTo(0.6, 7);
    expect(sag.solver).toBeCloseTo(G * H * H * 15, 6);
  });

  it("is a mean, and says so, for a scene that jitters", () => {
    const { sag, notes } = explanationOf(chain({}, { passes: 2, order: "random" }));
    expect(sag.settled).toBe(false);
    expect(sag.solver).toBeGreaterThan(0.05);
    expect(notes.join()).toContain("mean of 60 frames");
  });

  it.each([
    ["gravity", chain({}, {}, { gravity: [0, 0] }), []],
    ["a pin", chain({ pin: "none" }), ["unheld"]],
  ])("is null without %s, and the rest still holds", (_, source, codes) => {
    const { sag, rate, causes, peak } = explanationOf(source);
    expect([sag, causes.map(({ code }) => code)]).toEqual([null, codes]);
    expect(rate).toBeGreaterThan(0.9);
    expect(peak.stretch).toBeCloseTo(0, 9);
  });

  it("is null, with the reason, where there is no rest or too much work", () => {
    const falling = {
      world: {},
      particles: [pin(0, 0), free(0, -1)],
      constraints: [{ type: "slider", a: 0, b: 1, axis: [0, 1] }],
    };
    const small = { ...WORK_LIMITS, run: 1e5 };
    expect(explain(sceneOf(falling), { limits: small })).toMatchObject({
      sag: null,
      summary: "P1 slides for ever.",
    });
    expect(explain(sceneOf(chain({ links: 2 })), { limits: { ...small, factor: 1 } })).toMatchObject({
      sag: null,
      notes: [expect.stringContaining("too large for an exact solve")],
    });
  });
});

it("finds the frame of a swinging load's peak stretch", () => {
  const source = chain({ to: [2, 0], endMass: 20 });
  const peak = factsOf(source).run.stretch;
  const solver = new Solver(sceneOf(source).model);
  const lengths = Array.from({ length: 600 }, (_, frame) => {
    solver.advance(startOfFrame(frame));
    const { pose } = solver.system;
    let length = 0;
    for (let i = 0; i < 30; i += 3) length += Math.hypot(pose[i + 3] - pose[i], pose[i + 4] - pose[i + 1]);
    return length;
  });
  expect(peak.frame).toBe(lengths.indexOf(Math.max(...lengths)));
  expect(peak.stretch).toBeCloseTo(lengths[peak.frame] - 2, 9);
});
