import { magnitude, subtract, type Vec3 } from "../../../src/math/vec3";
import { ConstraintState } from "../../../src/protocol";
import { hangingRope } from "../geometry/hanging-rope";
import { direction, distance, between, offset, type Point } from "../geometry/plane";
import { bar } from "../geometry/symbols";
import type { RunFrame } from "../run-frame";
import { line, segments, type Path } from "../shapes";
import { anchorStuds } from "./anchors";
import type { Mark } from "./mark";

/** A rope that carries a load can end a pass a little short. It is taut all the same. */
const LOADED_SHORTFALL = 0.98;
const MOST_STRANDS = 400;

function curveOf(runFrame: RunFrame, c: number): Vec3[] {
  const [a, b] = runFrame.anchors(c);
  const length = runFrame.restLength(c);
  const loaded = runFrame.buffers.states[c] === ConstraintState.active;
  const taut = loaded && magnitude(subtract(b, a)) > LOADED_SHORTFALL * length;
  // Things hit it along the straight line.
  return taut || runFrame.topology.collides?.[c] ? [a, b] : hangingRope(a, b, length, runFrame.info.down);
}

/** Slanted cuts that make a stroke look twisted, so that a taut rope is not taken for a rod. */
function strands(centreLine: readonly Point[], width: number, color: string): Path {
  const pitch = 3 + 0.9 * width;
  const cuts: [Point, Point][] = [];
  let travelled = pitch / 2;
  for (let i = 1; i < centreLine.length; i++) {
    const length = distance(centreLine[i - 1], centreLine[i]);
    const along = direction(centreLine[i - 1], centreLine[i]);
    for (; travelled < length && cuts.length < MOST_STRANDS; travelled += pitch) {
      const at = between(centreLine[i - 1], centreLine[i], travelled / length);
      cuts.push([offset(at, along, -0.4 * width, width / 2), offset(at, along, 0.4 * width, -width / 2)]);
    }
    travelled -= length;
  }
  return segments(cuts, { stroke: color, width: 1, opacity: 0.65 });
}

export const rope: Mark = {
  anchors: (runFrame, c) => runFrame.anchors(c),
  extent: curveOf,
  slackens: true,
  draw(context, c) {
    const centreLine = context.project(curveOf(context.runFrame, c));
    const errorStyle = context.errorStyle(c);
    const width = Math.max(errorStyle.width, 3.4 * context.lineScale);
    // A slack rope has no error to show, and the scale's zero is too faint for a whole rope.
    const slack = {
      stroke:
        context.runFrame.buffers.states[c] === ConstraintState.slack
          ? context.palette.muted
          : errorStyle.color,
      width,
    };
    const shapes = [
      centreLine.length === 2
        ? bar(centreLine[0], centreLine[1], width, { fill: slack.stroke })
        : line(centreLine, slack),
      ...(width > 2.2 && context.spacing > 14
        ? [strands(centreLine, width, context.palette.background)]
        : []),
      ...anchorStuds(context, c, [centreLine[0], centreLine[centreLine.length - 1]]),
    ];
    return { shapes, centreLine, halfWidth: width / 2 };
  },
};
