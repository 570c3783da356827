import * as z from "zod";
import { key, toVec3, vector } from "../../constraints/keys";
import { SeededRandom } from "../../math/random";
import { count } from "../definitions/values";
import { builderKeys, type Builder } from "./builder";
import { gridPositions } from "./grid";
import { spanOf } from "./hanging-curve";

const keys = z.object({
  ...builderKeys,
  from: key(vector, "The centre of the first sphere, before `roughness`.", "start"),
  to: key(vector, "The centre of the last sphere of a row.", "end"),
  count: key(count(1), "Spheres in a row."),
  rows: key(
    count(1).default(1),
    "Rows side by side in z, centred on the line and as far apart as the spheres.",
  ),
  radius: key(
    z.number().min(0).optional(),
    "The radius of each sphere. Defaults to half their spacing, so that they touch.",
  ),
  roughness: key(z.number().min(0).default(0), "Each sphere is raised by a random height from 0 to this."),
  seed: key(z.number().int().default(1), "The seed of the heights."),
});

const LONE_RADIUS = 0.5;

export const floor: Builder<typeof keys> = {
  name: "floor",
  help: "A row of pinned spheres at random heights, for things to land on. It turns `collisions` on.",
  keys,
  *build(spec, site) {
    const { count, rows, roughness, color } = spec;
    if (!site.admit([count > rows ? "count" : "rows"], count * rows, 0)) return null;
    const [from, to] = [toVec3(spec.from), toVec3(spec.to)];
    const gaps = Math.max(1, count - 1);
    const spacing = spanOf(from, to) / gaps || 2 * (spec.radius ?? LONE_RADIUS);
    const random = new SeededRandom(spec.seed);
    const positions = yield* gridPositions([count, rows, 1], (i, row) => [
      from[0] + ((to[0] - from[0]) * i) / gaps,
      from[1] + ((to[1] - from[1]) * i) / gaps - site.down * roughness * random.next(),
      from[2] + ((to[2] - from[2]) * i) / gaps + (row - (rows - 1) / 2) * spacing,
    ]);
    const radius = spec.radius ?? spacing / 2;
    return {
      positions,
      pinned: "all",
      mass: 1,
      radius,
      color,
      constraints: [],
      solid: rows > 1,
      collides: true,
    };
  },
};
