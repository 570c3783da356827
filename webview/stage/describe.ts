import { formatCount } from "../../src/math/format";
import { ConstraintState, STATE_NAMES, type Item, type RunSnapshot } from "../../src/protocol";
import { numberText, signedText, valueText } from "../numbers";
import type { Overlay } from "./overlay";
import type { Subject } from "./subject";

/** An item in words, for the tooltip and for a screen reader. */
export interface Description {
  readonly name: string;
  readonly kind: string;
  readonly rows: readonly (readonly [label: string, value: string])[];
}

type Row = [label: string, value: string];
const DIGITS = 6;

export function describeItem(
  subject: Subject,
  run: RunSnapshot,
  item: Item,
  values?: Overlay["values"],
): Description {
  const name = subject.facts.nameOf(item);
  if (item.sort === "node") return { name, ...describeNode(subject, run, item.index) };
  const { kind, rows } = describeConstraint(subject, item.index);
  const value = values?.values[item.index] ?? NaN;
  if (values && !Number.isNaN(value))
    rows.unshift([values.label, `${numberText(value)} ${values.unit}`.trim()]);
  return { name, kind, rows };
}

function describeNode(subject: Subject, run: RunSnapshot, node: number): { kind: string; rows: Row[] } {
  const { dimension, world, mass, inverseMass, radius, bodies, particleCount } = subject.topology;
  const vector = (buffer: Float64Array): Float64Array => buffer.subarray(3 * node, 3 * node + 3);
  const rows: Row[] = [["position", valueText(vector(run.pose), dimension, DIGITS)]];
  if (vector(run.deltas).some((part) => part !== 0))
    rows.push(["last move", valueText(vector(run.deltas), dimension)]);
  if (run.pending && vector(run.pending).some((part) => part !== 0))
    rows.push(["pending", valueText(vector(run.pending), dimension)]);
  if (world) rows.push(["velocity", valueText(vector(run.velocity), dimension)]);
  if (inverseMass[node] > 0) rows.push(["mass", numberText(mass[node])]);
  if (radius[node] > 0) rows.push(["radius", numberText(radius[node])]);
  if (!subject.isBody(node)) return { kind: inverseMass[node] === 0 ? "pinned particle" : "particle", rows };

  const { shape, motion } = bodies[node - particleCount];
  const at = subject.orientationAt(node);
  rows.push(["orientation", valueText(run.pose.subarray(at, at + 4), 4, 3)]);
  return { kind: `${motion} ${"box" in shape ? "box" : "sphere"}`, rows };
}

function describeConstraint(subject: Subject, c: number): { kind: string; rows: Row[] } {
  const { topology, moment, facts } = subject;
  const { name, positional } = topology.kinds[topology.kind[c]];
  const ends = facts.endsOf(c);
  const [error, length, state] = [moment.errors[c], topology.restLength[c], moment.states[c]];
  const joins =
    ends.length === 2
      ? Array.from(ends, (node) => facts.nodeNames.at(node)).join(" and ")
      : formatCount(ends.length, "particle");
  const rows: Row[] = [["joins", joins]];
  if (state !== ConstraintState.active) rows.push(["state", STATE_NAMES[state]]);
  if (!Number.isNaN(length)) rows.push(["rest length", numberText(length, DIGITS)]);
  if (subject.isLive(c)) {
    const strain = length > 0 && Number.isFinite(error) && error !== 0;
    const share = strain
      ? ` (${numberText((100 * Math.abs(error)) / length, 3)}% ${error > 0 ? "stretched" : "compressed"})`
      : "";
    rows.push(["error", signedText(error) + share]);
    if (topology.world || !positional) rows.push(["force", `${numberText(moment.forces[c])} N`]);
  }
  return { kind: name, rows };
}

export function sentenceOf({ name, kind, rows }: Description): string {
  return `${name}, ${kind}: ${rows.map((row) => row.join(" ")).join(", ")}.`;
}

/** What the stage holds, for its accessible name and an exported file's title. */
export function describeScene(subjects: readonly Subject[]): string {
  const { title, particleCount, bodies, constraintCount } = subjects[0].topology;
  const counts = [
    ...(particleCount > 0 || bodies.length === 0 ? [formatCount(particleCount, "particle")] : []),
    ...(bodies.length > 0 ? [formatCount(bodies.length, "body", "bodies")] : []),
    formatCount(constraintCount, "constraint"),
    ...(subjects.length > 1 ? [`in ${subjects.length} runs`] : []),
  ];
  return `${title || "Scene"}: ${counts.join(", ")}`;
}
