import { expect, test } from "vitest";
import { describeStep } from "../../../webview/screen-reader";
import { TWO_RODS, viewDataAfter } from "./panels/support";

test("a step in a still solve is told with what is next", async () => {
  expect(describeStep(await viewDataAfter(TWO_RODS, "pass", 2))).toBe(
    "Pass 2 of 8. Residual 0.5. Next: rod c0, error 0.5.",
  );
});

test("past its budget, a still solve no longer counts towards it", async () => {
  expect(describeStep(await viewDataAfter(TWO_RODS, "pass", 9))).toMatch(/^Pass 9\. /);
});

test("the last pass of a substep counts as finished", async () => {
  const scene = { ...TWO_RODS, world: { gravity: [0, 0] }, solver: { passes: 2, substeps: 3 } };
  expect(describeStep(await viewDataAfter(scene, "pass", 2))).toBe(
    "Frame 1, substep 1 of 3, pass 2 of 2. Residual 0.5. Next: velocities.",
  );
});
