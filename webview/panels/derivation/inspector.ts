import { vectorAt } from "../../../src/math/vec3";
import type { Disturbance, Selection } from "../../../src/protocol";
import type { ViewContext } from "../../component";
import { html, type Child } from "../../dom";
import { turnRow } from "../../names";
import { numberText, signedText, valueText } from "../../numbers";
import { nodeKeys } from "../../stage/item-rows";
import { RunFrame } from "../../stage/run-frame";
import type { ViewData } from "../../view-data";
import { valueRows } from "./typeset";

const MOST_DISTURBANCES = 6;
const MOST_NEIGHBOURS = 12;

function link(text: string, tooltip: string, onClick: () => void): HTMLElement {
  const element = html("button", { class: "link", title: tooltip }, text);
  element.addEventListener("click", onClick);
  return element;
}

/** Who broke the selected constraint again since it was last solved, and by how much. */
export function describeDisturbances(
  { disturbances }: Selection,
  run: number,
  { send }: ViewContext,
): HTMLElement {
  const line = (...children: Child[]): HTMLElement => html("p", { class: "disturbances" }, ...children);
  if (disturbances === null) return line(html("span", { class: "muted" }, "Not solved yet."));
  if (disturbances.length === 0)
    return line(html("span", { class: "muted" }, "Untouched since it was solved."));
  const entry = ({ title, change, cursor }: Disturbance): HTMLElement =>
    html(
      "span",
      {},
      link(title, "Go to the moment before it", () => send({ type: "seek", cursor, run })),
      " ",
      html("b", {}, signedText(change[0], 3)),
      " ",
    );
  const more = disturbances.length - MOST_DISTURBANCES;
  return line(
    html("span", { class: "muted" }, "Disturbed since by "),
    ...disturbances.slice(0, MOST_DISTURBANCES).map(entry),
    more > 0 && html("span", { class: "muted" }, `and ${more} more`),
  );
}

/** A particle's or a body's numbers, as two columns. */
export function describeNode(node: number, { topology, run }: ViewData, withMass: boolean): HTMLElement {
  const { dimension, nodeCount, particleCount, world } = topology;
  const body = node - particleCount;
  const vector = (buffer: Float64Array): string => valueText(vectorAt(buffer, node), dimension);
  const spin = vectorAt(run.velocity, nodeCount + body);
  const values: [string, string | false][] = [
    ["position", vector(run.pose)],
    body >= 0 ? turnRow(topology, run.pose, node) : ["", false],
    ["velocity", world !== null && vector(run.velocity)],
    ["spin", body >= 0 && world !== null && valueText(dimension === 2 ? [spin[2]] : spin, 3)],
    ["last step", vector(run.deltas)],
    ["mass", withMass && numberText(topology.mass[node])],
    ["w", numberText((run.current ?? topology).inverseMass[node])],
    ...nodeKeys(new RunFrame(topology, run), node),
  ];
  return valueRows(values);
}

/** The constraints on a node, each a link that selects it. */
export function describeNeighbours(node: number, data: ViewData, { send }: ViewContext): Child[] {
  const { ends, endStart, nodeCount } = data.topology;
  const found: number[] = [];
  let constraint = 0;
  for (
    let at = ends.indexOf(node);
    at >= 0 && found.length <= MOST_NEIGHBOURS;
    at = ends.indexOf(node, at + 1)
  ) {
    while (endStart[constraint + 1] <= at) constraint++;
    if (found.at(-1) !== constraint && !data.run.absent?.[nodeCount + constraint]) found.push(constraint);
  }
  const select = (index: number) => (): void =>
    send({ type: "select", revision: data.scene.revision, item: { sort: "constraint", index } });
  return [
    html("span", { class: "muted" }, found.length === 0 ? "No constraint holds it." : "Held by "),
    ...found.slice(0, MOST_NEIGHBOURS).map((c) => link(data.constraintNames.at(c), "Select it", select(c))),
    found.length > MOST_NEIGHBOURS && html("span", { class: "muted" }, "and more"),
  ];
}
