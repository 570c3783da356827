import { range } from "d3";
import { scaled, cross, dot, normalised, subtract } from "../../../src/math/vec3";
import { hullOf } from "../geometry/plane";
import { seriesColor } from "../palette";
import { Layer, polygon, type Figure } from "../shapes";
import type { Sketch } from "../sketch";
import { lighting } from "./lighting";
import type { Mark } from "./mark";

// Its figure is the size that it has and the size that it wants, then in 3D the nodes of each triangle.

const MOST_FACETS = 600;

/** The facets that face the camera, lit. Either winding will do, so long as all agree. */
function facets(sketch: Sketch, triangles: Float64Array, color: string): Figure[] {
  const { subject, lens } = sketch;
  const all = range(0, triangles.length, 3).map((first) => {
    const nodes = Array.from(triangles.subarray(first, first + 3));
    const [a, b, c] = nodes.map((node) => subject.position(node));
    const normal = cross(subtract(b, a), subtract(c, a));
    return { nodes, normal, volume: dot(a, normal) };
  });
  const outward = Math.sign(all.reduce((total, { volume }) => total + volume, 0));
  return all
    .filter(({ normal }) => outward * dot(normal, lens.basis[2]) > 0)
    .map(({ nodes, normal }) => {
      const lit = lighting(lens, normalised(scaled(normal, outward)));
      return polygon(
        nodes.map((node) => sketch.at(node)),
        { fill: color, opacity: 0.3 - 0.2 * lit },
      );
    });
}

/** The inside, tinted in the body's colour, within a band in the colour of the error. */
export const volume: Mark = {
  draw(sketch, c) {
    const { subject, palette } = sketch;
    const members = subject.facts.endsOf(c);
    const triangles = subject.figure(c).subarray(2);
    const color = seriesColor(palette, Math.max(0, subject.facts.softBody[members[0]]));
    const ink = sketch.ink(c);
    const points = Array.from(members, (node) => sketch.at(node));
    const outline = triangles.length === 0 ? points : hullOf(points);
    const faceted = triangles.length > 0 && triangles.length <= 3 * MOST_FACETS;
    const shapes = [
      polygon(outline, {
        stroke: ink.color,
        width: 2 * ink.width,
        opacity: 0.35,
        ...(ink.hollow && { dash: [1, 3 * ink.width] }),
      }),
      ...(faceted ? facets(sketch, triangles, color) : [polygon(outline, { fill: color, opacity: 0.18 })]),
    ];
    return { shapes, spine: [...outline, outline[0]], girth: ink.width, layer: Layer.area };
  },
};
