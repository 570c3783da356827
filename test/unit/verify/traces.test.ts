import { describe, expect, test } from "vitest";
import { MISTAKES } from "../../../src/model/choices";
import { startOfFrame, startOfPass } from "../../../src/solver/cursor";
import { measureResidual } from "../../../src/solver/measure";
import { openTape } from "../../../src/solver/tape";
import { Run } from "../../../src/timeline/run";
import { readTrace } from "../../../src/verify/read-trace";
import { EVERYTHING, studentTrace } from "./student-engine";
import { TWO_RODS, checkTrace, modelOf } from "./support";

const finish = (work: Iterable<unknown>) => void [...work];

describe("a whole engine's trace", () => {
  test.each([
    ["in doubles", {}],
    ["in 32-bit floats", { round: Math.fround }],
    ["printed with %f", { print: (x: number) => Number(x.toFixed(6)) }],
    ["in floats, printed with %g", { round: Math.fround, print: (x: number) => Number(x.toPrecision(6)) }],
  ])("passes %s", (_, options) => {
    expect(checkTrace(EVERYTHING, studentTrace(EVERYTHING, { ...options, frames: 120 })).summary).toBe(
      "Your solver agrees with ours on 960 passes.",
    );
  });

  test.each(MISTAKES)("with %s has it named, in doubles and in floats", (mistake) => {
    for (const round of [undefined, Math.fround]) {
      const verdict = checkTrace(EVERYTHING, studentTrace(EVERYTHING, { bugs: [mistake], round }));
      expect(verdict).toMatchObject({ ok: false, mistake, mistakes: [mistake] });
      expect(verdict.advice.join()).not.toContain("explains your result only");
    }
  });

  test("in doubles has a mistake named that moves less than floats would round", () => {
    const scene = {
      ...TWO_RODS,
      world: {},
      particles: [{ position: [900, 0], pinned: true }, { position: [930, 0] }, { position: [960, 0] }],
      constraints: TWO_RODS.constraints.map((rod) => ({ ...rod, length: 30 })),
    };
    const check = (options: object) => checkTrace(scene, studentTrace(scene, { frames: 5, ...options }));
    expect(check({ bugs: ["equal-split"] })).toMatchObject({
      mistake: "equal-split",
      first: { frame: 1, pass: 1, particle: "P0" },
    });
    expect([check({}).ok, check({ round: Math.fround }).ok]).toEqual([true, true]);
  });

  test("with two mistakes has both named", () => {
    const bugs = ["equal-split", "lost-updates"];
    expect(checkTrace(EVERYTHING, studentTrace(EVERYTHING, { bugs })).mistakes).toEqual(bugs);
  });

  test.each([
    [{ reverse: true }, { order: "reverse" }],
    [{ passes: 2 }, { passes: 2 }],
    [{ passes: 6 }, { passes: 6 }],
  ])("with %j is right for %j", (options, matches) => {
    expect(checkTrace(EVERYTHING, studentTrace(EVERYTHING, options))).toMatchObject({
      ok: false,
      mistake: null,
      matches,
    });
  });

  test("may hold only the last pass of each frame", () => {
    const lines = studentTrace(EVERYTHING)
      .split("\n")
      .filter((_, place) => place % 8 === 7);
    expect(checkTrace(EVERYTHING, lines.join("\n")).ok).toBe(true);
  });

  test("of a still solve that stops after one pass is a single pass", () => {
    expect(checkTrace(TWO_RODS, studentTrace(TWO_RODS, { passes: 1 }))).toMatchObject({
      mistake: "single-pass",
      first: { pass: 2, particle: "P1", expected: [1.5, 0], actual: [2, 0] },
    });
  });

  test("of springs alone has its forces checked", () => {
    const scene = {
      particles: TWO_RODS.particles,
      constraints: [{ type: "spring", a: 1, b: 2, length: 1, stiffness: 3 }],
    };
    const trace = (x: number) => `{"pass":1,"positions":[[0,0],[2,0],[4,0]],"springForces":[[${x},0]]}`;
    expect(checkTrace(scene, trace(3)).ok).toBe(true);
    expect(checkTrace(scene, trace(6)).first).toEqual({
      pass: 1,
      particle: "P1",
      spring: "c0",
      expected: [3, 0],
      actual: [6, 0],
    });
  });
});

const ONE = '{"pass":1,"positions":[[0,0],[2,0],[3,0]]}';
const TWO = '{"pass":2,"positions":[[0,0],[1.5,0],[2.5,0]]}';

test.each([
  ["a mark, CRLF and blank lines", `\uFEFF${ONE}\r\n\r\n${TWO}\r\n`],
  ["comments", `# made by my engine\n${ONE}\n// next\n${TWO}`],
  ["a pretty printer's layout", JSON.stringify([JSON.parse(ONE), JSON.parse(TWO)], null, 2)],
  ["no newline, and trailing commas", ONE.replace("]]}", "],],}") + TWO],
  ["a Markdown fence", ["```json", ONE, TWO, "```"].join("\n")],
  ["one JSON array", `[\n${ONE},\n${TWO}\n]`],
  [
    "objects, quotes and capitals",
    `${ONE}\n{"Pass":"2","Positions":[{"X":0,"Y":0},["1.5",0,0],{"x":2.5,"y":0}],"note":"inf"}`,
  ],
  [
    "Python's repr",
    [ONE, TWO]
      .join("\n")
      .replaceAll('"', "'")
      .replace(/\[([\d.]+),0\]/g, "($1, 0.0)"),
  ],
  [
    "numpy's repr",
    `${ONE}\n{'pass': np.int64(2), 'positions': array([[0. 0.]\n [np.float64(1.5) 0.]\n [2.5e+00 0.]], dtype=float32)}`,
  ],
  [
    "console.log's layout",
    `${ONE}\n{\n  pass: 2,\n  done: true,\n  positions: [ Vec { x: 0, y: 0 }, Vector2(1.5, 0), [ +2.5, .0 ] ]\n}`,
  ],
  [
    "no indent",
    [ONE, TWO]
      .map((line) =>
        JSON.stringify(
          JSON.parse(line),
          (_, v) => (typeof v[0] === "number" ? { x: v[0], y: v[1] } : v),
          1,
        ).replaceAll(" ", ""),
      )
      .join("\n"),
  ],
  ["a flat list", `${ONE}\n{"pass":2,"positions":[0,0,1.5,0,2.5,0]}`],
  ["a logger's prefix", `[12:00:01 INFO] ${ONE}\nI/solver: ${TWO}`],
])("a trace with %s reads the same", (_, text) => {
  const { passes, warnings } = readTrace(text, modelOf(TWO_RODS));
  expect(warnings).toEqual([]);
  expect(passes.map(({ pass, positions }) => [pass, [...positions]])).toEqual([
    [1, [0, 0, 0, 2, 0, 0, 3, 0, 0]],
    [2, [0, 0, 0, 1.5, 0, 0, 2.5, 0, 0]],
  ]);
});

test("NaN and infinity are read as C, Python and JavaScript print them", () => {
  const text = '{"pass":1,"positions":[[-nan,NaN,-nan(ind)],[inf,-Infinity,null],["NaN","-inf"]]}';
  expect([...readTrace(text, modelOf(TWO_RODS)).passes[0].positions]).toEqual([
    NaN,
    NaN,
    NaN,
    Infinity,
    -Infinity,
    NaN,
    NaN,
    -Infinity,
    0,
  ]);
});

test.each([
  [ONE.slice(0, 30), 1, "the last line is cut off"],
  [`${ONE.slice(0, 30)}\n${TWO}`, 1, "this line is cut off"],
  [`${ONE.slice(0, 12)}\r\n${TWO}`, 1, "this line is cut off"],
  [
    `${ONE}\n{"pass":2,"positions":[[0,0],[1,0]]}`,
    2,
    '"positions" has 2 entries, but the scene has 3 particles',
  ],
  ['{"pass":1,"positions":[0,0,2,0,3]}', 1, '"positions"[0] must be [x, y] or [x, y, z], but is 0'],
  [ONE.replace(":1,", ":0,"), 1, '"pass" is 0, but it counts from 1'],
  [`${ONE}\n${TWO}\n${ONE}`, 3, "pass 1 cannot follow pass 2 on line 2"],
  [ONE.replace("{", '{"frame":2,'), 1, 'the scene has no "world"'],
  [ONE.replace(":1,", ":1e9,"), 1, "passes are missing before this line"],
  ["Starting up\n0 0 2 0 3 0", 1, 'no line here has "pass" and "positions"'],
  ['{"pass":1}', 1, '"positions" is missing'],
  ["\n", undefined, "the trace is empty"],
])("%j is refused at its line", (text, line, message) => {
  expect(checkTrace(TWO_RODS, text).problem).toMatchObject({
    source: "trace",
    ...(line && { line }),
    message: expect.stringContaining(message),
  });
});

test.each([
  ["[1,5,0]", /^\[1,5,0\] has three numbers.*comma marks decimals/],
  ["[1,500000, 0,000000]", /is \[1,500000, 0,000000\].*comma marks decimals/],
  ['{"x":1,5,"y":0}', /^"5" stands where a key.*comma marks decimals/, 7],
  ["[1.5m, 0]", /^"1.5m" stands where a number/, 1],
  ["[Array]", /but is \[Array\]/],
])("%s is quoted at its column, and not blamed on the solver", (written, message, into = 0) => {
  const line = TWO.replace("[1.5,0]", written);
  expect(checkTrace(TWO_RODS, `${ONE}\n${line}`).problem).toEqual({
    source: "trace",
    line: 2,
    column: line.indexOf(written) + 1 + into,
    message: expect.stringMatching(message),
  });
});

test.each([
  [`${ONE}\n${TWO.slice(0, 30)}`, 2, "the last line is cut off"],
  [`${ONE}\n${TWO.slice(0, 32)}Segmentation fault\n`, 2, "the last line is cut off"],
  [`Starting\n${ONE}\n[INFO] half way {50%}\n${TWO}\ndone`, 1, "this and 2 later lines hold no pass"],
  [`{"engine": "mine"}\n${ONE}\n${TWO}`, 1, "this holds no pass"],
])("%j agrees, with a warning", (text, line, message) => {
  expect(checkTrace(TWO_RODS, text)).toMatchObject({
    ok: true,
    warnings: [{ line, message: expect.stringContaining(message) }],
  });
});

describe("a trace as a run", () => {
  test("shows the recorded passes, forwards and back, with errors measured against the scene", () => {
    const model = modelOf(EVERYTHING);
    const recording = readTrace(studentTrace(EVERYTHING, { bugs: ["equal-split"] }), model);
    const run = Run.of(model, { source: openTape(model, recording.passes)! });
    for (const place of [200, 3, 239, 77]) {
      const { frame, substep, pass, positions } = recording.passes[place];
      finish(run.seek(startOfPass({ frame: frame - 1, substep: substep - 1 }, pass)));
      expect(run.source.system.pose).toEqual(positions);
    }
    finish(run.seek(startOfFrame(500)));
    expect(run.cursor.frame).toBe(30);
    expect(measureResidual(run.source).max).toBe(1);
  });

  test("is dropped when the scene has other particles", () => {
    expect(openTape(modelOf(EVERYTHING), readTrace(ONE, modelOf(TWO_RODS)).passes)).toBeNull();
  });
});
