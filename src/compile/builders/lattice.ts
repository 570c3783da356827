import * as z from "zod";
import { key, toVec3, vector } from "../../constraints/keys";
import { count } from "../definitions/values";
import { builderKeys, mass, radius, type Builder } from "./builder";
import { gridPositions } from "./grid";
import { weave, weaveKeys } from "./weave";

const keys = z.object({
  ...builderKeys,
  origin: key(vector.default([0, 0, 0]), "The corner with the least x, y and z."),
  nx: key(count(1), "Particles along x."),
  ny: key(count(1), "Particles along y."),
  nz: key(count(1).default(1), "Particles along z."),
  mass,
  radius,
  ...weaveKeys,
});

export const lattice: Builder<typeof keys> = {
  name: "lattice",
  help: "A block of linked particles: `id[0]` and so on, along x first, then y, then z.",
  keys,
  *build(spec, site) {
    const { nx, ny, nz, spacing, mass, radius, color } = spec;
    const longest = (["nx", "ny", "nz"] as const).reduce((most, axis) =>
      spec[axis] > spec[most] ? axis : most,
    );
    const constraints = yield* weave([nx, ny, nz], spec, site, longest);
    if (!constraints) return null;
    const [x0, y0, z0] = toVec3(spec.origin);
    const positions = yield* gridPositions([nx, ny, nz], (x, y, z) => [
      x0 + x * spacing,
      y0 + y * spacing,
      z0 + z * spacing,
    ]);
    return { positions, pinned: [], mass, radius, color, constraints, solid: true };
  },
};
