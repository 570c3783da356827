import { range } from "d3";
import { ConstraintState, STATE_NAMES, type AnyItem } from "../../../src/protocol";
import { numberText, signedText, valueText } from "../../numbers";
import { contactPixel } from "../annotations/contacts";
import { CONTACT_RADIUS } from "../annotations/emphasis";
import type { DrawnRun } from "../drawn-run";
import { contains, direction, middleOf, type Point } from "../geometry/plane";
import { isShallow } from "../layout";
import { angle } from "../marks/angle";
import { markOf } from "../marks/registry";
import type { Label } from "./labels";

// What gets a label: everything in a small scene, and only landmarks in a larger one.

const WITH_NUMBERS = 6;
const ALL_NODES = 16;
const ALL_CONSTRAINTS = 8;
const LANDMARKS = 8;
const ROOMY = 42;
const BELOW: Point = [0, 1];

export interface Emphasis {
  readonly item: AnyItem;
  readonly color: string;
  readonly prefix?: string;
}

/** The emphasised items' labels first. Numbers are left out while they change too fast to read. */
export function chooseLabels(run: DrawnRun, emphasised: readonly Emphasis[], withNumbers: boolean): Label[] {
  const { runFrame, spacing, viewport } = run.context;
  const { nodeCount, constraintCount } = runFrame.topology;
  const most = isShallow(viewport.rect) ? WITH_NUMBERS / 2 : WITH_NUMBERS;
  const small = nodeCount <= most && constraintCount <= most;
  // Names along a chain need about their own width between neighbours.
  const { particleCount } = runFrame.topology;
  const letters = particleCount > 0 ? runFrame.info.nodeNames.at(particleCount - 1).length : 0;
  const roomy =
    spacing >= Math.max(ROOMY, 9 * letters) && !isShallow(viewport.rect) && !run.context.colourMap.turns;
  const numbers = small && withNumbers;
  const labels = new Map<string, Label>();
  const add = (item: AnyItem, more: Partial<Label> = {}, prefix = ""): void => {
    if (!runFrame.has(item)) return;
    const labelOf = { node: nodeLabel, constraint: constraintLabel, contact: contactLabel }[item.sort];
    const label = labelOf(run, item.index, numbers);
    if (!labels.has(label.key)) labels.set(label.key, { ...label, text: prefix + label.text, ...more });
  };

  for (const { item, color, prefix } of emphasised) add(item, { color, bold: true, needed: true }, prefix);
  const visible = run.nodes.filter(
    (node) => contains(viewport.rect, run.context.at(node)) && !runFrame.info.isScenery(node),
  );
  // A game's labels are the user's own words, among many ids that are only numbers.
  if (runFrame.topology.engine && !run.batched) {
    const named = namedAmong(visible.map((node) => runFrame.info.nodeNames.at(node)));
    for (const place of named) add({ sort: "node", index: visible[place] }, { needed: true });
  }
  const everyNode = small || (!run.batched && visible.length <= ALL_NODES && roomy);
  for (const index of everyNode ? visible : landmarks(run)) add({ sort: "node", index });
  if (constraintCount <= ALL_CONSTRAINTS && (small || roomy)) {
    for (const index of range(constraintCount)) add({ sort: "constraint", index });
  }
  return [...labels.values()];
}

/** What the user named one by one, and the first and last of what each builder made. */
function landmarks({ context: { runFrame }, batched }: DrawnRun): number[] {
  if (batched) return [];
  const found: number[] = [];
  let first = 0;
  for (const group of runFrame.topology.nodeNames) {
    const count = "ids" in group ? group.ids.length : group.count;
    const last = first + count - 1;
    if ("ids" in group && count <= LANDMARKS) found.push(...range(first, last + 1));
    else if ("ids" in group && runFrame.topology.bodies.length > 0)
      found.push(...namedAmong(group.ids).map((place) => first + place));
    else if (count > 0 && runFrame.info.neighboursOf(first).length === 1) found.push(first, last);
    first += count;
  }
  return found.length <= LANDMARKS ? found : [];
}

/** Of many bodies, those with a name of their own: no default id, and no numbered one. */
function namedAmong(ids: readonly string[]): number[] {
  return range(ids.length)
    .filter((place) => !/\d\]?$/.test(ids[place]))
    .slice(0, LANDMARKS);
}

function nodeLabel({ context }: DrawnRun, node: number, numbers: boolean): Label {
  const { runFrame, palette } = context;
  const { mass, inverseMass, dimension } = runFrame.topology;
  const lost = runFrame.isNonFinite(node);
  const unusual = inverseMass[node] > 0 && mass[node] !== runFrame.info.typicalMass && !runFrame.isBody(node);
  const position = runFrame.buffers.pose.subarray(3 * node, 3 * node + 3);
  const details = [
    ...((numbers && !runFrame.isBody(node)) || lost ? [valueText(position, dimension)] : []),
    ...(unusual ? [`m = ${numberText(mass[node])}`] : []),
  ];
  return {
    key: `node ${node}`,
    at: context.at(node),
    clearance: runFrame.isBody(node) && runFrame.topology.radius[node] === 0 ? 2 : context.radius(node),
    pointed: runFrame.isBody(node) && runFrame.topology.radius[node] === 0,
    side: BELOW,
    ofNode: !runFrame.isBody(node),
    needed: false,
    text: runFrame.info.nodeNames.at(node),
    detail: details.join(" · ") || undefined,
    color: lost ? palette.invalid : palette.foreground,
  };
}

function contactLabel({ context }: DrawnRun, id: number): Label {
  return {
    key: `contact ${id}`,
    at: contactPixel(context, id),
    clearance: CONTACT_RADIUS + 3,
    side: BELOW,
    needed: false,
    text: context.runFrame.info.nameOf({ sort: "contact", index: id }),
    color: context.palette.muted,
  };
}

function constraintLabel(run: DrawnRun, c: number, numbers: boolean): Label {
  const { runFrame, palette } = run.context;
  const { centreLine, halfWidth } = run.geometryOf(c);
  const half = Math.floor(centreLine.length / 2);
  const [dx, dy] = direction(centreLine[Math.max(0, half - 1)], centreLine[half]);
  const state = runFrame.buffers.states[c];
  const pulls =
    markOf(runFrame.topology, c).force && !run.context.colourMap.values && !runFrame.topology.engine;
  const value = pulls
    ? `F = ${numberText(runFrame.buffers.forces[c], 3)}`
    : signedText(run.context.value(c), 3) +
      (markOf(runFrame.topology, c) === angle && !run.context.colourMap.values ? " rad" : "");
  return {
    key: `constraint ${c}`,
    at: middleOf(centreLine),
    clearance: halfWidth + 1,
    side: dx >= 0 ? [dy, -dx] : [-dy, dx],
    needed: false,
    text: runFrame.info.constraintNames.at(c),
    detail: state === ConstraintState.active ? (numbers ? value : undefined) : STATE_NAMES[state],
    color: palette.muted,
  };
}
