import { range } from "d3";
import { scaled, cross, dot, normalised, subtract } from "../../../src/math/vec3";
import type { DrawContext } from "../draw-context";
import { hullOf } from "../geometry/plane";
import { seriesColor } from "../palette";
import type { RunFrame } from "../run-frame";
import { Layer, polygon, type Path } from "../shapes";
import { lighting } from "./lighting";
import type { Mark } from "./mark";

interface VolumeFigure {
  readonly size: number;
  readonly wantedSize: number;
  /** Three nodes each. None in 2D. */
  readonly triangles: Float64Array;
}

export function volumeFigure(runFrame: RunFrame, c: number): VolumeFigure {
  const figure = runFrame.figure(c);
  return { size: figure.number(), wantedSize: figure.number(), triangles: figure.rest() };
}

const MOST_FACETS = 600;

/** The facets that face the camera, lit. Either winding will do, so long as all agree. */
function facets(context: DrawContext, triangles: Float64Array, color: string): Path[] {
  const { runFrame, viewport } = context;
  const all = range(0, triangles.length, 3).map((first) => {
    const nodes = Array.from(triangles.subarray(first, first + 3));
    const [a, b, c] = nodes.map((node) => runFrame.position(node));
    const normal = cross(subtract(b, a), subtract(c, a));
    return { nodes, normal, volume: dot(a, normal) };
  });
  const outward = Math.sign(all.reduce((total, { volume }) => total + volume, 0));
  return all
    .filter(({ normal }) => outward * dot(normal, viewport.basis[2]) > 0)
    .map(({ nodes, normal }) => {
      const lit = lighting(viewport, normalised(scaled(normal, outward)));
      return polygon(
        nodes.map((node) => context.at(node)),
        { fill: color, opacity: 0.3 - 0.2 * lit },
      );
    });
}

/** The inside, tinted in the body's colour, within a band in the colour of the error. */
export const volume: Mark = {
  draw(context, c) {
    const { runFrame, palette } = context;
    const members = runFrame.info.endsOf(c);
    const { triangles } = volumeFigure(runFrame, c);
    const color = seriesColor(palette, Math.max(0, runFrame.info.softBody[members[0]]));
    const errorStyle = context.errorStyle(c);
    const points = Array.from(members, (node) => context.at(node));
    const outline = triangles.length === 0 ? points : hullOf(points);
    const faceted = triangles.length > 0 && triangles.length <= 3 * MOST_FACETS;
    const shapes = [
      polygon(outline, {
        stroke: errorStyle.color,
        width: 2 * errorStyle.width,
        opacity: 0.35,
        ...(errorStyle.hollow && { dash: [1, 3 * errorStyle.width] }),
      }),
      ...(faceted ? facets(context, triangles, color) : [polygon(outline, { fill: color, opacity: 0.18 })]),
    ];
    return { shapes, centreLine: [...outline, outline[0]], halfWidth: errorStyle.width, layer: Layer.area };
  },
};
