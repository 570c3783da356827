import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import * as library from "../../../src/entries/library";

const programs = [...readFileSync("docs/library.md", "utf8").matchAll(/```js\n([^]*?)```/g)].map(
  ([, code]) => code,
);

it("prints what the manual's comments say", () => {
  expect(programs).not.toEqual([]);
  for (const program of programs) {
    const printed = [];
    const code = program.replace(/import (\{.*\}) from "tautline"/, "const $1 = library");
    new Function("library", "console", code)(library, { log: (value) => printed.push(String(value)) });
    expect(printed).toEqual([...program.matchAll(/console\.log.* \/\/ (.*)/g)].map(([, comment]) => comment));
  }
});
