import { describe, expect, test } from "vitest";
import { ROD, shellWith } from "./shell";

/** After n frames it has fallen n (n + 1) / 2. */
const falling = (...expected) =>
  `{ "world": { "gravity": [0, -1], "dt": 1 }, "particles": [{ "id": "ball", "position": [0, 0] }],
"expect": [\n${expected.map((one) => `  ${JSON.stringify(one)}`).join(",\n")}\n] }`;

function outcomes(scene, flags = "", more = {}) {
  const { status, out } = shellWith({ "a.json": scene, ...more }).sh(`tautline test a.json --json ${flags}`);
  const { ok, files } = JSON.parse(out);
  expect(status).toBe(ok ? 0 : 1);
  return files[0].expectations;
}

test("a failure has its place, its first frame and the values that were read", () => {
  const { sh } = shellWith({ "a.json": falling("ball.x == 0", "abs(ball.y) < 10 + ball.x") });
  expect(sh("tautline test a.json")).toEqual({
    status: 1,
    out: "a.json:3:3: ok: ball.x == 0 holds in frames 1 to 600\n",
    err: "a.json:4:3: error: abs(ball.y) < 10 + ball.x fails at the end of frame 4: ball.y = -10, abs(ball.y) = 10, ball.x = 0\n",
  });
});

test("from and to are both included, and a later one makes the run longer", () => {
  const scene = falling(
    { from: 3, to: 5, that: "ball.y <= -6 && ball.y >= -15" },
    { from: 2, that: "ball.y <= -6" },
    { to: 6, that: "ball.y >= -15" },
    { from: 700, that: "frame == 700" },
    "frame < 700",
  );
  expect(outcomes(scene)).toMatchObject([
    { status: "passed", from: 3, to: 5, judged: 3, line: 3, column: 3 },
    { status: "failed", frame: 2, values: { "ball.y": -3 } },
    { status: "failed", frame: 6 },
    { status: "passed", judged: 1 },
    { status: "failed", frame: 700 },
  ]);
});

test("--frames replaces the 600, and each --expect adds one", () => {
  expect(
    outcomes(falling("frame <= 9"), '--frames 9 --expect "frame < 9" --expect "ball.vy < 0"'),
  ).toMatchObject([
    { status: "passed", to: 9 },
    { status: "failed", frame: 9, that: "frame < 9" },
    { status: "passed" },
  ]);
});

test("a still solve counts passes, from its budget", () => {
  // Each pass halves the error, from 1.
  const expected = ["strain == 0.125", { from: 1, that: "strain < 0.5" }, { to: 2, that: "strain == 0.25" }];
  const scene = { ...ROD, solver: { passes: 3, omega: 0.5 }, expect: expected };
  expect(outcomes(scene)).toMatchObject([
    { status: "passed", from: 3, to: 3 },
    { status: "failed", pass: 1, message: "strain < 0.5 fails at the end of pass 1: strain = 0.5 (in c0)" },
    { status: "passed", from: 2, to: 2 },
  ]);
  expect(outcomes(scene, "--passes 4")[0]).toMatchObject({ status: "failed", values: { strain: 0.0625 } });
});

test("a divergence fails what is still open, in the frame that run names", () => {
  const builders = [{ type: "chain", from: [0, 0], to: [2, 0], links: 20 }];
  const expected = ["true", { from: 500, that: "true" }, { to: 5, that: "true" }];
  const scene = { solver: { passes: 3, omega: 1.9 }, world: {}, builders, expect: expected };
  const { err } = shellWith({ "a.json": scene }).sh("tautline run a.json --frames 600");
  const failed = { status: "failed", frame: Number(/in frame (\d+)/.exec(err)[1]) };
  expect(outcomes(scene)).toMatchObject([failed, failed, { status: "passed" }]);
});

test("what cannot be judged never passes", () => {
  const builders = [{ type: "chain", from: [0, 0], to: [2, 0], links: 2 }];
  const expected = ["chian[0].y == 0", { form: 9, that: "true" }, "chain[frame].y < 1"];
  expect(outcomes({ world: {}, builders, expect: expected }, "--expect nothing")).toMatchObject(
    ["a mistake", "a mistake", "in frame 3, no chain[3]", "nothing is called nothing"].map((said) => ({
      status: "error",
      message: expect.stringContaining(said),
    })),
  );
});

test("every file is tested, and one with no expectations, an error or no existence fails", () => {
  const { sh, json } = shellWith({ "a.json": falling("true"), "b.json": ROD, "c.json": "{ oops" });
  const { status, out, err } = sh('tautline test gone.json "?.json"');
  expect([status, out]).toEqual([1, "a.json:3:3: ok: true holds in frames 1 to 600\n1 of 4 files passed.\n"]);
  expect(err).toMatch(/gone.json:1:1: error: .*\nb.json:1:1: error: there is nothing to test.*\nc.json:1/);
  expect(json('tautline test "?.json" --json').files.map(({ ok }) => ok)).toEqual([true, false, false]);
  expect(sh("tautline test - < a.json").status).toBe(0);
});

describe("--trace", () => {
  const scene = (...expected) => ({ ...ROD, world: {}, solver: { passes: 1 }, expect: expected });
  const lines = (...xs) =>
    xs
      .map(([frame, x]) =>
        JSON.stringify({
          frame,
          pass: 1,
          positions: [
            [0, 0],
            [x, 0],
          ],
        }),
      )
      .join("\n");
  const traced = (given) =>
    outcomes(given, "--trace t.jsonl", { "t.jsonl": lines([2, 1], [4, 1.5], [6, 1]) });

  test("judges the trace's positions, in the frames that it has", () => {
    expect(traced(scene("strain < 0.1", "P1.x < 2", "P1.y == 0"))).toMatchObject([
      { status: "failed", frame: 4, values: { strain: 0.5 } },
      { status: "passed", message: "P1.x < 2 holds in frames 1 to 6, of which the trace has 3" },
      { status: "passed" },
    ]);
  });

  test.each([
    [{ to: 9, that: "true" }, "the trace ends with frame 6"],
    [{ from: 3, to: 3, that: "true" }, "no line for the end of frame 3"],
    ["true || c0.force < 1", "no force"],
  ])("does not pass %j, which the trace cannot show", (expectation, said) => {
    expect(traced(scene(expectation))).toMatchObject([
      { status: "error", message: expect.stringContaining(said) },
    ]);
  });

  test("warns of a last line that is cut short", () => {
    const { sh } = shellWith({ "a.json": scene("true"), "t.jsonl": lines([1, 1], [2, 1]).slice(0, -9) });
    expect(sh("tautline test a.json --trace t.jsonl")).toEqual({
      status: 0,
      out: expect.stringContaining("holds in frame 1\n"),
      err: expect.stringMatching(/^t.jsonl:2:\d+: warning/),
    });
  });

  test("names the line of the trace that cannot be read", () => {
    const { sh } = shellWith({ "a.json": scene("true"), "t.jsonl": `${lines([2, 1], [1, 1])}\n` });
    expect(sh("tautline test a.json --trace t.jsonl")).toMatchObject({
      status: 1,
      err: expect.stringMatching(/^t.jsonl:2:\d+: error/),
    });
  });
});
