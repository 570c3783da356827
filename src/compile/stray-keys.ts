import { fold, listOf, nearest, quote } from "../base/words";
import type { Keys, Path } from "../formats/document";
import { scene } from "./definitions/scene";
import { shapeOf, type Shape } from "./definitions/shape";
import { removeFix, type Fix, type Reporter } from "./reporter";

/** Version 1 ignored these, so they are not read as ours. */
const IN_BOX2D = new Map(
  Object.entries({
    velocityIterations: "passes",
    positionIterations: "positionPasses",
    subStepCount: "substeps",
    jointHertz: "hertz",
    jointDampingRatio: "dampingRatio",
  }).map(([theirs, ours]) => [fold(theirs), ours]),
);

/**
 * Reports a key that is not spelled as one of `shape`'s. Returns the key that it was meant for, and whether
 * its value is taken. A slip of the finger is an error, since the scene would silently be another; a key
 * that resembles none of ours is a warning, since files from other tools bring such keys along.
 */
export function reportStrayKey(
  report: Reporter,
  path: Path,
  shape: Shape,
  siblings: Keys,
  explain: ((key: string) => string | undefined) | null,
): { key: string; accepted: boolean } {
  const written = String(path.at(-1));
  const rename = (key: string): Fix => ({ title: `Write "${key}"`, changes: [{ path, renameTo: key }] });
  const say = (severity: "error" | "warning" | "hint", message: string, fix: Fix): void =>
    report.add(severity, path, () => ({ message, fixes: [fix] }), "key");
  const slipAt = (key: string): "error" | "warning" =>
    shape.keys.get(key)?.schema.added ? "warning" : "error";

  const key = shape.spellings.get(fold(written));
  if (key !== undefined) {
    const accepted = siblings[key] === undefined;
    if (accepted) say("hint", `${quote(written)} is read as "${key}"`, rename(key));
    else
      say(
        slipAt(key),
        `${quote(written)} means "${key}", which is written too; keep one of them`,
        removeFix(path),
      );
    return { key, accepted };
  }

  const keys = [...shape.keys.keys()];
  const home = homeOf(written, shape);
  const reason = explain?.(written) ?? home?.reason;
  const near = reason
    ? undefined
    : nearest(
        written,
        keys.filter((known) => siblings[known] === undefined),
      );
  const ours = IN_BOX2D.get(fold(written));
  if (ours && keys.includes(ours) && siblings[ours] === undefined)
    say("warning", `unknown key ${quote(written)} is ignored; here it is called "${ours}"`, rename(ours));
  else if (near) say(slipAt(near), `unknown key ${quote(written)}; did you mean "${near}"?`, rename(near));
  else if (reason) say(home?.isAdded ? "warning" : "error", reason, removeFix(path));
  else {
    const known = listOf(
      keys.filter((name) => name !== "$schema"),
      "and",
    );
    say("warning", `unknown key ${quote(written)} is ignored; the keys here are ${known}`, removeFix(path));
  }
  return { key: near ?? written, accepted: false };
}

/** For a setting that is written at the top, or in the wrong one of `solver` and `world`. */
function homeOf(written: string, shape: Shape): { reason: string; isAdded: boolean } | undefined {
  const top = shapeOf(scene);
  const homes = ["solver", "world"].map((name) => ({ name, shape: top.keys.get(name) }));
  if (shape !== top && !homes.some((home) => home.shape?.keys.has([...shape.keys.keys()][0])))
    return undefined;
  for (const home of homes) {
    const key = home.shape?.spellings.get(fold(written));
    if (!key) continue;
    const reason = `${quote(written)} belongs in "${home.name}"; write "${home.name}": { "${key}": ... }`;
    return { reason, isAdded: home.shape?.keys.get(key)?.schema.added === true };
  }
  return undefined;
}
