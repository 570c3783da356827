import * as z from "zod";
import { key } from "../../constraints/keys";
import type { Kind } from "../../constraints/kind";
import { DEFAULT_TYPE } from "../../formats/document";
import { id } from "./values";

export const commonKeys = {
  id,
  type: key(z.string().optional(), `The kind of constraint. Defaults to \`"${DEFAULT_TYPE}"\`.`, "kind"),
  enabled: key(z.boolean().optional(), "False leaves it out until an `enable` event."),
  breakForce: key(z.number().min(0).optional(), "It is removed once its force exceeds this."),
};

export interface CommonKeys {
  id?: string;
  type?: string;
  enabled?: boolean;
  breakForce?: number;
}

const definitions = new Map<Kind, { whole: z.ZodObject; link: z.ZodObject | null }>();

/** All keys of a constraint, and those of a builder's `link`: null unless it joins `a` and `b`. */
export function definitionsOf(kind: Kind): { whole: z.ZodObject; link: z.ZodObject | null } {
  let found = definitions.get(kind);
  if (!found) {
    const keys: Record<string, z.ZodType> = { ...commonKeys, ...kind.keys.shape };
    const { id: _, a, b, ...rest } = keys;
    found = { whole: z.object(keys), link: a && b ? z.object(rest) : null };
    definitions.set(kind, found);
  }
  return found;
}

export function typesOf(kind: Kind): string[] {
  return [kind.name, ...(kind.synonyms ?? [])];
}
