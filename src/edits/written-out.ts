import { definitionsOf } from "../compile/definitions/constraint";
import { KINDS } from "../constraints/registry";
import type { z } from "zod";
import { mapSliced, type Sliced } from "../base/slices";
import { countLinks, isLinks } from "../compile/builders/builder";
import { keysOfLink } from "../compile/constraints";
import { shapeOf } from "../compile/definitions/shape";
import { particleKeys } from "../compile/node-columns";
import type { Built } from "../compile/run-builders";
import type { Keys } from "../formats/document";
import { writeInline } from "../formats/json/write";
import type { Model } from "../model/model";

/** What a builder makes, as particles and constraints that give the same model. */
export function* writtenOut(
  { nodes, constraints, dimension }: Model,
  built: Built,
): Sliced<{ particles: Keys[]; constraints: Keys[] }> {
  const idOf = (particle: number): string => nodes.names.at(built.firstNode + particle);
  let made: Keys[] = [];
  for (const one of built.product.constraints) {
    made = made.concat(
      isLinks(one)
        ? yield* mapSliced({ length: countLinks(one) }, (_, link) => keysOfLink(built, one, link))
        : one.keys(idOf),
    );
  }
  return {
    particles: yield* mapSliced({ length: built.product.positions.length / 3 }, (_, particle) => ({
      id: idOf(particle),
      ...particleKeys(nodes, built.firstNode + particle, dimension),
    })),
    constraints: yield* mapSliced(made, (keys, place) => {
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
