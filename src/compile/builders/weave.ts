import * as z from "zod";
import type { Sliced } from "../../base/slices";
import { key } from "../../constraints/keys";
import type { Keys } from "../../formats/document";
import type { Vec3 } from "../../math/vec3";
import { extraLinks, linkKey, type Links, type Site } from "./builder";
import { DIAGONALS, NEIGHBOURS, SECOND_NEIGHBOURS, countPairs, gridPairs } from "./grid";

// What a cloth and a lattice share: links between neighbours, and on request across and past them.

export const weaveKeys = {
  spacing: key(z.number().positive().default(1), "The distance between neighbours."),
  shear: key(
    extraLinks,
    "Adds both diagonals of each square: `id.shear[0]` and so on. Write true, or keys that replace `link`.",
  ),
  bend: key(
    extraLinks,
    "Adds links that skip a particle: `id.bend[0]` and so on. Write true, or keys that replace `link`.",
  ),
  link: linkKey,
};

/** Null if the grid is too large, which is reported at `blamed`. */
export function* weave(
  counts: Vec3,
  spec: { shear: boolean | Keys; bend: boolean | Keys },
  site: Site,
  blamed: string,
): Sliced<Links[] | null> {
  const families = [
    { name: "link", steps: NEIGHBOURS, wanted: true },
    { name: "shear", steps: DIAGONALS, wanted: spec.shear },
    { name: "bend", steps: SECOND_NEIGHBOURS, wanted: spec.bend },
  ].filter(({ wanted }) => wanted);
  const total = countPairs(
    counts,
    families.flatMap(({ steps }) => steps),
  );
  if (!site.admit([blamed], counts[0] * counts[1] * counts[2], total)) return null;
  const links: Links[] = [];
  for (const { name, steps, wanted } of families) {
    const useful = steps.filter((step) => countPairs(counts, [step]) > 0);
    links.push({ name, key: wanted === true ? "link" : name, pairs: yield* gridPairs(counts, useful) });
  }
  return links;
}
