import { expect, test } from "vitest";
import { drain } from "../../../src/base/slices";
import { applySplices } from "../../../src/base/splices";
import type { SceneFormat } from "../../../src/formats/registry";
import { Symbols } from "../../../src/language/symbols";
import { JOINT_FILE } from "../compile/support";

const TEXT = `{
  "solver": { "order": ["rope.link[1]", "tie"] }, "world": {},
  "builders": [{ "type": "chain", "id": "rope", "from": [0, 0], "to": [2, 0], "links": 2 }],
  "particles": [{ "position": [5, 0] }, { "id": "hook", "position": [6, 0] }],
  "constraints": [{ "id": "tie", "a": "rope[2]", "b": "hook" }, { "a": "P0", "b": 1 }],
  "events": [{ "frame": 1, "remove": "tie" }],
  "compare": [{ "set": { "tie": { "length": 9 }, "rope": { "mass": 2 } } }]
}`;

function renamed(text: string, at: string, id: string, format: SceneFormat = "json") {
  const symbols = drain(Symbols.read(text, { format }))!;
  const plan = symbols.rename(symbols.at(text.indexOf(at) + 1)!.symbol, id);
  return "splices" in plan ? applySplices(text, plan.splices) : plan.refusal;
}

test("a rename reaches every mention, and leaves places alone", () => {
  expect(renamed(TEXT, '"tie"', "knot")).toBe(TEXT.replaceAll("tie", "knot"));
  expect(renamed(TEXT, '"hook"', "peg")).toBe(TEXT.replaceAll("hook", "peg"));
  expect(renamed(TEXT, '"rope[2]"', "cord")).toBe(TEXT.replaceAll("rope", "cord"));
  expect(renamed(TEXT, '"P0"', "first")).toBe(
    TEXT.replace("P0", "first").replace('{ "position"', '{ "id": "first", "position"'),
  );
  expect(renamed(JOINT_FILE, "bob;", "load", "pwe")).toBe(JOINT_FILE.replaceAll("bob", "load"));
  expect(renamed(TEXT, '"hook"', "rope[0]")).toBe("The id rope[0] is taken.");
});

test("references are found in a text with errors too", () => {
  const text = TEXT.replace('"a": "P0"', '"a": "nothing", "length": -1');
  const symbols = drain(Symbols.read(text, {}))!;
  const found = symbols.referencesTo(symbols.at(text.indexOf("[6, 0]"))!.symbol);
  expect(found.map(({ start, end }) => text.slice(start, end))).toEqual(['"hook"', "1"]);
});

test("an angle, an oscillation and a chain's bends are followed and renamed", () => {
  const text = `{ "world": {},
    "builders": [{ "type": "chain", "id": "wire", "from": [0, 0], "to": [2, 0], "links": 2, "bend": true }],
    "particles": [{ "id": "hook", "position": [6, 1], "pinned": true }],
    "constraints": [{ "type": "angle", "particles": ["wire[1]", "wire[2]", "hook"] }],
    "events": [{ "frame": 1, "oscillate": "hook", "amplitude": [1, 0], "period": 1 }, { "frame": 2, "remove": "wire.bend[0]" }] }`;
  expect(renamed(text, '"hook", "amp', "peg")).toBe(text.replaceAll("hook", "peg"));
  expect(renamed(text, '"wire.bend', "cord")).toBe(text.replaceAll("wire", "cord"));
  const symbols = drain(Symbols.read(text, {}))!;
  const { symbol } = symbols.at(text.indexOf('"hook"]') + 1)!;
  expect(symbols.declarationOf(symbol).start).toBe(text.indexOf('"hook"'));
});
