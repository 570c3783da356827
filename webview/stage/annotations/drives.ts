import { cross, magnitude, perpendicular } from "../../../src/math/vec3";
import type { DrawContext } from "../draw-context";
import { between, direction, offset, type Point } from "../geometry/plane";
import { arrow, bentArrow } from "../geometry/symbols";
import { arcPoints, guideLength } from "../marks/joint";
import { motorOf, oscillationsOf, type MotorState } from "../drives";
import { Layer, line, type Path } from "../shapes";
import { NO_ANNOTATION, type Annotation } from "./annotation";

const MOST_DRIVES = 100;
/** Half a straight arrow, in pixels. */
const REACH = 15;

/** Motors, stalled motors, and what oscillates. */
export function driveMarks(context: DrawContext): Annotation[] {
  const { runFrame, palette } = context;
  const { foreground, background, breakpoint } = palette;
  const motors = runFrame.info.motors
    .slice(0, MOST_DRIVES)
    .filter((c) => runFrame.isLive(c))
    .map((c) => ({ c, ...motorOf(runFrame, c) }))
    .filter(({ speed }) => speed !== 0);
  const courses = (stalled: boolean): Point[][] =>
    motors.filter((motor) => motor.stalled === stalled).map((motor) => courseOf(context, motor.c, motor));
  const againstWall = (course: readonly Point[]): Path[] => {
    const [before, end] = course.slice(-2);
    const wall = [-6, 6].map((across) => offset(end, direction(before, end), 7.5, across));
    return [...bentArrow(course, breakpoint, background), line(wall, { stroke: breakpoint, width: 2.2 })];
  };
  return [
    marks("motor", courses(false), (course) => bentArrow(course, foreground, background)),
    marks("stalled motor", courses(true), againstWall),
    marks("oscillates", swings(context), ([from, to]) =>
      [from, to].flatMap((end, side) =>
        arrow(between(from, to, side ? 0.6 : 0.4), end, foreground, background, 0.8),
      ),
    ),
  ];
}

function marks(role: string, courses: Point[][], draw: (course: readonly Point[]) => Path[]): Annotation {
  if (courses.length === 0) return NO_ANNOTATION;
  return {
    glyphs: [{ layer: Layer.arrow, shapes: courses.flatMap(draw), data: { role } }],
    legend: [
      { text: role, sample: (from, to) => draw([from, role === "oscillates" ? to : offset(to, [1, 0], -7)]) },
    ],
  };
}

/** Round a hinge, or beside a slider, the way that it drives B. */
function courseOf(context: DrawContext, c: number, { turns, at, axis, speed }: MotorState): Point[] {
  const { viewport } = context;
  if (turns) {
    const [x, radius] = [
      perpendicular(axis),
      Math.max(0.5 * guideLength(context, c), 12 / viewport.scale) + 7 / viewport.scale,
    ];
    return context.project(arcPoints(at, x, cross(axis, x), radius, 0, 4.4 * Math.sign(speed)));
  }
  const along = direction([0, 0], viewport.vector(axis));
  return [-REACH, REACH - 6].map((by) =>
    offset(viewport.point(at), along, by * Math.sign(speed), along[0] < 0 ? -18 : 18),
  );
}

/** Through each node that an event carries to and fro in the next frame. Beside it, it could be on a neighbour. */
function swings(context: DrawContext): Point[][] {
  const { runFrame, viewport } = context;
  return oscillationsOf(runFrame)
    .filter(({ amplitude }) => magnitude(amplitude) > 0)
    .slice(0, MOST_DRIVES)
    .map(({ node, amplitude }) => {
      const along = direction([0, 0], viewport.vector(amplitude));
      // The heads are clear of a pin's support. A body has them on its face.
      const reach = runFrame.isBody(node) ? REACH : Math.max(context.radius(node) + REACH, 2 * REACH);
      return [-reach, reach].map((by) => offset(context.at(node), along, by));
    });
}
