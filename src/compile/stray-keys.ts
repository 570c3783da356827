import { fold, listOf, nearest, quote } from "../base/words";
import type { Keys, Path } from "../formats/document";
import { scene } from "./definitions/scene";
import { shapeOf, type Shape } from "./definitions/shape";
import { removeFix, type Fix, type Reporter } from "./reporter";

/** What a word from elsewhere is here. */
interface Counterpart {
  readonly key: string;
  /** Our value for theirs, where the two differ. Undefined if that cannot be told. */
  readonly convert?: (value: unknown) => unknown;
  readonly note?: string;
}

const STATIC: Counterpart = {
  key: "motion",
  convert: (value) => (typeof value === "boolean" ? (value ? "static" : "dynamic") : undefined),
};

/** Version 1 ignored these, so they are not read as ours. Each counts wherever its key is one. */
const COUNTERPARTS = new Map(
  Object.entries<Counterpart>({
    velocityIterations: { key: "passes" },
    positionIterations: { key: "positionPasses" },
    subStepCount: { key: "substeps" },
    jointHertz: { key: "hertz" },
    jointDampingRatio: { key: "dampingRatio" },
    static: STATIC,
    isStatic: STATIC,
    pinned: STATIC,
    fixed: STATIC,
    bounce: { key: "restitution" },
    bounciness: { key: "restitution" },
    elasticity: { key: "restitution" },
    damping: {
      key: "drag",
      note: ", a rate per second: to keep 0.99 of the speed in each 1/60 s, write 0.6",
    },
    frequency: {
      key: "period",
      convert: (value) => (typeof value === "number" && value > 0 ? 1 / value : undefined),
      note: ", in seconds",
    },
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
  value: unknown,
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
  const ours = COUNTERPARTS.get(fold(written));
  if (ours && keys.includes(ours.key) && siblings[ours.key] === undefined) {
    const [ignored, set] = [`unknown key ${quote(written)} is ignored`, ours.convert?.(value)];
    if (set === undefined)
      say("warning", `${ignored}; here it is called "${ours.key}"${ours.note ?? ""}`, rename(ours.key));
    else {
      const entry = `"${ours.key}": ${JSON.stringify(set)}`;
      const changes = [{ path, set }, ...rename(ours.key).changes];
      say("warning", `${ignored}; write ${entry}${ours.note ?? ""}`, { title: `Write ${entry}`, changes });
    }
  } else if (near) say(slipAt(near), `unknown key ${quote(written)}; did you mean "${near}"?`, rename(near));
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
