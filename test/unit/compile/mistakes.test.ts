import { describe, expect, test } from "vitest";
import { readScene } from "../../../src/compile/read-scene";
import { LIMITS } from "../../../src/model/limits";
import { PAIR, TWO_RODS, fixed, read, remarks } from "./support";

const linked = (keys: object) => ({ particles: PAIR, constraints: [{ a: 0, b: 1, ...keys }] });
const placed = (keys: object) => ({ particles: [{ position: [0, 0], ...keys }] });
const boxes = [{ position: [0, 0, 0] }, { position: [0, -2, 0] }];
const joint = { type: "ball", a: "B0", b: "B1", anchorA: [0, -1, 0] };

describe("a mistake gets one error, on its value, that says what to write", () => {
  test.each<[unknown, string, string]>([
    [linked({ b: "P7" }), '"P7"', "no particle P7; did you mean P1?"],
    [linked({ b: "P1 " }), '"P1 "', 'no particle "P1 "; did you mean P1?'],
    [linked({ b: 2 }), "2", "indices run from 0 to 1"],
    [linked({ b: "c0" }), '"c0"', "c0 is not a particle"],
    [linked({ b: "P0" }), '"P0"', "joins P0 to itself"],
    [linked({ length: -1 }), "-1", "write a number of 0 or more"],
    [linked({ length: "1,5" }), '"1,5"', "decimal comma; write 1.5"],
    [linked({ length: "1,500" }), '"1,500"', "write 1.5 or 1500"],
    [linked({ length: "2 m" }), '"2 m"', "has a unit"],
    [linked({ lenght: 1 }), '"lenght"', 'did you mean "length"?'],
    [linked({ length: 1, restLength: 2 }), '"restLength"', "written too"],
    [linked({ type: "rpoe" }), '"rpoe"', 'did you mean "rope"?'],
    [linked({ type: "gear" }), '"gear"', "particles have no rotation"],
    [linked({ type: "Pulley" }), '"Pulley"', "rope over a post"],
    [linked({ type: "cone" }), '"cone"', "particles have no rotation"],
    [linked({ type: "slider", axis: [0, 0] }), "[0,0]", "axis"],
    [linked({ anchorA: [1, 0] }), '"anchorA"', "needs a body"],
    [linked({ type: "spring" }), '{"a":0,"b":1,"type":"spring"}', '"stiffness" is missing'],
    [linked({ stiffness: 1, compliance: 0.5 }), "0.5", "only one"],
    [linked({ id: "P1" }), '"P1"', "default id of another"],
    [placed({ mass: -2 }), "-2", '"mass" cannot be -2'],
    [placed({ mass: 1, inverseMass: 2 }), "2", "only one"],
    [placed({ position: [1] }), "[1]", "write [x, y] or [x, y, z]"],
    [placed({ position: [1, 5, 2, 5] }), "[1,5,2,5]", "not a comma for decimals"],
    [placed({ position: [0, true] }), "true", "write a number"],
    [placed({ position: [0, 1e16] }), "10000000000000000", "too far out"],
    [placed({ color: "url(x)" }), '"url(x)"', "not a colour"],
    [placed({ id: 7 }), "7", "text in quotes"],
    [
      { particles: [{ id: "x", position: [0, 0] }], bodies: [{ id: "x", position: [0, 0] }] },
      '"x"',
      "is taken",
    ],
    [{ particles: [[0, 0]] }, "[0,0]", "write an object"],
    [{ world: { dt: 0 } }, "0", "write a number of 1e-15 or more"],
    [{ world: { dt: 1e-200 } }, "1e-200", "write a number of 1e-15 or more"],
    [{ gravity: [0, -1] }, '"gravity"', 'belongs in "world"'],
    [{ solver: { passes: 2.5 } }, "2.5", "a whole number from 1 to 1,000,000"],
    [{ solver: { method: "jacoby" } }, '"jacoby"', 'did you mean "jacobi"?'],
    [{ ...linked({}), solver: { order: ["c0", "c0"] } }, '"c0"', "listed twice"],
    [{ version: 2, future: true }, "2", "version 2, and this Tautline reads version 1"],
    [{ bodies: [{ position: [0, 0], orientation: [0, 0, 0, 0] }] }, "[0,0,0,0]", "no rotation"],
    [{ bodies: [{ position: [0, 0], shape: {} }] }, "{}", "either"],
    [{ bodies: boxes, constraints: [{ ...joint, b: "B2" }] }, '"B2"', "no body B2; did you mean B1?"],
    [{ bodies: boxes, constraints: [{ ...joint, type: "motor" }] }, '"motor"', "does not solve"],
    [
      { ...linked({}), world: {}, events: [{ frame: 1, move: "P0" }] },
      '{"frame":1,"move":"P0"}',
      '"to" is missing',
    ],
    [
      { builders: [{ type: "chain", from: [0, 0], to: [1, 0], links: 1e12 }] },
      "1000000000000",
      "a scene may have 5,000,000",
    ],
    [
      { builders: [{ type: "cloth", columns: 3, rows: 1e9 }], ...linked({ a: "cloth[7]" }) },
      "1000000000",
      "a scene may have",
    ],
    [
      { builders: [{ type: "cloth", columns: 2, rows: 2 }], ...linked({ a: "cloth[4]" }) },
      '"cloth[4]"',
      "cloth[0] to cloth[3]",
    ],
    [
      { builders: [{ type: "cloth", columns: 9, rows: 9, link: { stiffness: 1, compliance: 2 } }] },
      "2",
      "only one",
    ],
    [
      { builders: [{ type: "cloth", columns: 2, rows: 2, link: { type: "volume" } }] },
      '"volume"',
      "cannot be a link",
    ],
    [{ builders: [{ type: "mesh", file: "gone.obj" }] }, '"gone.obj"', "cannot read"],
    ['{ "world": { "dt": 1e999 } }', "1e999", "too large"],
    ['{ "world": { "dt": NaN } }', "NaN", "finite"],
    ['{ "title": "a", "title": "b" }', '"title"', "written twice"],
    ['{ "title": "a" "description": "b" }', '"', "comma is missing"],
    ['{ "title": "a }', '"a }', "never closed"],
    ['{ "particles": [ { "position": [0, 0] ] }', "]", "a } is missing"],
    ['{ "particles": [', "[", "never closed"],
    ["```json\n{}", "```json", "Markdown"],
    ["{} {}", "{", "has ended"],
    ["[]", "[", "one object"],
    [" \n", "", "empty"],
    ["\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "\x89", "binary"],
    [`{ "title": ${"[".repeat(100_000)}`, "[", "nested more than 64"],
  ])("%#", (scene, at, words) => {
    const [first, ...others] = remarks(scene);
    expect(first).toContain(`error at ${at}: `);
    expect(first).toContain(words);
    expect(others).toEqual([]);
  });
});

test.each<[unknown, string]>([
  [placed({ render: {} }), 'warning at "render": unknown key "render" is ignored'],
  [{ ...linked({}), solver: { omega: 1.5 } }, "warning at 1.5: each projection removes 1.5 times the error"],
  [
    { builders: [{ type: "cloth", columns: 2, rows: 2, mass: 0 }] },
    "warning at 0: a mass of 0 pins every particle",
  ],
  [{ ...linked({}), events: [{ frame: 1, remove: "c0" }] }, 'warning at "events": a scene without "world"'],
  ['{ "particles": [{ "position": [1,5, 2] }] }', "warning at ,: [1,5, 2] is read as 3 numbers"],
  [
    {
      world: { ground: {} },
      bodies: boxes,
      constraints: [joint],
      events: [
        { frame: 5, remove: "B1" },
        { frame: 9, enable: "c0" },
      ],
    },
    'warning at "c0": c0 names a body that was removed in frame 5',
  ],
])("a doubtful scene runs, with a warning (%#)", (scene, start) => {
  expect(remarks(scene).map((remark) => remark.slice(0, start.length))).toEqual([start]);
  read(scene);
});

test("over-relaxing soft links is no overshoot", () => {
  expect(remarks({ ...linked({ stiffness: 0.5 }), solver: { omega: 1.5 } })).toEqual([]);
});

test("jointed bodies with nothing static are told that they fall", () => {
  const scene = { world: {}, bodies: boxes, constraints: [joint] };
  expect(remarks(scene)).toEqual([expect.stringContaining("nothing is static")]);
  expect(remarks(fixed(scene))).toEqual([]);
  expect(remarks({ ...scene, world: { gravity: [0, 0] } })).toEqual([]);
});

test("all mistakes are reported at once, those of syntax too", () => {
  const text = TWO_RODS.replace('"passes": 2', "passes: 0")
    .replace("[2, 0]", "[2 0]")
    .replace('"b": "P2"', '"b": "P9", "length": -1');
  expect(remarks(text).map((remark) => remark.split(":")[0])).toEqual(
    ["passes", "0", "2", '"P9"', "-1"].map((at) => `error at ${at}`),
  );
});

test.each([
  ['"b": "P2"', '"b": "P3"'],
  ['"length": 1', '"lenght": 1'],
  ['"length": 1', '"length": -1'],
  ['"passes": 2', "'passes': 2"],
  ['"passes": 2', "passes: 2"],
  ['"passes": 2', '"passes": +2'],
  ['"passes": 2', '"passes": 4/2'],
  ['"passes": 2', '"passes" 2'],
  ['"Two rods"', "“Two rods”"],
  ['"pinned": true', '"pinned": True'],
  ['"P0", "position"', '"P0" "position"'],
  ['"P0", "position"', '"P0"; "position"'],
  ["// the middle", "# the middle"],
])("a quick fix brings back %s from %s", (right, wrong) => {
  expect(fixed(TWO_RODS.replace(right, wrong))).toBe(TWO_RODS);
});

test("a decimal comma without quotes is named and mended", () => {
  const text = TWO_RODS.replace('"length": 1', '"length": 1,5');
  expect(remarks(text)).toEqual(["error at ,: this is a decimal comma; write a point"]);
  expect(read(fixed(text)).model.constraints.params[0]).toBe(1.5);
});

test("past a limit, diagnostics are only counted", () => {
  const { diagnostics } = readScene(JSON.stringify({ particles: Array(LIMITS.diagnostics + 50).fill({}) }));
  expect(diagnostics).toHaveLength(LIMITS.diagnostics + 1);
  expect(diagnostics.at(-1)?.message).toBe("and 50 more errors, not shown");
});
