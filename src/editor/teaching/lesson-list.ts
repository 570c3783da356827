import type { LaunchArguments } from "../../debug/launch";
import { NARROW } from "../../formats/json/wrap";
import type { TabName } from "../../protocol";

/** A lesson is `lessons/<name>.md` and `lessons/<name>.scene.json`, and a step of a walkthrough. */
export interface Lesson {
  readonly name: string;
  /** The moment at which the learner is asked to predict, if that is not the start. */
  readonly startAt?: LaunchArguments["startAt"];
  /** Where in the view the answer will show. */
  readonly tab?: TabName;
}

export const LESSONS: readonly Lesson[] = [
  { name: "one-rod" },
  { name: "two-rods", startAt: { projection: 1 } },
  { name: "order" },
  { name: "jacobi", tab: "compare" },
  { name: "long-chain" },
  { name: "heavy-load" },
  { name: "ropes", startAt: { frame: 28 } },
  { name: "explicit-euler" },
  { name: "stiff-spring" },
  { name: "smooth-error" },
  { name: "warm-start" },
  { name: "velocities" },
  { name: "soft-constraints" },
  { name: "all-at-once", tab: "compare" },
  { name: "equal-cost" },
];

/** A lesson's scene under what to press, as a comment, since the scene's tab covers the walkthrough. */
export function withSteps(scene: string, markdown: string): string {
  const paragraph = /^## See\s+((?:.+\r?\n)+)/m.exec(markdown)?.[1] ?? "";
  const words = `Make your prediction first. ${paragraph.replace(/[`*]/g, "").replace(/\s+/g, " ")}`;
  return words.replace(new RegExp(`(.{1,${NARROW - "// ".length}}) `, "g"), "// $1\n") + scene;
}
