import * as z from "zod";
import { key } from "../../constraints/keys";
import { color, link } from "../definitions/values";

export const builderKeys = {
  type: key(z.string(), "What it builds.", "kind"),
  id: key(
    z.string().optional(),
    "What it makes is named after this: `id[0]`, `id.link[0]`. Defaults to its type.",
    "name",
  ),
  color,
};

export const mass = key(z.number().min(0).default(1), "The mass of each particle.");
export const radius = key(
  z.number().min(0).default(0),
  "The radius of each particle, against the ground and in collisions.",
);
export const linkKey = key(link.optional(), 'Any keys of a constraint, for each link: `{ "type": "rope" }`.');

/** Links that are made on request. */
export const extraLinks = z.union([z.boolean(), link]).default(false);
