import { vectorAt } from "../../../src/math/vec3";
import { coil } from "../geometry/figures";
import { clamp, distance } from "../geometry/plane";
import { isSpacious } from "../layout";
import { line } from "../shapes";
import { anchorStuds } from "./anchors";
import type { Mark } from "./mark";

// Its figure is the force on A, then both anchors if an end is a body.

export const spring: Mark = {
  anchors: (subject, c) => subject.anchors(c, 1),
  force: (subject, c) => vectorAt(subject.figure(c), 0),
  draw(sketch, c) {
    const { subject, lens } = sketch;
    const spine = sketch.project(subject.anchors(c, 1));
    const ink = sketch.ink(c);
    // The turns follow from the rest length alone, so that stretch shows as their spread.
    const relaxed = Math.max(subject.topology.restLength[c], 0.5 * subject.facts.spacing) * lens.scale;
    const radius = clamp(0.14 * relaxed, 2, isSpacious(lens.rect) ? 19 : 11);
    const turns = Math.round(clamp(relaxed / (1.25 * radius) - 1, 3, 13));
    const lead = Math.min(sketch.dot + radius, distance(spine[0], spine[1]) / 5);
    const width = clamp(0.42 * ink.width, 1, 0.3 * radius + 0.4);
    const wire = coil(spine[0], spine[1], turns, radius, lead);
    return {
      shapes: [line(wire, { stroke: ink.color, width }), ...anchorStuds(sketch, c, spine)],
      spine,
      girth: radius,
      wire,
    };
  },
};
