import { expect, test } from "vitest";
import { parseMoment } from "../../../../src/editor/commands/parse-moment";

const solver = { passes: 8, substeps: 3 };
const [still, moving] = [
  { solver, world: null },
  { solver, world: {} },
];

test.each([
  ["120", moving, { frame: 120 }],
  ["120", still, { pass: 120 }],
  [" Frame 2, substep 1, pass 8 ", moving, { frame: 1, substep: 0, pass: 8 }],
  ["f2 p3", moving, { frame: 1, pass: 3 }],
  ["pass 0", moving, { pass: 0 }],
])("reads %j", (text, model, moment) => {
  expect(parseMoment(text, model)).toEqual(moment);
});

test.each([
  ["", moving, "Write a whole number"],
  ["-1", moving, "Write a whole number"],
  ["1.5", moving, "Write a whole number"],
  ["1,000", moving, "Write a whole number"],
  ["lap 3", moving, "Write a whole number"],
  ["99999999999999999999", still, "Write a whole number"],
  ["frame 3", still, "only passes"],
  ["pass 9", moving, "has 8 passes"],
  ["substep 4", moving, "from 1 to 3"],
  ["substep 0", moving, "from 1 to 3"],
  ["frame 0 pass 2", moving, "the start"],
])("refuses %j", (text, model, fault) => {
  expect(parseMoment(text, model)).toContain(fault);
});

test("a command's argument counts what is finished", () => {
  expect(parseMoment("frame 2 substep 0 pass 3", moving, 8, 0)).toEqual({ frame: 2, substep: 0, pass: 3 });
});
