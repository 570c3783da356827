import { describe, expect, test } from "vitest";
import { VERIFY_JOBS } from "../../../src/verify/jobs";
import { gatherSources } from "../../../src/verify/module/sources";
import { verdictLines } from "../../../src/verify/report";
import { TWO_RODS, checkModule, fixture, probe, sceneText, source } from "./support";

const LECTURE = fixture("correct/lecture.ts");
const changed = (from: string, to: string) => {
  expect(LECTURE.files["lecture.ts"]).toContain(from);
  return source(LECTURE.files["lecture.ts"].replace(from, to), "solver.ts");
};
const failed = (list: any) =>
  list.checks.filter(({ status }: any) => status === "failed" || status === "error");
const chain = (more: object, link = {}) => ({
  builders: [
    { type: "chain", id: "chain", from: [0, 0], to: [4, 1], links: 8, endMass: 20, radius: 0.1, link },
  ],
  world: {},
  ...more,
});

describe.each(["lecture.ts", "angles.cjs", "floats.mjs"])("the correct solver %s", (name) => {
  const module = fixture(`correct/${name}`);

  test("passes every probe", () => {
    expect(new Set(probe(module).checks.map(({ status }: any) => status))).toEqual(new Set(["passed"]));
  });

  test.each([
    ["a swinging chain", chain({})],
    [
      "damped ropes over the ground",
      chain({ world: { ground: { y: -1, friction: 0.5 } } }, { type: "rope", damping: 0.3 }),
    ],
    [
      "stiff springs in substeps",
      chain({ solver: { substeps: 4 } }, { type: "spring", stiffness: 5000, damping: 5 }),
    ],
    [
      "a chain in pixels",
      {
        world: { gravity: [0, 980] },
        builders: [{ type: "chain", from: [800, 600], to: [1900, 600], links: 20 }],
      },
    ],
    ["a chain that is cut", chain({ events: [{ frame: 20, remove: "chain.link[3]" }] })],
  ])("agrees on %s", (_, scene) => {
    expect(checkModule(scene, module)).toMatchObject({
      ok: true,
      first: null,
      mistake: null,
      end: expect.stringContaining("frame 60"),
    });
  });
});

describe("a mistake as a student writes it", () => {
  test.each([
    ["equal-split", ["pin", "masses", "two-pins"]],
    ["no-zero-check", ["coincident"]],
    ["rope-as-rod", ["rope"]],
    ["stale-positions", ["chain"]],
    ["lost-updates", ["chain"]],
    ["no-spring-damping", ["spring"]],
  ])("%s is named, by the probes that it spoils", (mistake, names) => {
    const failures = failed(probe(fixture(`mistaken/${mistake}.js`)));
    expect(failures.map(({ name, verdict }: any) => [name, verdict.mistakes])).toEqual(
      names.map((name) => [name, [mistake]]),
    );
  });

  test("is shown at the first pass and particle, with both values and our arithmetic", () => {
    const verdict = checkModule(TWO_RODS, fixture("mistaken/equal-split.js"));
    expect(verdict.first).toEqual({ pass: 1, particle: "P0", expected: [0, 0], actual: [0.5, 0] });
    expect(verdict.arithmetic[0].lines).toContain("step = error / (wA + wB) = 1 / (0 + 1) = 1");
    expect(verdictLines(verdict)).toContain("  P0  (0.875, 0)");
  });

  test("stale positions are also right for Jacobi", () => {
    const module = fixture("mistaken/stale-positions.js");
    expect(checkModule(TWO_RODS, module)).toMatchObject({
      mistake: "stale-positions",
      matches: { method: "jacobi" },
    });
    expect(checkModule({ ...TWO_RODS, solver: { method: "jacobi" } }, module).ok).toBe(true);
  });

  test("the scene's own mistakes do not make it right", () => {
    const scene = { ...TWO_RODS, solver: { mistakes: ["equal-split"] } };
    expect(checkModule(scene, fixture("mistaken/equal-split.js")).mistake).toBe("equal-split");
  });
});

describe("code that is right for other settings", () => {
  test.each([
    [{ order: "reverse" }, "of constraints)", "of [...constraints].reverse())"],
    [
      { order: "alternating" },
      "of constraints)",
      "of (Axis.n = !Axis.n) ? constraints : [...constraints].reverse())",
    ],
    [
      { order: "colored" },
      "of constraints)",
      "of [0, 1].flatMap((n) => constraints.filter((_, i) => i % 2 === n)))",
    ],
    [{ omega: 1.5 }, "const k =", "const k = 1.5 *"],
  ])("fails, and is told %j", (matches, from, to) => {
    const verdict = checkModule(chain({}), changed(from, to));
    expect(verdict).toMatchObject({ ok: false, mistake: null });
    expect(verdict.matches).toEqual(matches);
    expect(checkModule(chain({ solver: matches }), changed(from, to)).ok).toBe(true);
  });
});

test.each([
  ["const k =", "const k = -", "wrong direction"],
  ["const f =", "const f = 0 * ", "None of the classic"],
  ["A.w + B.w === 0 || ", "", "Both ends are pinned"],
  ["x: f * x, y: f * y", "x: -f * x, y: -f * y", "wrong sign"],
  ["of constraints)", "of [])", "left P0 where it was"],
  ["const k =", "const k = 1.001 *", "None of the classic"],
])("changing %j to %j is no classic mistake, and gets a hint", (from, to, hint) => {
  const [{ verdict }] = failed(probe(changed(from, to)));
  expect(verdict.mistake).toBeNull();
  expect(verdict.advice[0]).toContain(hint);
});

describe("code that cannot be checked", () => {
  const pass = (body: string) => `// one\nexport function projectPass(ps, cs) {\n${body}\n}`;
  test.each([
    ["a throw", pass("\nps[99].x = 1;"), 4, "projectPass threw TypeError"],
    ["a thrown string", pass('throw "no";'), undefined, "projectPass threw no"],
    [
      "a throw while loading",
      "\n\nmissing();",
      3,
      "loading the file threw ReferenceError: missing is not defined",
    ],
    ["endless recursion", pass("projectPass(ps, cs);"), 3, "Maximum call stack"],
    ["a syntax error", pass("let x = ;"), 3, "syntax error: Unexpected token"],
    [
      "a name declared twice",
      pass("let x;\nlet x;"),
      4,
      "syntax error: Identifier 'x' has already been declared",
    ],
    [
      "an endless loop",
      pass("for (let i = 0; i < 3; i++) {}\nwhile (true) {\nfor (let j = 0; j < 9; j++) {}\n}"),
      4,
      "endless loop",
    ],
    ["an endless loop with no test", pass("\nfor (;;) for (let j = 0; j < 0; j++);"), 4, "endless loop"],
    ["a missing export", "\nfunction projectPass() {}", 2, 'write "export" before'],
    ["a misspelt export", "export function projectpass() {}", undefined, "it exports only projectpass"],
    ["an empty file", "", undefined, "exports neither projectPass nor springForce"],
    ["an async function", "\nexport async function projectPass() {}", 2, "without async"],
    ["a lost particle", pass("ps.pop();"), 2, "added or removed particles"],
    ["a package", '\nimport { vec2 } from "gl-matrix"; vec2();', 2, '"gl-matrix" cannot be imported'],
  ])("%s is reported at its line", (_, code, line, message) => {
    const { problem } = checkModule(TWO_RODS, source(code), 0.05);
    expect(problem).toEqual({
      message: expect.stringContaining(message),
      source: { file: "solver.js" },
      line,
    });
  });

  test("a force that is not { x, y }", () => {
    const [{ problem }] = failed(probe(source("export function springForce() { return [0, 0]; }")));
    expect(problem.message).toContain("but returned an array");
  });

  test("an endless loop is waited for only once", () => {
    const { checks } = probe(source("export function projectPass() { do {} while (1); }"), 0.05);
    expect(checks.map(({ status }: any) => status)).toEqual([
      "error",
      ...Array(checks.length - 1).fill("skipped"),
    ]);
  });

  test.each([
    [chain({}, { compliance: 0.01 }), LECTURE, "chain.link[0] is compliant"],
    [TWO_RODS, fixture("mistaken/no-spring-damping.js"), "nothing to check: the scene has no spring"],
  ])("a scene that the module cannot solve is refused", (scene, module, message) => {
    expect(checkModule(scene, module).problem).toEqual({
      source: "scene",
      message: expect.stringContaining(message),
    });
  });
});

test("a module may import its own files, and a fault in one names it", async () => {
  const disk: Record<string, string> = {
    "lib/pass.ts": 'import { boom } from "../boom.js";\nexport const pass = (ps: any) => boom(ps);',
    "boom.ts":
      "export function boom(ps: any) {\n  console.log({ x: 0 / 0 }, ps.length);\n  throw new Error('boom');\n}",
  };
  const text = 'export { pass as projectPass } from "./lib/pass";';
  const module = await gatherSources("solver.ts", text, async (path) => disk[path] ?? null);
  expect(VERIFY_JOBS.verifyModule({ scene: sceneText(TWO_RODS), module }, () => {})).toEqual({
    outcome: { problem: { message: "projectPass threw Error: boom", source: { file: "boom.ts" }, line: 3 } },
    printed: ['{"x":NaN} 3'],
  });
});
