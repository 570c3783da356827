import { applySplices } from "../base/splices";
import { readScene } from "../compile/read-scene";
import type { Scene, SceneSource } from "../compile/scene";
import { pathOf } from "../compile/source-map";
import { changeScene } from "../edits/change-scene";
import type { Change } from "../formats/document";

/** What is explained: a scene's own run, or with `run` set to i that of `compare[i - 1]`. */
export interface Subject extends Scene {
  readonly run?: number;
}

/** Null if it has errors. Where only the compared run has one, that is its `error`. */
export function readRun({ text, format, files, run = 0 }: SceneSource & { run?: number }): {
  subject: Subject | null;
  error?: string;
} {
  const { scene } = readScene(text, { format, files });
  if (!scene || run === 0) return { subject: scene };
  const variant = scene.compare[run - 1];
  if (!variant) return { subject: null };
  const { scene: varied, diagnostics } = readScene(text, { format, files, variant });
  const error = diagnostics.find(({ severity }) => severity === "error")?.message;
  return { subject: varied && { ...varied, run }, error };
}

export function readSubject(source: SceneSource & { run?: number }): Subject | null {
  return readRun(source).subject;
}

/** Null if its format cannot say the changes. Those of a compared run go into its entry, and leave the others alone. */
export function rewritten(subject: Subject, changes: readonly Change[]): Subject | null {
  const placed = subject.run ? changes.map((change) => asOverride(subject, change)) : changes;
  if (!placed.every((change) => change !== null)) return null;
  const plan = changeScene(subject, placed);
  return "splices" in plan
    ? readSubject({ ...subject, text: applySplices(subject.text, plan.splices) })
    : null;
}

function asOverride({ model, source, run = 0 }: Subject, change: Change): Change | null {
  if (!("set" in change)) return null;
  const [section, place, ...keys] = change.path;
  const entry = source.entries.find((one) => pathOf(one).join() === [section, place].join());
  const set = change.set ?? null;
  if (!entry) return { path: ["compare", run - 1, ...change.path], set };
  const name =
    entry.sort === "constraint"
      ? model.constraints.names.at(entry.firstConstraint)
      : model.nodes.names.at(entry.firstNode);
  const id = entry.sort === "builder" ? name.slice(0, name.lastIndexOf("[")) : name;
  return { path: ["compare", run - 1, "set", id, ...keys], set };
}
