import * as z from "zod";
import { key } from "../../constraints/keys";

export const id = key(
  z.string().optional(),
  "A name for it, in constraints, events and expressions.",
  "name",
  "label",
);

export const color = key(
  z.string().meta({ role: "color" }).optional(),
  'A CSS colour for the view, such as `"#e69f00"` or `"teal"`.',
  "colour",
);

/** Any keys of a constraint, but its id and its ends. */
export const link = z.looseObject({}).meta({ role: "link", chiefKey: "stiffness" });

export function count(least: number, most?: number): z.ZodNumber {
  const whole = z.number().int().min(least);
  return most === undefined ? whole : whole.max(most);
}

/** One of a few words, each with its help. `words` are what other engines call them. */
export function choice<const Values extends readonly [string, ...string[]]>(
  values: Values,
  valueHelp: Record<Values[number], string>,
  words: Record<string, Values[number]> = {},
): z.ZodEnum<{ [Value in Values[number]]: Value }> {
  return z.enum(values).meta({ valueHelp, words });
}
