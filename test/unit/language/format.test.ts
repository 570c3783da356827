import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { applySplices } from "../../../src/base/splices";
import { TEMPLATES, textOf } from "../../../src/editor/language/templates";
import { formatJson } from "../../../src/language/format";

const formatted = (text: string) =>
  applySplices(text, formatJson(text, { start: 0, end: text.length }, { tabSize: 2, insertSpaces: true }));

test("formatting leaves the examples, the lessons and the templates as they are", () => {
  const shipped = ["examples", "lessons"].flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => name.endsWith(".scene.json"))
      .map((name) => readFileSync(`${folder}/${name}`, "utf8")),
  );
  for (const text of [...shipped, ...TEMPLATES.map(textOf)]) expect(formatted(text)).toBe(text);
});

test("formatting mends spaces and indentation, and spreads only a scene of one line", () => {
  expect(
    formatted('{\n"particles":[ // all\n{"position":[ 0,1 ],\n"mass":2}\n],\n     "world":{ }\n}\n'),
  ).toBe(
    '{\n  "particles": [ // all\n    { "position": [0, 1],\n      "mass": 2 }\n  ],\n  "world": {}\n}\n',
  );
  expect(formatted('{"solver":{"passes":2}}')).toBe('{\n  "solver": {\n    "passes": 2\n  }\n}');
});
