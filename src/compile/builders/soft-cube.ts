import * as z from "zod";
import { key, toVec3, vector } from "../../constraints/keys";
import type { Vec3 } from "../../math/vec3";
import { count } from "../definitions/values";
import { builderKeys, extraLinks, linkKey, mass, type Builder, type Links, type Whole } from "./builder";
import { NEIGHBOURS, countPairs, gridPairs, gridPositions } from "./grid";

/** Its shape is one constraint over all particles, which cannot be read in slices. */
const MOST_PER_EDGE = 50;

const keys = z.object({
  ...builderKeys,
  center: key(vector.default([0, 0, 0]), "Where its middle starts.", "centre", "position"),
  count: key(count(2, MOST_PER_EDGE).default(3), "Particles along each edge."),
  spacing: key(z.number().positive().default(1.2), "The distance between neighbours."),
  radius: key(
    z.number().min(0).default(0.4),
    "The radius of each particle. Under half the spacing, cubes can slip into each other.",
  ),
  mass,
  stiffness: key(
    z.number().min(0).default(0.18),
    "How far each pass pulls it to its rest shape: 1 is all the way.",
  ),
  rotation: key(z.boolean().default(false), "True lets it turn: the rest shape is rotated to fit."),
  edges: key(
    extraLinks,
    "Adds links between neighbours: `id.link[0]` and so on. Write true, or keys that replace `link`.",
  ),
  link: linkKey,
  pressure: key(
    z.number().positive().optional(),
    "Adds `id.volume`, which keeps this many times the starting volume.",
  ),
  velocity: key(vector.optional(), "The velocity of its middle at the start."),
  angularVelocity: key(vector.optional(), "Its spin at the start, in radians per second."),
});

export const softCube: Builder<typeof keys> = {
  name: "softCube",
  help: "A cube of particles (`id[0]` and so on) that `id.shape` pulls back into shape. It turns `collisions` on.",
  keys,
  *build(spec, site) {
    const { count: n, spacing, stiffness, rotation, pressure, edges, mass, radius, color } = spec;
    const counts: Vec3 = [n, n, n];
    if (!site.admit(["count"], n * n * n, 2 + (edges ? countPairs(counts, NEIGHBOURS) : 0))) return null;
    const center = toVec3(spec.center);
    const offset = (step: number): number => (step - (n - 1) / 2) * spacing;
    const positions = yield* gridPositions(counts, (x, y, z) => [
      center[0] + offset(x),
      center[1] + offset(y),
      center[2] + offset(z),
    ]);
    const [v, w] = [toVec3(spec.velocity ?? [0, 0]), toVec3(spec.angularVelocity ?? [0, 0])];
    const velocities = yield* gridPositions(counts, (x, y, z) => [
      v[0] + w[1] * offset(z) - w[2] * offset(y),
      v[1] + w[2] * offset(x) - w[0] * offset(z),
      v[2] + w[0] * offset(y) - w[1] * offset(x),
    ]);

    const all = Array.from({ length: n * n * n }, (_, particle) => particle);
    const constraints: (Links | Whole)[] = [
      {
        name: "shape",
        keys: (idOf) => ({ type: "shapeMatch", particles: all.map(idOf), stiffness, rotation }),
      },
    ];
    if (edges)
      constraints.push({
        name: "link",
        key: edges === true ? "link" : "edges",
        pairs: yield* gridPairs(counts, NEIGHBOURS),
      });
    if (pressure !== undefined) {
      const triangles = surface(n);
      constraints.push({
        name: "volume",
        keys: (idOf) => ({
          type: "volume",
          triangles: triangles.map((corners) => corners.map(idOf)),
          pressure,
        }),
      });
    }
    return {
      positions,
      velocities,
      pinned: [],
      mass,
      radius,
      color,
      constraints,
      solid: true,
      collides: true,
    };
  },
};

/** The triangles of the six faces, each anticlockwise as seen from outside. */
function surface(n: number): number[][] {
  const strides = [1, n, n * n, 1, n];
  const triangles: number[][] = [];
  for (let axis = 0; axis < 3; axis++) {
    const [out, first, second] = strides.slice(axis);
    for (const [layer, u, v] of [
      [0, second, first],
      [n - 1, first, second],
    ]) {
      for (let square = 0; square < (n - 1) * (n - 1); square++) {
        const corner = layer * out + (square % (n - 1)) * u + Math.floor(square / (n - 1)) * v;
        triangles.push([corner, corner + u, corner + u + v], [corner, corner + u + v, corner + v]);
      }
    }
  }
  return triangles;
}
