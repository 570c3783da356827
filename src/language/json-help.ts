/**
 * Completion and hover from the scene's schema. VS Code's JSON server could serve them, but it finds a
 * schema only by the file's name, and would squiggle every slip of syntax a second time.
 */
import type { Span } from "../base/splices";
import { fold } from "../base/words";
import { holdsReferences, keysOf } from "../compile/constraint-keys";
import { KINDS } from "../constraints/registry";
import { WORDS } from "../expressions/names";
import { cursorAt, type Cursor } from "../formats/json/cursor";
import { writeInline } from "../formats/json/write";
import { meansKey } from "../formats/spellings";
import { sceneJsonSchema, type EditorSchema } from "./json-schema";
import type { Help, Offer, Slot } from "./slot";

let root: EditorSchema | undefined;

export function jsonSlot(text: string, offset: number): Slot | null {
  const cursor = cursorAt(text, offset);
  const word = cursor && wordInExpression(text, offset, cursor);
  if (word) {
    const expression = text.slice(cursor.span.start + 1, offset).replace(/\\(["\\])/g, "$1");
    return { span: word, sorts: [], offers: [], expression };
  }
  return (
    cursor && {
      span: cursor.span,
      commaAt: cursor.commaAt,
      sorts: sortsAt(cursor),
      offers: jsonOffers(cursor, /"dimension"\s*:\s*2/.test(text) ? 2 : 3),
      entry: entryAt(cursor),
    }
  );
}

/** The word at an offset, perhaps empty, if that is inside the quotes of an expression. */
function wordInExpression(text: string, offset: number, cursor: Cursor): Span | null {
  const { span, atKey, path } = cursor;
  const [before, after] = [text.slice(span.start, offset), text.slice(offset, span.end)];
  const inQuotes = !atKey && /^"(?:[^"\\]|\\.)*$/.test(before);
  if (!inQuotes || !schemasAt(cursor, path.length).some(({ expression }) => expression)) return null;
  const lengthOf = (found: RegExpExecArray | null): number => found?.[0].length ?? 0;
  return {
    start: offset - lengthOf(/[\p{L}\d_$]*$/u.exec(before.slice(-200))),
    end: offset + lengthOf(/^[\p{L}\d_$]*/u.exec(after)),
  };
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
    if (is(2, "on", "move", "oscillate")) return ["node"];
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

function jsonOffers(cursor: Cursor, dimension: number): Offer[] {
  const { atKey, path, holders, next } = cursor;
  const comma = ",}]".includes(next) ? "" : ",";
  if (!atKey) return valuesOf(schemasAt(cursor, path.length));
  const written = holders[holders.length - 1].keys;
  return propertiesOf(schemasAt(cursor, path.length - 1))
    .filter((property) => property[0] !== "$schema" && !written.some((one) => means(one, property)))
    .filter(([, { onlyIn = dimension }]) => onlyIn === dimension)
    .map(([key, schema]) => ({
      label: key,
      isKey: true,
      snippet: next === ":" ? `"${key}"` : `"${key}": ${firstValueOf(schema)}${comma}`,
      help: schema.markdownDescription,
    }));
}

export function jsonHelp(text: string, offset: number): Help | null {
  const cursor = cursorAt(text, offset);
  if (!cursor || cursor.span.start === cursor.span.end) return null;
  const word = wordInExpression(text, offset, cursor);
  if (word) {
    const meaning = text[word.start - 1] !== "." && WORDS.get(text.slice(word.start, word.end));
    return meaning ? { span: word, text: meaning.help } : null;
  }
  const { span, atKey, path } = cursor;
  const schemas = schemasAt(cursor, path.length);
  const written = fold(text.slice(span.start, span.end));
  const help = atKey
    ? schemas[0]?.markdownDescription
    : valuesOf(schemas).find(({ label }) => fold(label) === written)?.help;
  return help ? { span, text: help } : null;
}

/** All that describes the value which the first `depth` steps of the path lead to. */
function schemasAt({ path, holders }: Cursor, depth: number): EditorSchema[] {
  let schemas = [(root ??= sceneJsonSchema())];
  for (const [at, step] of path.slice(0, depth).entries()) {
    const inner =
      step === null
        ? schemas.flatMap(({ items }) => items ?? [])
        : propertiesOf(schemas).flatMap((property) => (means(step, property) ? property[1] : []));
    schemas = inner.flatMap((schema) => partsOf(schema, holders.at(at + 1)?.type));
  }
  return schemas;
}

/** A schema, its alternatives, and its branch for an object of this `type`. */
function partsOf(schema: EditorSchema, type?: string): EditorSchema[] {
  const { $ref, if: condition, then, allOf = [], anyOf = [] } = schema;
  const holds =
    type === undefined ? !condition?.required : condition?.properties.type.const.toLowerCase() === fold(type);
  const referred =
    $ref === undefined ? undefined : root?.definitions?.[$ref.slice($ref.lastIndexOf("/") + 1)];
  const parts = [referred ?? [], (holds && then) || [], allOf, anyOf].flat();
  return [schema, ...parts.flatMap((part) => partsOf(part, type))];
}

function propertiesOf(schemas: readonly EditorSchema[]): [string, EditorSchema][] {
  return schemas.flatMap(({ properties = {} }) => Object.entries(properties));
}

function means(written: string, [key, { aliases = [] }]: [string, EditorSchema]): boolean {
  return [key, ...aliases].map(fold).includes(fold(written));
}

function valuesOf(schemas: readonly EditorSchema[]): Offer[] {
  return schemas.flatMap(({ type, enum: choices = [], markdownEnumDescriptions, defaultSnippets = [] }) => [
    ...(type === "boolean" ? [true, false] : choices).map((choice, place) => {
      const label = writeInline(choice);
      return { label, isKey: false, snippet: label, help: markdownEnumDescriptions?.[place] };
    }),
    ...defaultSnippets.map(({ label, bodyText }) => ({ label, isKey: false, snippet: bodyText })),
  ]);
}

/** What follows a completed key: its one form, its default to type over, or a stop for the choices. */
function firstValueOf(schema: EditorSchema): string {
  const values = valuesOf(partsOf(schema));
  if (values.length > 0) return values.length === 1 ? values[0].snippet : "$1";
  return schema.default === undefined ? "$0" : `\${1:${writeInline(schema.default).replaceAll("}", "\\}")}}`;
}
