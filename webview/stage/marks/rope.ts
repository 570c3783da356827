import { magnitude, subtract, type Vec3 } from "../../../src/math/vec3";
import { ConstraintState } from "../../../src/protocol";
import { bar } from "../geometry/figures";
import { hangingRope } from "../geometry/hanging-rope";
import { direction, distance, between, offset, type Point } from "../geometry/plane";
import { line, segments, type Figure } from "../shapes";
import type { Subject } from "../subject";
import { anchorStuds } from "./anchors";
import type { Mark } from "./mark";

/** A rope that carries a load can end a pass a little short. It is taut all the same. */
const LOADED_SHORTFALL = 0.98;
const MOST_STRANDS = 400;

function curveOf(subject: Subject, c: number): Vec3[] {
  const [a, b] = subject.anchors(c);
  const length = subject.topology.restLength[c];
  const loaded = subject.moment.states[c] === ConstraintState.active;
  const taut = loaded && magnitude(subtract(b, a)) > LOADED_SHORTFALL * length;
  return taut ? [a, b] : hangingRope(a, b, length, subject.facts.down);
}

/** Slanted cuts that make a stroke look twisted, so that a taut rope is not taken for a rod. */
function strands(spine: readonly Point[], width: number, color: string): Figure {
  const pitch = 3 + 0.9 * width;
  const cuts: [Point, Point][] = [];
  let travelled = pitch / 2;
  for (let i = 1; i < spine.length; i++) {
    const length = distance(spine[i - 1], spine[i]);
    const along = direction(spine[i - 1], spine[i]);
    for (; travelled < length && cuts.length < MOST_STRANDS; travelled += pitch) {
      const at = between(spine[i - 1], spine[i], travelled / length);
      cuts.push([offset(at, along, -0.4 * width, width / 2), offset(at, along, 0.4 * width, -width / 2)]);
    }
    travelled -= length;
  }
  return segments(cuts, { stroke: color, width: 1, opacity: 0.65 });
}

export const rope: Mark = {
  anchors: (subject, c) => subject.anchors(c),
  extent: curveOf,
  slackens: true,
  draw(sketch, c) {
    const spine = sketch.project(curveOf(sketch.subject, c));
    const ink = sketch.ink(c);
    const width = Math.max(ink.width, 3.4 * sketch.weight);
    // A slack rope has no error to show, and the scale's zero is too faint for a whole rope.
    const slack = {
      stroke: sketch.subject.moment.states[c] === ConstraintState.slack ? sketch.palette.muted : ink.color,
      width,
    };
    const shapes = [
      spine.length === 2 ? bar(spine[0], spine[1], width, { fill: ink.color }) : line(spine, slack),
      ...(width > 2.2 && sketch.spacing > 14 ? [strands(spine, width, sketch.palette.background)] : []),
      ...anchorStuds(sketch, c, [spine[0], spine[spine.length - 1]]),
    ];
    return { shapes, spine, girth: width / 2 };
  },
};
