import * as z from "zod";
import { key, toVec3, vector } from "../../constraints/keys";
import { readObj } from "../../formats/obj";
import { choice, count } from "../definitions/values";
import { builderKeys, linkKey, mass, radius, type Builder } from "./builder";
import { describeSeams, weld } from "./weld";

const pin = choice(["top", "none"], {
  top: "The highest vertices. Of a mesh that lies level, its far edge: those with the least z.",
  none: "Nothing: it falls.",
});

const keys = z.object({
  ...builderKeys,
  file: key(z.string(), "A Wavefront OBJ file, relative to the scene.", "path"),
  scale: key(z.number().positive().default(1), "Multiplies its coordinates."),
  offset: key(vector.default([0, 0, 0]), "Added after `scale`."),
  weld: key(
    z.boolean().optional().meta({ added: true }),
    "True joins the vertices that are at the same position, which closes seams. Defaults to false, with a warning if there are any.",
  ),
  pin: key(
    z.union([pin, z.array(count(0))]).default("none"),
    'What is pinned: `"top"`, or the file\'s vertex numbers, counted from 0.',
  ),
  mass,
  radius,
  link: linkKey,
});

export const mesh: Builder<typeof keys> = {
  name: "mesh",
  aliases: ["obj"],
  help: "A particle for each vertex of a Wavefront OBJ file (`id[0]` and so on), and a link for each distinct edge.",
  keys,
  *build(spec, site) {
    // A path as Windows writes it must work everywhere.
    const file = spec.file.replaceAll("\\", "/");
    const { scale, pin, mass, radius, color } = spec;
    const text = site.readFile(file, ["file"]);
    if (text === null) return null;
    const read = yield* readObj(text);
    if ("message" in read) {
      site.report("error", ["file"], `${file}:${read.line}:${read.column}: ${read.message}`);
      return null;
    }
    const count = read.vertices.length / 3;
    const welded = spec.weld === false ? null : yield* weld(read);
    if (welded && !spec.weld) {
      const fix = { title: "Weld the mesh, which renumbers its particles", set: { weld: true } };
      site.report("warning", ["file"], describeSeams(read, welded), fix);
    }
    const { vertices, edges, placeOf } = welded && spec.weld ? welded : { ...read, placeOf: null };
    if (!site.admit(["file"], vertices.length / 3, edges.length / 2)) return null;
    const offset = toVec3(spec.offset);
    const positions = vertices.map((value, at) => value * scale + offset[at % 3]);
    const listed = typeof pin === "string" ? [] : pin;
    listed.forEach((vertex, place) => {
      if (vertex >= count)
        site.report("error", ["pin", place], `no vertex ${vertex}; here they count from 0 to ${count - 1}`);
    });
    const pinned =
      pin === "top"
        ? topOf(positions, site.down)
        : listed.filter((vertex) => vertex < count).map((vertex) => placeOf?.[vertex] ?? vertex);
    const constraints = [{ name: "link", key: "link", pairs: edges }];
    return { positions, pinned, mass, radius, color, constraints, solid: true };
  },
};

/** Exporters round to about six digits, so a level edge is level only to this share of the mesh's size. */
const LEVEL_WITHIN = 1e-5;

function topOf(positions: Float64Array, down: 1 | -1): number[] {
  const [low, high] = [
    [Infinity, Infinity, Infinity],
    [-Infinity, -Infinity, -Infinity],
  ];
  positions.forEach((value, at) => {
    low[at % 3] = Math.min(low[at % 3], value);
    high[at % 3] = Math.max(high[at % 3], value);
  });
  const extents = high.map((value, axis) => value - low[axis]);
  const tolerance = LEVEL_WITHIN * Math.max(...extents);
  const axis = [1, 2].find((candidate) => extents[candidate] > tolerance) ?? 0;
  const edge = axis === 1 && down < 0 ? high[1] : low[axis];
  const vertices = Array.from({ length: positions.length / 3 }, (_, vertex) => vertex);
  return vertices.filter((vertex) => Math.abs(positions[3 * vertex + axis] - edge) <= tolerance);
}
