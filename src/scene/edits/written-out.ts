import { definitionsOf } from "../definitions/constraint";
import { KINDS } from "../../constraints/registry";
import type { z } from "zod";
import { shapeOf } from "../definitions/shape";
import type { Keys } from "../document";
import { writeInline } from "../json/write";
import type { Model } from "../model";
import { isLinks, type Built } from "../reading/builders";
import { keysOfLink } from "../reading/constraints";
import { particleKeys } from "../reading/node-columns";

/** What a builder makes, as particles and constraints that give the same model. */
export function writtenOut(
  { nodes, constraints, dimension }: Model,
  built: Built,
): { particles: Keys[]; constraints: Keys[] } {
  const idOf = (particle: number): string => nodes.names.at(built.firstNode + particle);
  const made = built.product.constraints.flatMap((one) =>
    isLinks(one)
      ? Array.from({ length: one.pairs.length / 2 }, (_, link) => keysOfLink(built, one, link))
      : [one.keys(idOf)],
  );
  return {
    particles: Array.from({ length: built.product.positions.length / 3 }, (_, particle) => ({
      id: idOf(particle),
      ...particleKeys(nodes, built.firstNode + particle, dimension),
    })),
    constraints: made.map((keys, place) => {
      const c = built.firstConstraint + place;
      return {
        id: constraints.names.at(c),
        ...withoutDefaults(definitionsOf(KINDS[constraints.kind[c]]).whole, keys),
      };
    }),
  };
}

/** Checked keys, less those that only repeat their default. */
export function withoutDefaults(definition: z.ZodObject, keys: Readonly<Keys>): Keys {
  const shapes = shapeOf(definition).keys;
  return Object.fromEntries(
    Object.entries(keys).filter(([key, value]) => {
      const fallback = shapes.get(key)?.fallback;
      return fallback === undefined || writeInline(fallback) !== writeInline(value);
    }),
  );
}
