import type { Topology } from "../../../src/protocol";
import { ball } from "./ball";
import { cone } from "./cone";
import { hinge } from "./hinge";
import type { Mark } from "./mark";
import { rod } from "./rod";
import { rope } from "./rope";
import { shape } from "./shape";
import { slider } from "./slider";
import { spokes } from "./spokes";
import { spring } from "./spring";
import { volume } from "./volume";
import { weld } from "./weld";

/** Every mark, by the name that a kind gives. */
export const MARKS: Readonly<Record<string, Mark>> = {
  rod,
  rope,
  spring,
  ball,
  weld,
  hinge,
  slider,
  cone,
  shape,
  volume,
};

/** The mark of each of a topology's kinds. */
export function marksOf(topology: Topology): Mark[] {
  return topology.kinds.map((kind) => MARKS[kind.mark] ?? spokes);
}

export function markOf(topology: Topology, c: number): Mark {
  return MARKS[topology.kinds[topology.kind[c]].mark] ?? spokes;
}
