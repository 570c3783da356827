import { sum } from "d3";
import { formatCount } from "../../src/math/format";
import { toDegrees } from "../../src/math/trig";
import { ConstraintState, STATE_NAMES, shapeName, type AnyItem, type RunSnapshot } from "../../src/protocol";
import { forceText, motionOf, turnRow } from "../names";
import { numberText, signedText, valueText } from "../numbers";
import type { Overlay } from "./draw-input";
import { constraintKeys, contactRows, nodeKeys, type Row } from "./item-rows";
import type { RunFrame } from "./run-frame";

/** An item in words, for the tooltip and for a screen reader. */
export interface Description {
  readonly name: string;
  readonly kind: string;
  readonly rows: readonly (readonly [label: string, value: string])[];
}

const DIGITS = 6;

export function describeItem(
  runFrame: RunFrame,
  run: RunSnapshot,
  item: AnyItem,
  values?: Overlay["values"],
): Description {
  const name = runFrame.info.nameOf(item);
  if (item.sort === "node") return { name, ...describeNode(runFrame, run, item.index) };
  if (item.sort === "contact") return { name, kind: "contact", rows: contactRows(runFrame, item.index) };
  const { kind, rows } = describeConstraint(runFrame, item.index);
  const value = values?.values[item.index] ?? NaN;
  if (values && !Number.isNaN(value))
    rows.unshift([values.label, `${numberText(value)} ${values.unit}`.trim()]);
  return { name, kind, rows };
}

function describeNode(runFrame: RunFrame, run: RunSnapshot, node: number): { kind: string; rows: Row[] } {
  const { dimension, world, mass, radius, bodies, particleCount } = runFrame.topology;
  const { inverseMass } = run.current ?? runFrame.topology;
  const vector = (buffer: Float64Array): Float64Array => buffer.subarray(3 * node, 3 * node + 3);
  const rows: Row[] = [["position", valueText(vector(run.pose), dimension, DIGITS)]];
  if (vector(run.deltas).some((part) => part !== 0))
    rows.push(["last move", valueText(vector(run.deltas), dimension)]);
  if (run.pending && vector(run.pending).some((part) => part !== 0))
    rows.push(["pending", valueText(vector(run.pending), dimension)]);
  if (world) rows.push(["velocity", valueText(vector(run.velocity), dimension)]);
  if (inverseMass[node] > 0) rows.push(["mass", numberText(mass[node])]);
  if (radius[node] > 0) rows.push(["radius", numberText(radius[node])]);
  rows.push(...nodeKeys(runFrame, node));
  if (!runFrame.isBody(node)) return { kind: inverseMass[node] === 0 ? "pinned particle" : "particle", rows };

  const body = bodies[node - particleCount];
  rows.push(turnRow(runFrame.topology, run.pose, node, 3));
  return { kind: `${motionOf(runFrame.topology, run, node)} ${shapeName(body, dimension)}`, rows };
}

function describeConstraint(runFrame: RunFrame, c: number): { kind: string; rows: Row[] } {
  const { topology, buffers, info } = runFrame;
  const { name, positional, mark } = topology.kinds[topology.kind[c]];
  const ends = info.endsOf(c);
  const [error, length, state] = [
    buffers.errors[c],
    mark === "range" ? NaN : runFrame.restLength(c),
    buffers.states[c],
  ];
  const names = Array.from(ends.subarray(0, 3), (node) => info.nodeNames.at(node));
  const joins =
    ends.length > 3
      ? formatCount(ends.length, "particle")
      : `${names.slice(0, -1).join(", ")} and ${names.at(-1)}`;
  const rows: Row[] = [["joins", joins]];
  if (state !== ConstraintState.active) rows.push(["state", STATE_NAMES[state]]);
  if (!Number.isNaN(length)) rows.push(["rest length", numberText(length, DIGITS)]);
  rows.push(...constraintKeys(runFrame, c));
  if (runFrame.isLive(c)) {
    const strain = length > 0 && Number.isFinite(error) && error !== 0;
    const fraction = strain
      ? ` (${numberText((100 * Math.abs(error)) / length, 3)}% ${error > 0 ? "stretched" : "compressed"})`
      : "";
    rows.push([
      "error",
      signedText(error) + (mark === "angle" ? ` rad (${signedText(toDegrees(error), 3)}°)` : fraction),
    ]);
    if (topology.world || !positional)
      rows.push([mark === "angle" ? "torque" : "force", forceText(topology, buffers.forces[c])]);
  }
  return { kind: name, rows };
}

export function sentenceOf({ name, kind, rows }: Description): string {
  return `${name}, ${kind}: ${rows.map((row) => row.join(" ")).join(", ")}.`;
}

/** What the stage holds, for its accessible name and an exported file's title. */
export function describeScene(runFrames: readonly RunFrame[]): string {
  const [{ topology, buffers }] = runFrames;
  const { title, nodeCount } = topology;
  const present = (from: number, to: number): number =>
    to - from - sum(buffers.absent?.subarray(from, to) ?? []);
  const particleCount = present(0, topology.particleCount);
  const bodyCount = present(topology.particleCount, nodeCount);
  const constraintCount = present(nodeCount, nodeCount + topology.constraintCount);
  const counts = [
    ...(particleCount > 0 || bodyCount === 0 ? [formatCount(particleCount, "particle")] : []),
    ...(bodyCount > 0 ? [formatCount(bodyCount, "body", "bodies")] : []),
    formatCount(constraintCount, "constraint"),
    ...(runFrames.length > 1 ? [`in ${runFrames.length} runs`] : []),
  ];
  return `${title || "Scene"}: ${counts.join(", ")}`;
}
