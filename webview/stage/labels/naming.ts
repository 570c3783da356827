import { range } from "d3";
import { ConstraintState, STATE_NAMES, type Item } from "../../../src/protocol";
import { numberText, signedText, valueText } from "../../numbers";
import type { DrawnRun } from "../drawn-run";
import { contains, direction, middleOf, type Point } from "../geometry/plane";
import { isShallow } from "../layout";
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
  readonly item: Item;
  readonly color: string;
  readonly prefix?: string;
}

/** The emphasised items' labels first. Numbers are left out while they change too fast to read. */
export function chooseLabels(run: DrawnRun, emphasised: readonly Emphasis[], withNumbers: boolean): Label[] {
  const { subject, spacing, lens } = run.sketch;
  const { nodeCount, constraintCount } = subject.topology;
  const most = isShallow(lens.rect) ? WITH_NUMBERS / 2 : WITH_NUMBERS;
  const small = nodeCount <= most && constraintCount <= most;
  // Names along a chain need about their own width between neighbours.
  const { particleCount } = subject.topology;
  const letters = particleCount > 0 ? subject.facts.nodeNames.at(particleCount - 1).length : 0;
  const roomy = spacing >= Math.max(ROOMY, 8 * letters) && !isShallow(lens.rect);
  const numbers = small && withNumbers;
  const labels = new Map<string, Label>();
  const add = (item: Item, more: Partial<Label> = {}, prefix = ""): void => {
    const label =
      item.sort === "node" ? nodeLabel(run, item.index, numbers) : constraintLabel(run, item.index, numbers);
    if (!labels.has(label.key)) labels.set(label.key, { ...label, text: prefix + label.text, ...more });
  };

  for (const { item, color, prefix } of emphasised) add(item, { color, bold: true, needed: true }, prefix);
  const visible = run.nodes.filter((node) => contains(lens.rect, run.sketch.at(node)));
  const everyNode = small || (!run.crowded && visible.length <= ALL_NODES && roomy);
  for (const index of everyNode ? visible : landmarks(run)) add({ sort: "node", index }, { needed: small });
  if (constraintCount <= ALL_CONSTRAINTS && (small || roomy)) {
    for (const index of range(constraintCount)) add({ sort: "constraint", index });
  }
  return [...labels.values()];
}

/** What the user named one by one, and the first and last of what each builder made. */
function landmarks({ sketch: { subject }, crowded }: DrawnRun): number[] {
  if (crowded) return [];
  const found: number[] = [];
  let first = 0;
  for (const group of subject.topology.nodeNames) {
    const count = "ids" in group ? group.ids.length : group.count;
    const last = first + count - 1;
    if ("ids" in group && count <= LANDMARKS) found.push(...range(first, last + 1));
    else if (count > 0 && subject.facts.neighboursOf(first).length === 1) found.push(first, last);
    first += count;
  }
  return found.length <= LANDMARKS ? found : [];
}

function nodeLabel({ sketch }: DrawnRun, node: number, numbers: boolean): Label {
  const { subject, palette } = sketch;
  const { mass, inverseMass, dimension } = subject.topology;
  const lost = subject.isLost(node);
  const unusual = inverseMass[node] > 0 && mass[node] !== subject.facts.typicalMass && !subject.isBody(node);
  const position = subject.moment.pose.subarray(3 * node, 3 * node + 3);
  const details = [
    ...((numbers && !subject.isBody(node)) || lost ? [valueText(position, dimension)] : []),
    ...(unusual ? [`m = ${numberText(mass[node])}`] : []),
  ];
  return {
    key: `node ${node}`,
    at: sketch.at(node),
    clearance: subject.isBody(node) && subject.topology.radius[node] === 0 ? 2 : sketch.radius(node),
    pointed: subject.isBody(node) && subject.topology.radius[node] === 0,
    side: BELOW,
    needed: false,
    text: subject.facts.nodeNames.at(node),
    detail: details.join(" · ") || undefined,
    color: lost ? palette.invalid : palette.foreground,
  };
}

function constraintLabel(run: DrawnRun, c: number, numbers: boolean): Label {
  const { subject, palette } = run.sketch;
  const { spine, girth } = run.drawingOf(c);
  const half = Math.floor(spine.length / 2);
  const [dx, dy] = direction(spine[Math.max(0, half - 1)], spine[half]);
  const state = subject.moment.states[c];
  const pulls = markOf(subject.topology, c).force && !run.sketch.colouring.values;
  const value = pulls ? `${numberText(subject.moment.forces[c], 3)} N` : signedText(run.sketch.value(c), 3);
  return {
    key: `constraint ${c}`,
    at: middleOf(spine),
    clearance: girth + 1,
    side: dx >= 0 ? [dy, -dx] : [-dy, dx],
    needed: false,
    text: subject.facts.constraintNames.at(c),
    detail: state === ConstraintState.active ? (numbers ? value : undefined) : STATE_NAMES[state],
    color: palette.muted,
  };
}
