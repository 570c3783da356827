/**
 * Long-range attachments (Kim, Chentanez and Müller 2012): a rope from the nearest pin to each particle, as long as
 * the shortest way along the links. It forbids nothing that rigid links allow, and needs one projection to act.
 */
import * as z from "zod";
import { isSliceEnd, type Sliced } from "../../base/slices";
import { clip } from "../../base/words";
import { key } from "../../constraints/keys";
import { KINDS } from "../../constraints/registry";
import { distanceBetween } from "../../math/vec3";
import { NUMBERED } from "../../model/names";
import type { Checked } from "../constraint-keys";
import { countLinks, isLinks, type Links, type Product, type Site } from "./builder";

export const TETHERS = "tethers";

export const tethers = key(
  z.boolean().optional().meta({ added: true }),
  "True ties each particle to its nearest pin with a rope as long as the links between them: `id.tether[0]` and so on. It stops stretch in one pass.",
);

/** The product with its tethers last, or as it was, after a warning. `removed` holds the ids that events remove. */
export function* withTethers(
  id: string,
  product: Product,
  checked: ReadonlyMap<string, Checked | null>,
  removed: readonly string[],
  site: Site,
): Sliced<Product> {
  const made = product.constraints.filter(isLinks);
  const families = made.flatMap((links) => {
    const keys = checked.get(links.key);
    return keys?.sound ? [{ ...links, ...keys }] : [];
  });
  if (families.length < product.constraints.length) return product;
  const count = product.positions.length / 3;
  const pins = new Set(product.pinned === "all" ? [] : product.pinned);
  if (product.lastMass === 0) pins.add(count - 1);

  const cut = removed.find((name) => {
    const [, prefix, place] = NUMBERED.exec(name) ?? [];
    return prefix === id
      ? !pins.has(Number(place))
      : families.some(({ name, areAngles }) => !areAngles && prefix === `${id}.${name}`);
  });
  const objection =
    pins.size === 0
      ? 'there is no pin to tie them to; set "pin"'
      : cut
        ? `an event removes ${clip(cut)}, and a tether would go on holding what hung from it`
        : objectionTo(families[0]);
  if (objection) {
    const fix = { title: 'Remove "tethers"', set: { tethers: undefined } };
    site.report("warning", [TETHERS], `"tethers" is ignored: ${objection}`, fix);
    return product;
  }
  if (
    !site.admit(
      [TETHERS],
      0,
      made.reduce((sum, links) => sum + countLinks(links), count - pins.size),
    )
  )
    return product;

  // Diagonals shorten the way, unless they are meant to give.
  const ways = families.filter((family, place) => place === 0 || (!family.areAngles && isRigid(family)));
  const { pinOf, reach } = yield* shortestWays(product.positions, pins, ways);
  const tied = Int32Array.from(pinOf.keys()).filter((particle) => !pins.has(particle));
  const ropes: Links = {
    name: "tether",
    key: TETHERS,
    pairs: Int32Array.from({ length: 2 * tied.length }, (_, at) =>
      at % 2 === 0 ? pinOf[tied[at >> 1]] : tied[at >> 1],
    ),
    lengths: Float64Array.from(tied, (particle) => reach[particle]),
  };
  return { ...product, constraints: [...product.constraints, ropes] };
}

function objectionTo({ kind, keys }: Checked): string | null {
  if (!KINDS[kind].project) return "the links are springs, and a tether would stop them stretching";
  if (keys.minLength !== undefined && keys.maxLength === undefined)
    return 'the links have no "maxLength", and a tether would stop them growing';
  if (keys.breakForce !== undefined)
    return "the links can break, and a tether would go on holding what hung from them";
  return keys.enabled === false ? "the links are disabled, so there is nothing for a tether to follow" : null;
}

function isRigid(links: Checked): boolean {
  const { stiffness = 1, compliance = 0, frequency } = links.keys;
  return !objectionTo(links) && Number(stiffness) >= 1 && compliance === 0 && frequency === undefined;
}

/** For each particle, the pin that is nearest along these links, and how far that is. */
function* shortestWays(
  positions: Float64Array,
  pins: ReadonlySet<number>,
  families: readonly (Links & Checked)[],
): Sliced<{ pinOf: Int32Array; reach: Float64Array }> {
  const pinOf = Int32Array.from({ length: positions.length / 3 }, (_, particle) => particle);
  const reach = Float64Array.from(pinOf, (particle) => (pins.has(particle) ? 0 : Infinity));
  // A grid's links are listed in order, so a sweep each way settles nearly all of it.
  for (let changed = true; changed;) {
    changed = false;
    for (const { pairs, length: built, keys } of families) {
      const count = pairs.length / 2;
      for (let turn = 0; turn < 2 * count; turn++) {
        const link = turn < count ? turn : 2 * count - 1 - turn;
        let [near, far] = [pairs[2 * link], pairs[2 * link + 1]];
        if (reach[far] < reach[near]) [near, far] = [far, near];
        const way =
          reach[near] +
          Number(keys.maxLength ?? keys.length ?? built ?? distanceBetween(positions, near, far));
        if (way < reach[far] * (1 - 1e-12)) [reach[far], pinOf[far], changed] = [way, pinOf[near], true];
        if (isSliceEnd(turn)) yield;
      }
    }
  }
  return { pinOf, reach };
}
