// Rows that the tooltip and the inspector share.
import { toDegrees, wrapAngle } from "../../src/math/trig";
import { GROUND } from "../../src/protocol";
import { contactForce, contactState, contactWithId } from "../contacts";
import { numberText, valueText } from "../numbers";
import { lengthOf } from "./chains";
import { motorOf, oscillationsOf } from "./drives";
import { angleFigure } from "./marks/angle";
import { rangeOf } from "./marks/range";
import type { RunFrame } from "./run-frame";

export type Row = [label: string, value: string];

const unlessZero = (values: Record<string, number>): Row[] =>
  Object.entries(values).flatMap(([label, value]): Row[] => (value ? [[label, numberText(value)]] : []));

/** How a particle or body touches others, and what carries it. */
export function nodeKeys(runFrame: RunFrame, node: number): Row[] {
  const { surfaces, dimension } = runFrame.topology;
  return [
    ...unlessZero(
      Object.fromEntries(Object.entries(surfaces ?? {}).map(([key, column]) => [key, column[node]])),
    ),
    ...oscillationsOf(runFrame)
      .filter((event) => event.node === node)
      .map(({ amplitude, period }): Row => [
        "oscillates",
        `±${valueText(amplitude, dimension)} every ${numberText(period)} s`,
      ]),
  ];
}

/** An angle's aim, a rod's range, or a joint's motor. */
export function constraintKeys(runFrame: RunFrame, c: number): Row[] {
  const { mark, hasMotor } = runFrame.topology.kinds[runFrame.topology.kind[c]];
  if (mark === "angle") {
    // In a flat scene θ runs on past the straight line, and so may a range. The text has them from 0 to 180.
    const { theta, low, high } = angleFigure(runFrame, c);
    const [now, from, to] = [Math.abs(wrapAngle(theta)), Math.max(low, 0), Math.min(high, Math.PI)].map(
      (radians) => `${numberText(toDegrees(radians))}°`,
    );
    return [["angle", now], low < high ? ["limit", `${from} to ${to}`] : ["rest angle", from]];
  }
  if (mark === "range") {
    const [low, high] = rangeOf(runFrame, c);
    return [
      ["length", numberText(lengthOf(runFrame.anchors(c)))],
      [
        "range",
        high < Infinity ? `${numberText(low)} to ${numberText(high)}` : `at least ${numberText(low)}`,
      ],
    ];
  }
  if (!hasMotor || !runFrame.isLive(c)) return [];
  const { turns, speed, actualSpeed, force, maxForce, stalled } = motorOf(runFrame, c);
  const [wanted, actual] = [speed, actualSpeed].map((value) => numberText(value, 3) + (turns ? "°/s" : ""));
  const most = maxForce < Infinity ? `, at most ${numberText(maxForce)}` : "";
  return [
    ["motor speed", `${actual} of ${wanted}${stalled ? ", stalled" : ""}`],
    [turns ? "motor torque" : "motor force", numberText(force, 3) + most],
  ];
}

export function contactRows(runFrame: RunFrame, id: number): Row[] {
  const { topology, buffers, info } = runFrame;
  const contact = contactWithId(buffers, id);
  if (!contact) return [["state", "apart"]];
  const { side, other, depth, normal } = contact;
  // A pair has the larger of each, and a link the larger of its ends'.
  const largest = (key: "friction" | "restitution"): number =>
    Math.max(
      ...[side, other].flatMap((one) => {
        if (one === GROUND) return topology.world?.ground?.[key] ?? 0;
        const nodes = one < topology.nodeCount ? [one] : [...info.endsOf(one - topology.nodeCount)];
        return nodes.map((node) => topology.surfaces?.[key][node] ?? 0);
      }),
    );
  return [
    ["state", contactState(contact, topology)],
    [depth < 0 ? "gap" : "depth", numberText(Math.abs(depth))],
    ["force", numberText(contactForce(contact, buffers))],
    ["normal", valueText(normal, topology.dimension, 3)],
    ...unlessZero({ friction: largest("friction"), restitution: largest("restitution") }),
  ];
}
