import * as z from "zod";
import { fold } from "../../base/words";
import { learnAliases } from "../../formats/spellings";

/** The part of JSON Schema that the definitions come to, with what they add through `meta`. */
export interface JsonSchema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  items?: JsonSchema | false;
  prefixItems?: JsonSchema[];
  minItems?: number;
  maxItems?: number;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  anyOf?: JsonSchema[];
  aliases?: string[];
  added?: boolean;
  hint?: string;
  chiefKey?: string;
  /** For a key that scenes of only this dimension take. */
  onlyIn?: number;
  /** Other words for the values of an enum, and the value that each means. */
  words?: Record<string, string>;
  /** Help for the values of an enum. */
  valueHelp?: Record<string, string>;
  role?: Role;
}

/** The last five are objects whose keys depend on their `type` or their id, and are checked later. */
export type Role =
  | "vector"
  | "quaternion"
  | "reference"
  | "color"
  | "expression"
  | "builder"
  | "constraint"
  | "link"
  | "entry"
  | "overrides";

export function toJsonSchema(definition: z.ZodType): JsonSchema {
  const { $schema: _, ...schema } = z.toJSONSchema(definition, { io: "input" });
  return schema as JsonSchema;
}

/** What a value may be: a definition, laid out for checking a great many values against it. */
export class Shape {
  /** "union" has `options`, and "any" takes anything. */
  readonly type: string;
  readonly role: Role | undefined;
  readonly fallback: unknown;
  readonly min: number;
  readonly max: number;
  readonly minExcluded: boolean;
  readonly maxExcluded: boolean;
  readonly choices: readonly unknown[] | undefined;
  readonly options: readonly Shape[];
  /** Of a list: one for all elements, or one for each. */
  readonly elements: readonly Shape[];
  /** True if any text at all will do. */
  readonly takesAnyText: boolean;
  readonly keys = new Map<string, Shape>();
  readonly required: readonly string[];
  readonly defaulted: readonly string[];
  /** Its keys or choices, by their folded spellings and aliases. */
  readonly spellings = new Map<string, string>();

  constructor(readonly schema: JsonSchema) {
    const { type, anyOf, properties = {}, items } = schema;
    const options = anyOf ?? (Array.isArray(type) ? type.map((one) => ({ type: one })) : []);
    this.options = options.map((option) => new Shape(option));
    this.type = options.length > 0 ? "union" : typeof type === "string" ? type : "any";
    this.role = schema.role;
    this.fallback = schema.default;
    this.min = schema.exclusiveMinimum ?? schema.minimum ?? schema.minItems ?? -Infinity;
    this.max = schema.exclusiveMaximum ?? schema.maximum ?? schema.maxItems ?? Infinity;
    this.minExcluded = schema.exclusiveMinimum !== undefined;
    this.maxExcluded = schema.exclusiveMaximum !== undefined;
    this.choices = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
    this.elements = (schema.prefixItems ?? (items ? [items] : [])).map((element) => new Shape(element));
    this.takesAnyText =
      this.type === "string"
        ? !this.choices && this.role !== "color"
        : (this.options.find((option) => option.type === "string")?.takesAnyText ?? false);
    this.required = schema.required ?? [];
    this.defaulted = Object.keys(properties).filter((key) => properties[key].default !== undefined);

    for (const [key, property] of Object.entries(properties)) {
      this.keys.set(key, new Shape(property));
      if (property.aliases) learnAliases(key, property.aliases);
      for (const alias of property.aliases ?? []) this.spellings.set(fold(alias), key);
    }
    for (const [word, meaning] of Object.entries(schema.words ?? {})) this.spellings.set(fold(word), meaning);
    for (const word of [...this.keys.keys(), ...(this.choices ?? [])])
      this.spellings.set(fold(String(word)), String(word));
  }

  /** Whether a number is in range, and whole if it must be. */
  holds(value: number): boolean {
    const { min, max } = this;
    const within =
      (this.minExcluded ? value > min : value >= min) && (this.maxExcluded ? value < max : value <= max);
    return within && (this.type === "number" ? Number.isFinite(value) : Number.isInteger(value));
  }
}

const shapes = new Map<z.ZodType, Shape>();

/** Made on first use, so that loading the reader costs little. */
export function shapeOf(definition: z.ZodType): Shape {
  let shape = shapes.get(definition);
  if (!shape) shapes.set(definition, (shape = new Shape(toJsonSchema(definition))));
  return shape;
}
