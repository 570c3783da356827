import { expect, test } from "vitest";
import { decodeText } from "../../../src/base/decode";
import { LineIndex } from "../../../src/base/lines";
import { loadScene } from "../../../src/compile/load-scene";
import { toSceneText } from "../../../src/edits/convert";
import { JOINT_FILE, TWO_RODS, essence, read, remarks } from "./support";

const clean = essence(read(TWO_RODS).model);

test.each([
  ['"passes"', '"iterations"'],
  ['"passes"', '"PASSES"'],
  ['"particles"', '"Particles"'],
  ['"length"', '"restLength"'],
  ['"length"', '"rest_length"'],
  ['"length": 1', '"length": "1"'],
  ['"rod"', '"stick"'],
  ['"rod"', '"Rod"'],
  ['"type"', '"Type"'],
  ['"pinned"', '"static"'],
  ["true", '"TRUE"'],
  ['"position"', '"pos"'],
  ["[2, 0]", '{ "x": 2, "y": 0 }'],
  ["[2, 0]", '["2", 0]'],
])("%s written as %s gives the same model, and a hint whose fix restores it", (ours, theirs) => {
  const text = TWO_RODS.replace(ours, theirs);
  const scene = read(text);
  expect(essence(scene.model)).toEqual(clean);
  expect(remarks(text)).toEqual([expect.stringMatching(/^hint at .* is read as /)]);
  expect(toSceneText(scene)).toBe(TWO_RODS);
});

test("spellings inside one another are all brought to ours", () => {
  const text =
    '{ "Particles": [{ "POS": { "Y": "2", "X": 1 }, "invMass": "1/4" }], "solver": { "method": "Gauss_Seidel" } }';
  expect(toSceneText(read(text))).toBe(
    '{ "particles": [{ "position": [1, 2], "inverseMass": 0.25 }], "solver": { "method": "gauss-seidel" } }',
  );
});

test.each([
  [
    "null for optional keys",
    TWO_RODS.replace('"b": "P2"', '"b": "P2", "length": null, "id": null').replace("{", '{ "world": null,'),
  ],
  [
    "trailing commas and comments",
    TWO_RODS.replace('"P2" }', '"P2", /* x */ },').replace("[4, 0]", "[4, 0,]"),
  ],
  ["no-break spaces", TWO_RODS.replaceAll(": ", ":\u00a0")],
  ["a mark in the text, and an end-of-file byte", `\ufeff${TWO_RODS}\x1a`],
  ["CR line ends", TWO_RODS.replaceAll("\n", "\r")],
])("%s change nothing and need no remark", (_, text) => {
  expect(remarks(text)).toEqual([]);
  expect(essence(read(text).model)).toEqual(clean);
});

const ENCODINGS: Record<string, (text: string) => Uint8Array> = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a mark": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16, big-endian": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "UTF-16 without a mark": (text) => Buffer.from(text, "utf16le"),
  "UTF-16, big-endian, without a mark": (text) => Buffer.from(text, "utf16le").swap16(),
  "Windows-1252": (text) => Buffer.from(text, "latin1"),
};

test.each(Object.keys(ENCODINGS))("%s with CRLF reads as the clean file does", (encoding) => {
  for (const [format, original] of [
    ["json", TWO_RODS],
    ["pwe", JOINT_FILE],
  ] as const) {
    const text = original.replaceAll(/P1|bob/g, "Gewölbe").replaceAll("\n", "\r\n");
    expect(decodeText(ENCODINGS[encoding](text))).toBe(text);
    expect(read(text, { format }).model.nodes.pose).toEqual(read(original, { format }).model.nodes.pose);
  }
});

test("lines end at LF, CRLF or CR", () => {
  const lines = new LineIndex("a\r\nbc\rd\n");
  expect([0, 4, 6, 8].map((offset) => lines.positionAt(offset))).toEqual([
    { line: 0, column: 0 },
    { line: 1, column: 1 },
    { line: 2, column: 0 },
    { line: 3, column: 0 },
  ]);
  expect([lines.offsetAt(0, 9), lines.offsetAt(1, 1), lines.offsetAt(9)]).toEqual([1, 4, 8]);
});

test("loading fetches the files that a scene names, and says why one cannot be had", async () => {
  const text = '{ "builders": [{ "type": "mesh", "file": "a.obj" }] }';
  const loaded = await loadScene(text, "json", async () =>
    ENCODINGS["UTF-16"]("v 0 0 0\r\nv 1 0 0\r\nl 1 2\r\n"),
  );
  expect([loaded.fileNames, loaded.scene?.model.constraints.count]).toEqual([["a.obj"], 1]);
  const missing = await loadScene(text, "json", () => Promise.reject(new Error("there is no such file")));
  expect(missing.diagnostics.map(({ message }) => message)).toEqual([
    'cannot read "a.obj": there is no such file',
  ]);
});
