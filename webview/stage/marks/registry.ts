import { mean } from "d3";
import type { Topology } from "../../../src/protocol";
import type { Point } from "../geometry/plane";
import { segments } from "../shapes";
import { TopologyInfo } from "../topology-info";
import { angle } from "./angle";
import { cone } from "./cone";
import { hinge } from "./hinge";
import { ball, weld } from "./joint";
import type { Mark } from "./mark";
import { range } from "./range";
import { rod } from "./rod";
import { rope } from "./rope";
import { shape } from "./shape";
import { slider } from "./slider";
import { spring } from "./spring";
import { tether } from "./tether";
import { volume } from "./volume";

/** Lines from the middle to each end: how a kind looks until it has a mark of its own. */
const spokes: Mark = {
  straight: true,
  draw(context, c) {
    const ends = Array.from(context.runFrame.info.endsOf(c), (node) => context.at(node));
    const hub: Point = [mean(ends, ([x]) => x) ?? NaN, mean(ends, ([, y]) => y) ?? NaN];
    const lines = ends.map((end): [Point, Point] => [hub, end]);
    const { color, width } = context.errorStyle(c);
    return {
      shapes: [segments(lines, { stroke: color, width: 0.6 * width })],
      centreLine: lines.flat(),
      halfWidth: width / 2,
    };
  },
};

/** Every mark, by the name that a kind gives. */
export const MARKS: Readonly<Record<string, Mark>> = {
  rod,
  range,
  rope,
  spring,
  ball,
  weld,
  hinge,
  slider,
  cone,
  shape,
  volume,
  angle,
};

/** The mark of each of a topology's kinds. */
export function marksOf(topology: Topology): Mark[] {
  return topology.kinds.map((kind) => MARKS[kind.mark] ?? spokes);
}

export function markOf(topology: Topology, c: number): Mark {
  if (TopologyInfo.of(topology).tethers[c]) return tether;
  return MARKS[topology.kinds[topology.kind[c]].mark] ?? spokes;
}
