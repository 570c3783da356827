import { expect, test } from "vitest";
import { TEMPLATES, textOf } from "../../../../src/editor/language/templates";
import { startOfFrame } from "../../../../src/solver/cursor";
import { Solver } from "../../../../src/solver/solver";
import { read, remarks } from "../../compile/support";

test.each(TEMPLATES)("the template $label has no remarks, and stays in reach", (template) => {
  expect(remarks(textOf(template))).toEqual([]);
  expect(textOf(template)).not.toMatch(/.{51}/);
  const { model } = read(textOf(template));
  const solver = new Solver(model);
  if (model.world) solver.advance(startOfFrame(60));
  expect(
    Math.max(...solver.system.pose.map((value, at) => Math.abs(value - model.nodes.pose[at]))),
  ).toBeLessThan(3 * model.size);
});
