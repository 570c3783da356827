import { holdsReferences, keysOf } from "../compile/constraint-keys";
import type { SceneFormat, Span } from "../compile/scene";
import { KINDS } from "../constraints/registry";
import { cursorAt, type Cursor } from "../formats/json/cursor";
import { meansKey } from "../formats/spellings";
import type { Item } from "../model/model";
import { jsonHelp, jsonOffers } from "./json-help";
import { pweHelp, pweSlot } from "./pwe-help";

/** A key or a fixed value that may be written. */
export interface Offer {
  readonly label: string;
  readonly isKey: boolean;
  /** What to insert, as a snippet. */
  readonly snippet: string;
  /** In Markdown. */
  readonly help?: string;
}

/** What may be written at a place in the text. */
export interface Slot {
  /** What has been typed of it, with its quotes. */
  readonly span: Span;
  /** The sorts of ids that fit. */
  readonly sorts: readonly (Item["sort"] | "builder")[];
  readonly offers: readonly Offer[];
  /** Where a comma is missing before it. */
  readonly commaAt?: number;
  /** Set where a whole entry may begin: the list or block that it is in, and what must follow it. */
  readonly entry?: { readonly section: string; readonly ending: string };
}

/** What the key or fixed value in `span` means, in Markdown. */
export interface Help {
  readonly span: Span;
  readonly text: string;
}

export function slotAt(text: string, format: SceneFormat, offset: number): Slot | null {
  if (format === "pwe") return pweSlot(text, offset);
  const cursor = cursorAt(text, offset);
  return (
    cursor && {
      span: cursor.span,
      commaAt: cursor.commaAt,
      sorts: sortsAt(cursor),
      offers: jsonOffers(cursor),
      entry: entryAt(cursor),
    }
  );
}

export function helpAt(text: string, format: SceneFormat, offset: number): Help | null {
  return (format === "pwe" ? pweHelp : jsonHelp)(text, offset);
}

function entryAt({ path, next }: Cursor): Slot["entry"] {
  const [section, inner] = path;
  if (path.length !== 2 || section === null || inner !== null) return undefined;
  return { section, ending: next === "{" ? "," : "" };
}

function sortsAt({ path, atKey }: Cursor): Slot["sorts"] {
  const is = (depth: number, ...keys: string[]): boolean =>
    keys.some((key) => meansKey(path[depth] ?? "", key));
  if (atKey)
    return is(0, "compare") && is(2, "set") && path.length === 4 ? ["builder", "node", "constraint"] : [];
  const solver = is(0, "compare") ? 2 : 0;
  if (is(solver, "solver") && is(solver + 1, "order") && path.length === solver + 3) return ["constraint"];
  if (is(0, "events") && path.length === 3) {
    if (is(2, "on", "move")) return ["node"];
    return is(2, "enable") ? ["constraint"] : is(2, "remove") ? ["constraint", "node"] : [];
  }
  const referring = KINDS.flatMap((kind) =>
    [...keysOf(kind).keys].filter(([, shape]) => holdsReferences(shape)),
  );
  const [, shape] = referring.find(([key]) => is(2, key)) ?? [];
  return is(0, "constraints") && shape && (shape.role === "reference") === (path.length === 3)
    ? ["node"]
    : [];
}
