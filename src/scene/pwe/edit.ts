import { formatExact } from "../../math/format";
import { DEFAULT_TYPE } from "../definitions/constraint";
import { isKeys, type Change, type Keys, type Path } from "../document";
import { endOfComments, indentAt, indentOfLine, insertion, withBlanks } from "../layout";
import { lineBreakOf } from "../lines";
import type { Span, Splice } from "../scene";
import { joinSplices } from "../splices";
import type { Fields } from "./fields";
import { JOINT_TYPES } from "./joints";
import { PWE_KEYS, type Translation } from "./translation";

/** The keys that a block of each name can be given. */
const WRITABLE = new Map([
  ["entity", ["position", "velocity", "mass", "pinned", "radius"]],
  ["joint", ["a", "b", "length", "stiffness", "damping", "axis", "limit"]],
  ["soft", ["mass", "stiffness", "damping"]],
]);

/** Null if a joint file cannot say one of the changes. */
export function editPwe(translation: Translation, value: Keys, changes: readonly Change[]): Splice[] | null {
  const splices: Splice[] = [];
  for (const change of changes) {
    const made = splicesOf(translation, value, change);
    if (!made) return null;
    splices.push(...made);
  }
  return joinSplices(splices);
}

function splicesOf(translation: Translation, value: Keys, change: Change): Splice[] | null {
  const { text } = translation;
  const { path } = change;
  const at = (steps: Path): Fields | undefined =>
    translation.origins.get(
      steps.reduce<unknown>((outer, step) => (outer as Keys | undefined)?.[step], value),
    );
  const removal = ({ start, end }: Span): Splice => ({ ...withBlanks(text, start, end, false), text: "" });

  if ("insert" in change) {
    const blocks = change.insert.map((keys, place) => writeBlock(path[0], keys, value, place));
    if (blocks.includes(null) || change.before !== undefined) return null;
    return blocks.map((block) =>
      addBlock(translation, path[0] === "particles" ? "world" : "systems", String(block)),
    );
  }
  const entry = path.length === 2 && typeof path[1] === "number" ? at(path)?.block : undefined;
  if ("moveBefore" in change) {
    const before = change.moveBefore === null ? undefined : at([path[0], change.moveBefore])?.block;
    if (!entry) return null;
    const moved = text.slice(entry.start, entry.end);
    const indent = before && indentAt(text, before.start);
    const arrival = before
      ? insertion(before.start, moved + (indent === null ? " " : lineBreakOf(text) + indent))
      : addBlock(translation, "systems", moved);
    return [removal(entry), arrival];
  }
  if (!("set" in change)) return null;
  if (entry) return change.set === undefined ? [removal(entry)] : null;

  const key = String(path.at(-1));
  const fields = at(path.slice(0, -1));
  if (!fields) return null;
  const { label, name } = fields.block;
  // Joints have no names to keep.
  if (key === "id")
    return label ? [{ start: label.start, end: label.end, text: writeWord(String(change.set)) }] : [];
  const isPasses = path.join() === "solver,passes" && change.set !== undefined;
  if (!isPasses && !WRITABLE.get(name)?.includes(key)) return null;
  const written = writeSetting(key, change.set);
  if (isPasses && WRITABLE.has(name)) return [addBlock(translation, "systems", written)];
  const old = fields.find(PWE_KEYS.get(key) ?? key);
  if (change.set === undefined) return old ? [removal(old)] : [];
  if (old)
    return [{ start: old.value.start, end: old.value.end, text: written.slice(written.indexOf("=") + 2) }];
  if (isPasses) return [addBlock(translation, "systems", written)];

  const last = fields.block.settings.at(-1);
  if (!last) return [insertion(fields.block.end - 1, ` ${written} `)];
  const semicolons = text.slice(fields.block.start, last.start).includes(";") && text[last.end - 1] !== ";";
  return [insertion(last.end, `${semicolons ? ";" : ""} ${written}`)];
}

/** Adds a line after the last block of a section, making the section if need be. */
export function addBlock(translation: Translation, section: "world" | "systems", line: string): Splice {
  const { text } = translation;
  const lineBreak = lineBreakOf(text);
  const block = translation.sections(section).at(-1);
  if (!block)
    return insertion(text.length, `${lineBreak}${section} {${lineBreak}  ${line}${lineBreak}}${lineBreak}`);
  const last = block.blocks.at(-1);
  if (!last) return insertion(block.end - 1, `${lineBreak}  ${line}${lineBreak}`);
  return insertion(
    endOfComments(text, last.end) ?? last.end,
    lineBreak + indentOfLine(text, last.start) + line,
  );
}

function writeBlock(section: unknown, keys: unknown, scene: Keys, place: number): string | null {
  if (!isKeys(keys) || (section !== "particles" && section !== "constraints")) return null;
  const name = section === "particles" ? "entity" : "joint";
  const { id = `P${(scene.particles as Keys[]).length + place}`, type, ...rest } = keys;
  if (!Object.keys(rest).every((key) => WRITABLE.get(name)?.includes(key))) return null;
  const settings = Object.entries(rest).map(([key, value]) => writeSetting(key, value));
  if (name === "entity") return `entity ${writeWord(String(id))} { ${settings.join(" ")} }`;
  const word = type === DEFAULT_TYPE ? JOINT_TYPES[0] : String(type ?? JOINT_TYPES[0]);
  return JOINT_TYPES.includes(word)
    ? `joint { ${settings.toSpliced(2, 0, `type = ${word}`).join("; ")} }`
    : null;
}

function writeSetting(key: string, value: unknown): string {
  const write = (one: unknown): string =>
    typeof one === "number" ? formatExact(one) : writeWord(String(one));
  const written = Array.isArray(value)
    ? `(${value.map(write).join(", ")})`
    : write(key === "pinned" ? !value : value);
  return `${PWE_KEYS.get(key) ?? key} = ${written}`;
}

export function writeWord(word: string): string {
  return /^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u.test(word) ? word : `"${word}"`;
}
