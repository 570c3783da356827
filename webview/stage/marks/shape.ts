import type { Vec3 } from "../../../src/math/vec3";
import { distance, hullOf, type Point } from "../geometry/plane";
import { seriesColor } from "../palette";
import type { RunFrame } from "../run-frame";
import { circle, Layer, polygon, segments } from "../shapes";
import type { Mark } from "./mark";

interface ShapeFigure {
  readonly centreOfMass: Vec3;
  /** Where each member is pulled to. */
  readonly targets: readonly Vec3[];
}

export function shapeFigure(runFrame: RunFrame, c: number): ShapeFigure {
  const figure = runFrame.figure(c);
  return {
    centreOfMass: figure.vector(),
    targets: Array.from(runFrame.info.endsOf(c), () => figure.vector()),
  };
}

const MOST_TARGETS = 400;

/** The outline of the targets in the body's colour, a ring at each, and a pull line from each member. */
export const shape: Mark = {
  draw(context, c) {
    const { runFrame, viewport, palette } = context;
    const figure = shapeFigure(runFrame, c);
    const members = runFrame.info.endsOf(c);
    const color = seriesColor(palette, Math.max(0, runFrame.info.softBody[members[0]]));
    const errorStyle = context.errorStyle(c);
    const centre = viewport.point(figure.centreOfMass);
    const targets = context.project(figure.targets);
    const hull = hullOf(targets);
    const pulls = targets
      .map((target, i): [Point, Point] => [context.at(members[i]), target])
      .filter(([from, to]) => distance(from, to) > 1);
    const rings = targets.length > MOST_TARGETS ? [] : targets;
    const [x, y] = centre;

    const shapes = [
      polygon(hull, { stroke: color, width: 1.2, dash: [4, 4] }),
      segments(pulls, { stroke: errorStyle.color, width: Math.max(1, 0.45 * errorStyle.width) }),
      {
        type: "discs" as const,
        coordinates: rings.flat(),
        radius: Math.max(1.3, 0.42 * context.dotRadius),
        fill: palette.background,
        stroke: color,
        width: 1,
      },
      circle(centre, 5.5, { fill: palette.background, stroke: palette.foreground, width: 1.3 }),
      segments(
        [
          [
            [x - 5.5, y],
            [x + 5.5, y],
          ],
          [
            [x, y - 5.5],
            [x, y + 5.5],
          ],
        ],
        { stroke: palette.foreground, width: 1.3 },
      ),
    ];
    // Targets lie inside members that have a radius, and would be hidden under them.
    const layer = runFrame.topology.radius[members[0]] > 0 ? Layer.joint : Layer.area;
    return { shapes, centreLine: [...hull, hull[0]], halfWidth: 1, layer };
  },
};
