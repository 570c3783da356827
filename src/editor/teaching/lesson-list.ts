import { ORIGIN, startOfFrame, startOfPass, type Cursor } from "../../solver/cursor";

/** A lesson is `lessons/<name>.md` and `lessons/<name>.scene.json`, and a step of the walkthrough. */
export interface Lesson {
  readonly name: string;
  /** The moment at which the learner is asked to predict. */
  readonly pausedAt: Cursor;
}

export const LESSONS: readonly Lesson[] = [
  { name: "one-rod", pausedAt: ORIGIN },
  { name: "two-rods", pausedAt: { ...startOfPass(ORIGIN, 0), item: 1 } },
  { name: "order", pausedAt: ORIGIN },
  { name: "jacobi", pausedAt: ORIGIN },
  { name: "long-chain", pausedAt: ORIGIN },
  { name: "heavy-load", pausedAt: ORIGIN },
  { name: "ropes", pausedAt: startOfFrame(28) },
  { name: "explicit-euler", pausedAt: ORIGIN },
  { name: "stiff-spring", pausedAt: ORIGIN },
];

const COMMENT_WIDTH = 56;

/** A lesson's scene under its question, as comments, since the scene's tab covers the walkthrough. */
export function withQuestion(scene: string, markdown: string): string {
  const comments = ["Predict", "See"].map((heading) => {
    const paragraph = new RegExp(`^## ${heading}\\s+((?:.+\\r?\\n)+)`, "m").exec(markdown)?.[1] ?? "";
    const words = `${heading.toUpperCase()}: ${paragraph.replace(/[`*]/g, "").replace(/\s+/g, " ")}`;
    return words.replace(new RegExp(`(.{1,${COMMENT_WIDTH}}) `, "g"), "// $1\n");
  });
  return comments.join("//\n") + scene;
}
