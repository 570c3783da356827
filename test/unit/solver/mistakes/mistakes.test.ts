import { expect, test } from "vitest";
import { MISTAKES } from "../../../../src/model/choices";
import { ORIGIN, startOfFrame, startOfPass } from "../../../../src/solver/cursor";
import { measure, measureEnergy } from "../../../../src/solver/measure";
import { withMistakes } from "../../../../src/solver/mistakes/with-mistakes";
import { Solver, standardRules } from "../../../../src/solver/solver";
import { EVERYTHING } from "../../verify/student-engine";
import { TWO_RODS, modelOf } from "../../verify/support";

const solverWith = (scene: any, ...mistakes: string[]) =>
  new Solver(modelOf({ ...scene, solver: { ...scene.solver, mistakes } }));

function xsAfter(passes: number, scene: object, ...mistakes: string[]) {
  const solver = solverWith(scene, ...mistakes);
  solver.advance(startOfPass(ORIGIN, passes));
  return [...solver.system.pose].filter((_, i) => i % 3 === 0);
}

const pair = (x: number, constraint: object, more = {}) => ({
  particles: [{ position: [0, 0], pinned: true }, { position: [x, 0] }],
  constraints: [{ a: 0, b: 1, length: 1, ...constraint }],
  ...more,
});

test.each([
  [[], 1, [0, 2, 3]],
  [["equal-split"], 1, [0.5, 2.25, 3.25]],
  [["half-at-pin"], 1, [0, 2.25, 3.25]],
  [["half-at-pin", "equal-split"], 1, [0, 2.25, 3.25]],
  [["stale-positions"], 1, [0, 1.5, 3.5]],
  [["lost-updates"], 1, [0, 2.5, 3.5]],
  [["single-pass"], 5, [0, 2, 3]],
  [["stale-positions", "equal-split"], 1, [0.5, 2, 3.5]],
])("two rods with %j after %i passes", (mistakes, passes, xs) => {
  expect(xsAfter(passes, TWO_RODS, ...mistakes)).toEqual(xs);
});

test("without mistakes the rules are untouched", () => {
  const rules = standardRules(modelOf(TWO_RODS));
  expect(withMistakes(rules, [])).toBe(rules);
});

test("a rope taken for a rod pushes, and only then divides by zero", () => {
  expect(xsAfter(1, pair(0.5, { type: "rope" }), "rope-as-rod")).toEqual([0, 1]);
  expect(xsAfter(1, pair(0, { type: "rope" }), "no-zero-check")).toEqual([0, 0]);
  expect(xsAfter(1, pair(0, { type: "rope" }), "no-zero-check", "rope-as-rod")).toEqual([NaN, NaN]);
});

test("a reset multiplier makes a compliant rod rigid in the end", () => {
  // α = W, so the right answer is half way, and each forgetful pass halves the rest.
  const scene = pair(2, { compliance: 1 / 3600 });
  expect(xsAfter(3, scene)[1]).toBeCloseTo(1.5, 12);
  expect(xsAfter(3, scene, "reset-multiplier")[1]).toBeCloseTo(1.125, 12);
});

test("explicit Euler multiplies a spring's energy by 1 + h² k / m in each step", () => {
  const solver = solverWith(
    pair(1.1, { type: "spring", stiffness: 36 }, { world: { gravity: [0, 0] } }),
    "explicit-euler",
  );
  solver.advance(startOfFrame(100));
  const { kinetic, potential } = measureEnergy(solver);
  expect(kinetic + potential).toBeCloseTo(0.18 * 1.01 ** 100, 9);
});

test("without the velocity update, a hanging particle gains speed as if it fell", () => {
  const solver = solverWith(pair(1, {}, { world: { gravity: [6, 0] } }), "no-velocity-update");
  solver.advance(startOfFrame(60));
  expect(solver.system.velocity[3]).toBeCloseTo(6, 9);
  expect(measure(solver, 0).error).toBeCloseTo(0, 12);
});

test("the arithmetic on show is the wrong arithmetic", () => {
  const terms = (scene: object, mistake: string) => {
    const shown: Record<string, unknown> = {};
    solverWith(scene, mistake).tryNext({
      term: (name, value, formula) => (shown[name] = [value, formula]),
    });
    return shown;
  };
  expect(terms(TWO_RODS, "equal-split").step).toEqual([0.5, "{error} / ({wA} + {wB})"]);
  expect(terms(pair(0, {}), "no-zero-check").direction).toEqual([[NaN, NaN, NaN], "{d} / {dist}"]);
  const spring = terms(pair(2, { type: "spring", stiffness: 3, damping: 1 }), "no-spring-damping");
  expect(spring.forceOnA).toEqual([[3, 0, 0], "{stiffness} · {error} · {u}"]);
});

const MIXED = {
  ...EVERYTHING,
  world: { ground: { y: -1.5, friction: 0.3 } },
  builders: [{ type: "softCube", center: [9, 1, 0], count: 2 }],
};

test.each([...MISTAKES.map((mistake) => [[mistake]]), [MISTAKES.filter((name) => name !== "no-zero-check")]])(
  "%j changes a mixed scene, and rewinds bit for bit however it is stepped and inspected",
  (mistakes) => {
    const [right, played, stepped] = [
      solverWith(MIXED),
      solverWith(MIXED, ...mistakes),
      solverWith(MIXED, ...mistakes),
    ];
    for (const solver of [right, played]) solver.advance(startOfFrame(8));
    stepped.advance(startOfFrame(3));
    const keyframe = stepped.save();
    stepped.advance({ ...startOfPass({ frame: 6, substep: 1 }, 0), item: 2 });
    stepped.restore(keyframe);
    stepped.advance(startOfFrame(8), Infinity, () => (stepped.tryNext({ term() {} }), false));
    expect(stepped.system.pose).toEqual(played.system.pose);
    expect(played.system.pose).not.toEqual(right.system.pose);
  },
);
