/**
 * The scene's JSON schema, from which completion and hover come. It rejects nothing, because the reader
 * reports mistakes itself and takes more than a schema could say: every demand stands beside an alternative
 * that allows anything.
 */
import type { z } from "zod";
import { BUILDERS } from "../compile/builders/registry";
import { commonKeys, definitionsOf, typesOf } from "../compile/definitions/constraint";
import { body, event, particle } from "../compile/definitions/entries";
import { expectation, plot, scene, variant } from "../compile/definitions/scene";
import { solver, world } from "../compile/definitions/settings";
import { toJsonSchema, type JsonSchema } from "../compile/definitions/shape";
import type { Kind } from "../constraints/kind";
import { KINDS } from "../constraints/registry";
import { DEFAULT_TYPE } from "../formats/document";
import { writeInline } from "../formats/json/write";

export interface EditorSchema {
  markdownDescription?: string;
  default?: unknown;
  /** Other engines' words for its key. */
  aliases?: string[];
  /** For a key that scenes of only this dimension take. */
  onlyIn?: number;
  defaultSnippets?: { label: string; bodyText: string }[];
  /** Set where the value is an expression. */
  expression?: true;
  type?: "boolean";
  enum?: unknown[];
  markdownEnumDescriptions?: string[];
  properties?: Record<string, EditorSchema>;
  items?: EditorSchema;
  anyOf?: EditorSchema[];
  allOf?: EditorSchema[];
  if?: { properties: { type: { const: string } }; required?: string[] };
  then?: EditorSchema;
  $ref?: string;
  $schema?: string;
  title?: string;
  allowComments?: boolean;
  allowTrailingCommas?: boolean;
  definitions?: Record<string, EditorSchema>;
}

/** The definitions of what the scene's own definition leaves to be checked later, by key. */
const LATER = new Map<string, z.ZodType>(
  Object.entries({
    particles: particle,
    bodies: body,
    events: event,
    compare: variant,
    expect: expectation,
    plots: plot,
    solver,
    world,
  }),
);

export function sceneJsonSchema(): EditorSchema {
  const constraintTypes = [...new Set(KINDS.flatMap(typesOf))];
  const kindsOf = (type: string): Kind[] => KINDS.filter((kind) => typesOf(kind).includes(type));
  const constraints = (part: "whole" | "link"): Typed[] =>
    constraintTypes
      .map((name) => ({
        name,
        help: kindsOf(name)[0].help,
        definitions: kindsOf(name).flatMap((kind) => definitionsOf(kind)[part] ?? []),
      }))
      .filter(({ definitions }) => definitions.length > 0);
  const typeHelp = commonKeys.type.description;
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Tautline scene",
    allowComments: true,
    allowTrailingCommas: true,
    ...convert(toJsonSchema(scene)),
    definitions: {
      constraint: byType(constraints("whole"), typeHelp, DEFAULT_TYPE),
      link: byType(constraints("link"), typeHelp, DEFAULT_TYPE),
      builder: byType(
        BUILDERS.map(({ name, help, keys }) => ({ name, help, definitions: [keys] })),
        "What it builds.",
      ),
    },
  };
}

interface Typed {
  readonly name: string;
  readonly help: string;
  /** A type may mean one kind between particles, and another between bodies. */
  readonly definitions: readonly z.ZodObject[];
}

function byType(types: readonly Typed[], help: string | undefined, fallback?: string): EditorSchema {
  const valueHelp = Object.fromEntries(types.map((type) => [type.name, type.help]));
  return {
    properties: { type: convert({ description: help, enum: types.map(({ name }) => name), valueHelp }) },
    allOf: types.map(({ name, definitions }) => {
      // The help for bodies comes last and wins, as some keys do nothing between particles.
      const all = definitions.map((definition) => toJsonSchema(definition).properties);
      const { type: _, ...properties } = Object.assign({}, ...all) as Record<string, JsonSchema>;
      return {
        if: { properties: { type: { const: name } }, ...(name !== fallback && { required: ["type"] }) },
        then: { properties: convert({ properties }).properties },
      };
    }),
  };
}

function convert(schema: JsonSchema, key = ""): EditorSchema {
  const { role, properties, items, description, valueHelp } = schema;
  const later = role === "entry" || role === "overrides" ? LATER.get(key) : undefined;
  const parts: EditorSchema = later ? convert(toJsonSchema(later)) : {};
  if (description) {
    const isTold = schema.default === undefined || description.includes("Defaults to");
    const fallback = isTold ? "" : ` Defaults to \`${writeInline(schema.default)}\`.`;
    parts.markdownDescription = description + fallback;
  }
  if (role === "expression") parts.expression = true;
  if (schema.aliases?.length) parts.aliases = schema.aliases;
  if (schema.onlyIn) parts.onlyIn = schema.onlyIn;
  if (schema.default !== undefined) parts.default = schema.default;
  if (role === "constraint" || role === "link" || role === "builder")
    parts.allOf = [{ $ref: `#/definitions/${role}` }];
  if (properties && Object.keys(properties).length > 0) {
    parts.properties = Object.fromEntries(
      Object.entries(properties).map(([name, inner]) => [name, convert(inner, name)]),
    );
  }
  if (items) parts.items = convert(items, key);

  const snippet = snippetOf(schema);
  if (snippet && schema.default === undefined && !parts.anyOf) parts.defaultSnippets = [snippet];
  if (schema.anyOf) parts.anyOf = [...schema.anyOf.map((option) => convert(option, key)), {}];
  if (schema.type === "boolean") parts.anyOf = [{ type: "boolean" }, {}];
  if (schema.enum) {
    const markdownEnumDescriptions = valueHelp && schema.enum.map((value) => valueHelp[String(value)]);
    parts.anyOf = [{ enum: schema.enum, markdownEnumDescriptions }, {}];
  }
  return parts;
}

/** With no `type` in the schema, this is what tells the editor which brackets to insert. */
function snippetOf({ type, role }: JsonSchema): { label: string; bodyText: string } | undefined {
  if (role === "vector") return { label: "[x, y]", bodyText: "[${1:0}, ${2:0}]" };
  if (role === "expression") return { label: '" "', bodyText: '"$1"' };
  if (type === "array") return { label: "[ ]", bodyText: "[$1]" };
  const isObject = type === "object" || role === "entry" || role === "constraint" || role === "builder";
  return isObject ? { label: "{ }", bodyText: "{ $1 }" } : undefined;
}
