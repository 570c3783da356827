import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { drain } from "../../../src/base/slices";
import { ORIGIN, Role, startOfFrame, startOfPass } from "../../../src/solver/cursor";
import { Health, healthOf } from "../../../src/solver/outcome";
import { Solver } from "../../../src/solver/solver";
import { startOfTick } from "../../../src/timeline/boundaries";
import { Run } from "../../../src/timeline/run";
import { Search } from "../../../src/timeline/search";
import { TWO_RODS, modelFrom, randomScene, stretchedChain } from "./scenes";

const BOTH = [Health.runaway, Health.nonFinite];

function play(run, options = {}) {
  const search = new Search(run, { faults: BOTH, untilSettled: true, pastFault: true, ...options });
  return drain(search.forward(startOfTick(run.source, 1e6), "pass"));
}

test("going back finds the moments that going forward found, in reverse", () => {
  fc.assert(
    fc.property(randomScene, fc.constantFrom("none", "tick", "run"), (scene, memory) => {
      const run = Run.of(modelFrom(scene), { keyframeSpacing: 2 });
      const check = ({ nextConstraint, at }) => (nextConstraint === 0 && at.frame % 3 !== 1 ? "hit" : null);
      const search = () => new Search(run, { faults: [], watch: { memory, reset() {}, check } });
      const end = startOfTick(run.source, 7);
      const forward = check(run.source) ? [run.cursor] : [];
      while (drain(search().forward(end, "pass"))?.type === "hit") forward.push(run.cursor);
      if (check(run.source)) forward.pop();
      const backward = [];
      while (drain(search().backward(ORIGIN, "pass")).type === "hit") backward.unshift(run.cursor);
      expect(backward).toEqual(forward);
      expect(run.source.last).toBeNull();
    }),
    { seed: 3, numRuns: 80 },
  );
});

describe("a still solve ends", () => {
  test("converged, at the first pass whose residual is under 1e-9 of its size", () => {
    const run = Run.of(modelFrom(TWO_RODS));
    expect(play(run)).toEqual({ type: "converged" });
    // The residual after pass n is 2^(1 - n), and the size is 4.
    expect(run.cursor.pass).toBe(Math.ceil(1 - Math.log2(4e-9)));
  });

  test("stalled, where the lengths cannot all hold", () => {
    const [start, middle, end] = TWO_RODS.particles;
    const run = Run.of(modelFrom({ ...TWO_RODS, particles: [start, middle, { ...end, pinned: true }] }));
    expect(play(run)).toEqual({ type: "stalled" });
  });

  test("converged and not stalled, though a stretched chain's max residual stands still for a while", () => {
    expect(play(Run.of(modelFrom(stretchedChain(12, { method: "jacobi" }))))).toEqual({ type: "converged" });
  });
});

describe("a fault", () => {
  /** The slow way: one piece of work at a time. */
  function firstUnhealthy(model, level) {
    const solver = new Solver(model);
    solver.advance(startOfTick(solver, 1e6), Infinity, () => healthOf(solver) >= level);
    return solver.last;
  }

  test("is located at the very projection, first the runaway and then the overflow", () => {
    const model = modelFrom(stretchedChain(5, { omega: 3 }));
    const run = Run.of(model);
    for (const level of BOTH) {
      const { fault } = play(run);
      expect(run.cursor).toEqual(firstUnhealthy(model, level));
      expect(fault.constraint).toBe(run.source.nextConstraint);
      expect(fault.message).toMatch(
        level === Health.runaway ? /stiffness times omega is 3/ : /already diverged/,
      );
    }
    expect(play(run)).toEqual({ type: "diverged" });
  });

  test("is found again on the way back, and again on the way forward", () => {
    const run = Run.of(modelFrom(stretchedChain(5, { omega: 3 })));
    const options = { faults: [Health.runaway] };
    play(run, options);
    const at = run.cursor;
    drain(run.seek(startOfPass(ORIGIN, at.pass + 9)));
    expect(drain(new Search(run, options).backward(ORIGIN, "pass")).type).toBe("fault");
    expect(run.cursor).toEqual(at);
    drain(run.seek(ORIGIN));
    play(run, options);
    expect(run.cursor).toEqual(at);
  });

  test.each(["frame", "pass"])(
    "is in the first frame that ends beyond the bound, by steps of a %s",
    (size) => {
      const builders = [{ type: "chain", from: [0, 0], to: [2, 0], links: 20 }];
      const model = modelFrom({ solver: { passes: 3, omega: 1.9 }, world: {}, builders });
      const solver = new Solver(model);
      while (healthOf(solver) === Health.sound) solver.advance(startOfFrame(solver.at.frame + 1));
      const { frame } = solver.at;
      // It goes beyond a frame sooner, and the passes bring it back.
      expect(firstUnhealthy(model, Health.runaway).frame + 1).toBe(frame - 1);

      const run = Run.of(model);
      let finding = null;
      while (!finding && run.tick <= frame) finding = drain(new Search(run, { faults: BOTH }).step(size));
      expect(finding.fault.message).toContain(`in frame ${frame},`);
    },
  );

  test("names a spring that is too stiff for the substep, though it is the predict phase that moves", () => {
    const constraints = [
      { type: "spring", a: 0, b: 1, stiffness: 1, length: 1 },
      { id: "stiff", type: "spring", a: 1, b: 2, stiffness: 1e6, length: 1 },
    ];
    const run = Run.of(modelFrom({ ...TWO_RODS, constraints, world: {} }));
    const { fault } = play(run);
    expect(fault.cursor.role).toBe(Role.prepare);
    expect(fault.message).toMatch(/diverges.*frame \d+.*pulled by stiff.*of stiff is too high/);
  });

  test("names a division by dist = 0", () => {
    const particles = [{ position: [0, 0] }, { position: [1, 0] }, { position: [1, 0] }];
    const run = Run.of(modelFrom({ ...TWO_RODS, particles, solver: { mistakes: ["no-zero-check"] } }));
    const { fault } = play(run);
    expect(fault).toMatchObject({ nonFinite: true, constraint: 1, cursor: { pass: 0, item: 1 } });
    expect(fault.message).toContain("divides by dist = 0");
  });

  test("is not raised by a sound run", () => {
    const run = Run.of(modelFrom({ ...TWO_RODS, world: {} }));
    expect(drain(new Search(run, { faults: BOTH }).forward(startOfFrame(200), "pass"))).toBeNull();
  });
});
