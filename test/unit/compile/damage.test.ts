import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeText } from "../../../src/base/decode";
import { drain } from "../../../src/base/slices";
import { readScene } from "../../../src/compile/read-scene";
import { Diagnostics } from "../../../src/formats/diagnostics";
import { Parser } from "../../../src/formats/json/parser";
import { writeScene } from "../../../src/formats/json/write";
import { readObj } from "../../../src/formats/obj";
import type { SceneFormat } from "../../../src/formats/registry";
import { helpAt, slotAt } from "../../../src/language/completion";
import { Symbols } from "../../../src/language/symbols";
import { JOINT_FILE, PAIR } from "./support";

const runs = (numRuns: number) => ({ seed: 20, numRuns: numRuns * Number(process.env.MORE_RUNS ?? 1) });

const EVERYTHING = {
  version: 1,
  solver: { passes: 2, order: ["tie"], mistakes: ["single-pass"] },
  world: { gravity: [0, -1], ground: { y: -9 } },
  builders: [
    { type: "chain", id: "c", from: [0, 0], to: [2, 1], links: 3, length: 4, link: { type: "rope" } },
    { type: "cloth", columns: 2, rows: 2, shear: true, bend: { compliance: 1 } },
    { type: "softCube", count: 2, pressure: 1, edges: true },
    { type: "floor", from: [0, 0], to: [1, 0], count: 2 },
    { type: "mesh", file: "a.obj", pin: [0] },
  ],
  particles: [...PAIR, { id: "x", position: [0, 1], mass: 2 }],
  bodies: [{ position: [0, 0, 1], shape: { sphere: 1 }, orientation: [0, 0, 0, 1] }],
  constraints: [
    { id: "tie", a: 0, b: "c[3]", length: 1 },
    { type: "hinge", a: "B0", b: "x", axis: [0, 1, 0], limit: [0, 9] },
    { type: "shapeMatch", particles: [0, 1, "x"] },
    { type: "volume", particles: [0, 1, 2] },
  ],
  events: [
    { frame: 1, impulse: [1, 0], on: "x" },
    { frame: 2, remove: "tie" },
  ],
  compare: [
    { title: "v", solver: { order: ["c1"] }, set: { tie: { length: 2 }, c: { link: { stiffness: 1 } } } },
  ],
};
const MESH = "o a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1/1 2/1/1 -1//1\nl 1 2 \\\n 3\n";
const SOFT_FILE = `${JOINT_FILE}world { soft s { nx = 2; ny = 2 } pool p[2] { } }
systems { soft { body = s; stiffness = 1 } damping { factor = 0.9 } ground_contact { }
  joint { on = top other = bob type = slider axis = (1, 0, 0) limit = (0, 1) anchor = (0, 1, 0) } }`;
const files = new Map([["a.obj", MESH]]);

const SCRAPS = [
  ..."{}[](),:;=\"'\\/*#-.e0 \n\r\0“\ud800",
  "null",
  "1e999",
  "-1",
  "1e12",
  "__proto__",
  "/*",
  "//",
  "entity",
  "world",
];

/** A text with a few stretches cut out, replaced, or copied from elsewhere in it. */
const damaged = (text: string) => {
  const at = fc.noBias(fc.nat(text.length));
  const scrap = fc.oneof(
    fc.constantFrom("", ...SCRAPS),
    fc.tuple(at, fc.nat(40)).map(([from, size]) => text.slice(from, from + size)),
  );
  return fc
    .array(fc.tuple(at, fc.constantFrom(0, 0, 1, 1, 3, 20, 9999), scrap), { minLength: 1, maxLength: 3 })
    .map((cuts) =>
      cuts.reduce((left, [from, size, put]) => left.slice(0, from) + put + left.slice(from + size), text),
    );
};

function expectVerdict(text: string, format: SceneFormat) {
  const { scene, diagnostics } = readScene(text, { format, files });
  expect(scene === null).toBe(diagnostics.some(({ severity }) => severity === "error"));
  const spans = diagnostics.flatMap((diagnostic) => [
    diagnostic,
    ...(diagnostic.fixes ?? []).flatMap(({ splices }) => splices),
  ]);
  expect(spans.filter(({ start, end }) => !(start >= 0 && start <= end && end <= text.length))).toEqual([]);
  expect(diagnostics.filter(({ message }) => /[\r\n]|undefined/.test(message))).toEqual([]);
  if (scene)
    expect([...scene.model.nodes.pose, ...scene.model.nodes.inverseMass].every(Number.isFinite)).toBe(true);
}

test.each([
  ["json", writeScene(EVERYTHING)],
  ["pwe", SOFT_FILE],
] as const)("a damaged %s text gets a scene or an error, never a crash", (format, original) => {
  expect(readScene(original, { format, files }).scene).not.toBeNull();
  fc.assert(
    fc.property(damaged(original), fc.noBias(fc.nat(original.length)), (text, offset) => {
      expectVerdict(text, format);
      const symbols = drain(Symbols.read(text, { format, files }));
      const found = symbols?.at(offset);
      if (found) symbols?.rename(found.symbol, "renamed");
      for (const ask of [slotAt, helpAt]) ask(text, format, Math.min(offset, text.length));
    }),
    runs(150),
  );
});

test("any value in any place gets a scene or an error", () => {
  const pathsOf = (value: unknown): string[][] =>
    typeof value === "object" && value
      ? Object.entries(value).flatMap(([key, inner]) => [
          [key],
          ...pathsOf(inner).map((path) => [key, ...path]),
        ])
      : [];
  const odd = fc.constantFrom<unknown>(
    null,
    0,
    -1,
    0.5,
    1e300,
    1e-320,
    "",
    "x",
    "B0",
    true,
    [],
    [[]],
    [null],
    [0, 0],
    {},
    { x: 1 },
    { type: 1 },
  );
  fc.assert(
    fc.property(fc.noBias(fc.constantFrom(...pathsOf(EVERYTHING))), fc.noBias(odd), (path, value) => {
      const scene = structuredClone(EVERYTHING);
      path.slice(0, -1).reduce((outer: any, key) => outer[key], scene)[path.at(-1)!] = value;
      expectVerdict(JSON.stringify(scene), "json");
    }),
    runs(150),
  );
});

test("any bytes get an error", () => {
  fc.assert(
    fc.property(
      fc.uint8Array({ minLength: 8, maxLength: 200 }),
      fc.constantFrom<SceneFormat>("json", "pwe"),
      (bytes, format) => {
        expectVerdict(decodeText(bytes), format);
        expect(readScene(decodeText(bytes), { format }).scene).toBeNull();
      },
    ),
    runs(100),
  );
});

test("a damaged mesh gets a problem, or edges between its own vertices", () => {
  fc.assert(
    fc.property(damaged(MESH), (text) => {
      const mesh = drain(readObj(text));
      if ("message" in mesh) return mesh.line >= 1 && mesh.column >= 1;
      return (
        mesh.vertices.every(Number.isFinite) &&
        mesh.edges.every((vertex) => vertex >= 0 && 3 * vertex < mesh.vertices.length)
      );
    }),
    runs(500),
  );
});

test("the short cut for vectors reads and complains just as the long way does", () => {
  const number = fc.constantFrom(
    "1",
    "-0",
    "2.50",
    "-13.125",
    "1e3",
    "01",
    "1.",
    "0.1234567890123456789",
    '"2"',
    "",
  );
  const separator = fc.constantFrom(", ", ", ", ", ", ",", ",  ", " ", "; ");
  const end = fc.constantFrom("]", "]", " ]", ", ]", "}", "");
  const vector = fc.tuple(number, fc.array(fc.tuple(separator, number), { maxLength: 3 }), end);
  fc.assert(
    fc.property(vector, (parts) => {
      const text = `{ "at": [${parts.flat(2).join("")}, "next": 1 }`;
      const [short, long] = [0, Infinity].map((detail) => {
        const diagnostics = new Diagnostics();
        return [drain(new Parser(text, 0, detail, diagnostics).parse())?.value, diagnostics.list()];
      });
      expect(short).toEqual(long);
    }),
    runs(1000),
  );
});

test("sound JSON parses as JSON.parse has it, to the last bit", () => {
  const decimal = fc.tuple(fc.integer(), fc.nat(9)).map(([digits, places]) => Number(`${digits}e-${places}`));
  fc.assert(
    fc.property(fc.tuple(fc.jsonValue({ stringUnit: "binary" }), decimal), fc.nat(2), (value, indent) => {
      const text = JSON.stringify(value, null, indent);
      expect(drain(new Parser(text, 0, 1).parse())?.value).toEqual(JSON.parse(text));
    }),
    runs(300),
  );
});
