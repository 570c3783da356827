import { expect, test } from "vitest";
import { nextLead } from "../../../webview/names";
import { whereNext } from "../../../webview/position";
import { aboutRun } from "../../../webview/view-data";
import { TWO_RODS, viewDataAfter } from "./panels/support";

test("a compared run's next work is placed in its own substep", async () => {
  const scene = { ...TWO_RODS, world: {}, solver: { substeps: 2 }, compare: [{ solver: { substeps: 4 } }] };
  const data = await viewDataAfter(scene, "pass", 9);
  expect([0, 1].map((place) => whereNext(aboutRun(data, place)))).toEqual([
    "in pass 2",
    "in substep 2/4, pass 2",
  ]);
});

test("a warm start is named in the heading", async () => {
  const { run } = await viewDataAfter(
    { ...TWO_RODS, world: {}, solver: { warmStart: 0.5 } },
    "projection",
    1,
  );
  expect(nextLead(run.next)).toBe("Next warm start of");
});
