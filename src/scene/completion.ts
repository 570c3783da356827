import { getLocation } from "jsonc-parser";
import { KINDS } from "../constraints/registry";
import { meansKey } from "./definitions/spellings";
import { lineEnd } from "./lines";
import type { Item } from "./model";
import { JOINT_TYPES } from "./pwe/joints";
import { holdsReferences, keysOf } from "./reading/constraint-keys";
import type { SceneFormat, Span } from "./scene";

/** What may be written at a place in the text that the schema cannot know. */
export interface Slot {
  /** What has been typed of it, with its quotes. */
  readonly span: Span;
  /** The sorts of ids that fit. */
  readonly sorts: readonly (Item["sort"] | "builder")[];
  readonly words?: readonly string[];
}

export function slotAt(text: string, format: SceneFormat, offset: number): Slot | null {
  return format === "json" ? jsonSlot(text, offset) : pweSlot(text, offset);
}

function jsonSlot(text: string, offset: number): Slot | null {
  const { path, isAtPropertyKey, previousNode: typed } = getLocation(text, offset);
  const is = (depth: number, ...keys: string[]): boolean =>
    keys.some((key) => meansKey(String(path[depth]), key));
  const end = typed ? typed.offset + typed.length : 0;
  const span = typed && offset <= end ? { start: typed.offset, end } : { start: offset, end: offset };
  const slot = (...sorts: Slot["sorts"]): Slot => ({ span, sorts });

  if (isAtPropertyKey)
    return is(0, "compare") && is(2, "set") && path.length === 4
      ? slot("builder", "node", "constraint")
      : null;
  const solver = is(0, "compare") ? 2 : 0;
  if (is(solver, "solver") && is(solver + 1, "order") && path.length === solver + 3)
    return slot("constraint");
  if (is(0, "events") && path.length === 3) {
    if (is(2, "on", "move")) return slot("node");
    return is(2, "enable") ? slot("constraint") : is(2, "remove") ? slot("constraint", "node") : null;
  }
  const referring = KINDS.flatMap((kind) =>
    [...keysOf(kind).keys].filter(([, shape]) => holdsReferences(shape)),
  );
  const [, shape] = referring.find(([key]) => is(2, key)) ?? [];
  return is(0, "constraints") && shape && (shape.role === "reference") === (path.length === 3)
    ? slot("node")
    : null;
}

const LOOKS_BACK = 200;

function pweSlot(text: string, offset: number): Slot | null {
  const before = /\b(on|other|body|type|dynamic)\s*=[ \t]*([\p{L}\p{N}_]*)$/u.exec(
    text.slice(Math.max(0, offset - LOOKS_BACK), offset),
  );
  if (!before) return null;
  const after = /^[\p{L}\p{N}_]*/u.exec(text.slice(offset, lineEnd(text, offset)))?.[0] ?? "";
  const span = { start: offset - before[2].length, end: offset + after.length };
  if (before[1] === "type") return { span, sorts: [], words: JOINT_TYPES };
  if (before[1] === "dynamic") return { span, sorts: [], words: ["true", "false"] };
  return { span, sorts: [before[1] === "body" ? "builder" : "node"] };
}
