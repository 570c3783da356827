import * as z from "zod";
import { key, toVec3, vector } from "../../constraints/keys";
import { choice, count } from "../definitions/values";
import { builderKeys, mass, radius, type Builder } from "./builder";
import { gridPositions } from "./grid";
import { tethers } from "./tethers";
import { weave, weaveKeys } from "./weave";

const pin = choice(["corners", "top", "none"], {
  corners: "The two top corners.",
  top: "The whole top row.",
  none: "Nothing: it falls.",
});

const keys = z.object({
  ...builderKeys,
  origin: key(vector.default([0, 0]), "The top left corner."),
  columns: key(count(1), "Particles in a row.", "cols"),
  rows: key(count(1), "Particles in a column."),
  pin: key(pin.default("corners"), "What is pinned."),
  mass,
  radius,
  ...weaveKeys,
  tethers,
});

export const cloth: Builder<typeof keys> = {
  name: "cloth",
  aliases: ["grid"],
  help: "A sheet in the xy plane: `id[0]` and so on, row by row from the top left, each linked to the right and then down.",
  keys,
  *build(spec, site) {
    const { columns, rows, spacing, mass, radius, color } = spec;
    const constraints = yield* weave([columns, rows, 1], spec, site, columns > rows ? "columns" : "rows");
    if (!constraints) return null;
    const [left, top, z] = toVec3(spec.origin);
    const positions = yield* gridPositions([columns, rows, 1], (column, row) => [
      left + column * spacing,
      top + site.down * row * spacing,
      z,
    ]);
    const pinned =
      spec.pin === "top"
        ? Array.from({ length: columns }, (_, column) => column)
        : spec.pin === "corners"
          ? [0, columns - 1]
          : [];
    return { positions, pinned, mass, radius, color, constraints };
  },
};
