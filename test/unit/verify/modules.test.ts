import { describe, expect, test } from "vitest";
import { verdictLines } from "../../../src/verify/report";
import { levelChain } from "./student-engine";
import { MODULE_JOBS, TWO_RODS, checkModule, fixture, probe, sceneText, source } from "./support";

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

describe.each(["lecture.ts", "angles.cjs", "floats.mjs"])("the correct solver %s", async (name) => {
  const module = fixture(`correct/${name}`);

  test("passes every probe", async () => {
    expect(new Set((await probe(module)).checks.map(({ status }: any) => status))).toEqual(
      new Set(["passed"]),
    );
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
  ])("agrees on %s", async (_, scene) => {
    expect(await checkModule(scene, module)).toMatchObject({
      ok: true,
      first: null,
      mistake: null,
      end: expect.stringContaining("frame 60"),
    });
  });
});

describe("a mistake as a student writes it", async () => {
  test.each([
    ["equal-split", ["pin", "masses", "two-pins"]],
    ["no-zero-check", ["coincident"]],
    ["rope-as-rod", ["rope"]],
    ["stale-positions", ["chain"]],
    ["lost-updates", ["chain"]],
    ["no-spring-damping", ["spring"]],
  ])("%s is named, by the probes that it spoils", async (mistake, names) => {
    const failures = failed(await probe(fixture(`mistaken/${mistake}.js`)));
    expect(failures.map(({ name, verdict }: any) => [name, verdict.mistakes])).toEqual(
      names.map((name) => [name, [mistake]]),
    );
  });

  test("is shown at the first pass and particle, with both values and our arithmetic", async () => {
    const verdict = await checkModule(TWO_RODS, fixture("mistaken/equal-split.js"));
    expect(verdict.first).toEqual({ pass: 1, particle: "P0", expected: [0, 0], actual: [0.5, 0] });
    expect(verdict.arithmetic[0].lines).toContain("step = error / (wA + wB) = 1 / (0 + 1) = 1");
    expect(verdictLines(verdict)).toContain("  P0  (0.875, 0)");
  });

  test("stale positions are also right for Jacobi", async () => {
    const module = fixture("mistaken/stale-positions.js");
    expect(await checkModule(TWO_RODS, module)).toMatchObject({
      mistake: "stale-positions",
      matches: { method: "jacobi" },
    });
    expect((await checkModule({ ...TWO_RODS, solver: { method: "jacobi" } }, module)).ok).toBe(true);
  });

  test("the scene's own mistakes do not make it right", async () => {
    const scene = { ...TWO_RODS, solver: { mistakes: ["equal-split"] } };
    expect((await checkModule(scene, fixture("mistaken/equal-split.js"))).mistake).toBe("equal-split");
  });
});

describe("code that is right for other settings", async () => {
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
  ])("fails, and is told %j", async (matches, from, to) => {
    const verdict = await checkModule(chain({}), changed(from, to));
    expect(verdict).toMatchObject({ ok: false, mistake: null });
    expect(verdict.matches).toEqual(matches);
    expect((await checkModule(chain({ solver: matches }), changed(from, to))).ok).toBe(true);
  });
});

/** A pass as people write it. `shares` gives [a, b]: how much of d each end moves by. */
const passWith = (shares: string, loop = "links") =>
  source(`export function projectPass(points, links) {
    for (const { a, b, length: L, type } of ${loop}) {
      const A = points[a], B = points[b], dx = B.x - A.x, dy = B.y - A.y, r = Math.hypot(dx, dy), W = A.w + B.w;
      if (r === 0 || W === 0 || (type === "rope" && r <= L)) continue;
      const e = (r - L) / r;
      const [sa, sb] = ${shares};
      A.x += sa * dx; A.y += sa * dy; B.x -= sb * dx; B.y -= sb * dy;
    }
  }`);
const times = (factor: string) => `[A.w, B.w].map((w) => (${factor}) * e * w / W)`;
const SWINGING = levelChain(3, { passes: 4 }, { length: 1 });

describe("a slip that is no classic mistake", async () => {
  test.each([
    [times("e"), "grows with the error squared"],
    [times("Math.abs(r - L)"), "grows with the error squared"],
    [times("W"), "the division by wA + wB is missing"],
    [times("r"), "the division by dist is missing"],
    [times("-1"), "in the wrong direction"],
    [times("0"), "Your pass moved nothing"],
    [times("0.5"), "Each correction is 0.5 times ours"],
    [times("1.001"), "Each correction is 1.001 times ours"],
    ["[e * A.w / W, -e * B.w / W]", "The end b of each link moves in the wrong direction"],
    ["[e * A.w / W, e * B.w / W * (1 - e * A.w / W)]", "after a has moved"],
    ["[e * B.w / W, e * A.w / W]", "shares are swapped"],
  ])("%s is told: %s", async (shares, told) => {
    const verdict = await checkModule(SWINGING, passWith(shares));
    expect(verdict).toMatchObject({ ok: false, mistake: null, advice: [expect.stringContaining(told)] });
    expect(verdictLines(verdict).join()).not.toContain("omega");
    expect(verdict.matches).toEqual(told.includes("1.001") ? { omega: 1.001 } : undefined);
  });

  test.each([
    ["links.slice(0, -1)", "skips c2, the last constraint"],
    ["links.slice(1)", "skips c0, the first constraint"],
    ["Array(10).fill(links).flat()", "One pass of yours is 10 of ours"],
  ])("a loop over %s is told: %s", async (loop, told) => {
    expect((await checkModule(SWINGING, passWith(times("1"), loop))).advice).toEqual([
      expect.stringContaining(told),
    ]);
  });

  test("is omega only to an author who wrote of one", async () => {
    const withOmega = changed("const k =", "const omega = 0.5;\nconst k = omega *");
    expect((await checkModule(SWINGING, withOmega)).advice).toEqual([
      'Your solver is right for "omega": 0.5, but the scene has "omega": 1.',
    ]);
    const relaxed = { ...SWINGING, solver: { omega: 1.4 } };
    expect((await checkModule(relaxed, LECTURE)).matches).toEqual({ omega: 1 });
  });

  test("that no guess gives is described, beside our numbers", async () => {
    const verdict = await checkModule(TWO_RODS, passWith(times("0.3 + 0.2 * a + e / 7")));
    expect(verdict).toMatchObject({ mistake: null, causes: [] });
    expect(verdict.advice[0]).toBe("No known mistake gives this result.");
    const pulled = { ...TWO_RODS, constraints: TWO_RODS.constraints.slice(0, 1) };
    const turned = source("export function projectPass(p) { p[1].y += 0.5; }");
    expect(verdictLines(await checkModule(pulled, turned))).toEqual(
      expect.arrayContaining([
        "In our pass, c0 moves P1 by 1. Your move is 0.5 times as far, turned by 90°.",
        "  moves by   (-1, 0)   (0, 0.5)",
      ]),
    );
  });

  test.each([
    ["A.w + B.w === 0 || ", "", "Both ends are pinned"],
    ["x: f * x, y: f * y", "x: -f * x, y: -f * y", "wrong sign"],
    ["const f =", "const f = 0 * ", "times as large, in the same direction"],
  ])("changing %j to %j gets a hint", async (from, to, hint) => {
    const [{ verdict }] = failed(await probe(changed(from, to)));
    expect(verdict).toMatchObject({ mistake: null, advice: [expect.stringContaining(hint)] });
  });

  test("that makes every result NaN is not taken for a missing zero check", async () => {
    const { checks } = await probe(passWith(times("A.mass")));
    expect(checks.flatMap(({ verdict }: any) => verdict?.mistakes ?? [])).toEqual([]);
  });
});

describe("half at a pin", async () => {
  const ONE_ROD = levelChain(1, { passes: 2 });

  test("is told from half everywhere, though one rod on a pin cannot tell them apart", async () => {
    const atPin = await checkModule(ONE_ROD, passWith(times("A.w && B.w ? 1 : 0.5")));
    expect(atPin).toMatchObject({ mistake: "half-at-pin", advice: [expect.any(String)] });
    expect((await checkModule(ONE_ROD, passWith(times("0.5")))).causes).toEqual(["0.5 times ours"]);
  });

  test("is found at either end of a link", async () => {
    const failures = failed(await probe(passWith(times("B.w ? 1 : 0.5"))));
    expect(failures.map(({ name }: any) => name)).toEqual(["pin"]);
  });

  test("with an equal split is the usual Verlet stick", async () => {
    const stick = passWith("[A.w && e / 2, B.w && e / 2]");
    const masses = (await probe(stick)).checks.find(({ name }: any) => name === "masses");
    expect(masses.verdict.mistake).toBe("equal-split");
    const heavy = levelChain(3, { passes: 4 }, { endMass: 5 });
    expect((await checkModule(heavy, stick)).mistakes).toEqual(["equal-split", "half-at-pin"]);
  });
});

describe("code that cannot be checked", async () => {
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
    ["a promise", "\nexport const projectPass = () => Promise.reject(1);", 2, "returned a promise"],
    ["a lost particle", pass("ps.pop();"), 2, "added or removed particles"],
    ["a package", '\nimport { vec2 } from "gl-matrix"; vec2();', 2, '"gl-matrix" cannot be imported'],
  ])("%s is reported at its line", async (_, code, line, message) => {
    const { problem } = await checkModule(TWO_RODS, source(code), 0.05);
    expect(problem).toEqual({
      message: expect.stringContaining(message),
      source: { file: "solver.js" },
      line,
    });
  });

  test("a force that is not { x, y }", async () => {
    const [{ problem }] = failed(await probe(source("export function springForce() { return [0, 0]; }")));
    expect(problem.message).toContain("but returned an array");
  });

  test("an endless loop is waited for only once", async () => {
    const { checks } = await probe(source("export function projectPass() { do {} while (1); }"), 0.05);
    expect(checks.map(({ status }: any) => status)).toEqual([
      "error",
      ...Array(checks.length - 1).fill("skipped"),
    ]);
  });

  test.each([
    [chain({}, { compliance: 0.01 }), LECTURE, "chain.link[0] is compliant"],
    [TWO_RODS, fixture("mistaken/no-spring-damping.js"), "nothing to check: the scene has no spring"],
  ])("a scene that the module cannot solve is refused", async (scene, module, message) => {
    expect((await checkModule(scene, module)).problem).toEqual({
      source: "scene",
      message: expect.stringContaining(message),
    });
  });
});

test("what a module prints comes as whole lines, however it is written", async () => {
  const code = `export function projectPass() { process.stdout.write("a"); console.log("b".repeat(5000), { x: 0 / 0 }); }`;
  const scene = sceneText({ ...TWO_RODS, solver: { passes: 150 } });
  const { printed } = await MODULE_JOBS.verifyModule({ scene, module: source(code) }, () => {});
  expect(printed).toEqual(Array(150).fill(`a${"b".repeat(5000)} { x: NaN }`));
});
