import { range } from "d3";
import {
  CONTACT_STRIDE,
  ConstraintState,
  Role,
  STATE_NAMES,
  isInPass,
  solvedBelow,
} from "../../../src/protocol";
import { endsText } from "../../names";
import { countText, numberText } from "../../numbers";
import { showsPasses } from "../../position";
import { kindsInUse } from "../../stage/topology-info";
import type { ViewData } from "../../view-data";
import { NUMBER_WIDTH, idLength, textWidth, type Column, type Rows } from "./columns";
import { rankNames } from "./sorting";

const [NODE, OTHER, DEPTH, LAMBDA] = [0, 1, 8, 9];

/** The scene's constraints, and after them the contacts of this substep. */
export function constraintRows(data: ViewData): Rows {
  const { topology, run, constraintNames, nodeNames, errorScale } = data;
  const { constraintCount: written, kinds, kind, world, engine } = topology;
  const contact = (row: number, field: number): number =>
    run.contacts[CONTACT_STRIDE * (row - written) + field];
  const h = world ? world.dt / topology.solver.substeps : NaN;
  const error = (row: number): number => (row < written ? run.errors[row] : Math.max(0, contact(row, DEPTH)));
  const force = (row: number): number => (row < written ? run.forces[row] : -contact(row, LAMBDA) / (h * h));
  // Between substeps the solver has no contacts. Those listed touch, with a force that is not known.
  const { role, item } = run.cursor;
  const between = role < Role.prepare || (role === Role.prepare && item === 0);
  const idleContact = (row: number): string =>
    between || contact(row, DEPTH) >= -solvedBelow(topology) ? "touching" : "apart";
  const pushes = (row: number): boolean => contact(row, DEPTH) > 0 || contact(row, LAMBDA) !== 0;
  const state = (row: number): number =>
    row < written ? run.states[row] : pushes(row) ? ConstraintState.active : ConstraintState.slack;
  const contactEnds = (row: number): string =>
    `${nodeNames.at(contact(row, NODE))} – ${contact(row, OTHER) < 0 ? "ground" : nodeNames.at(contact(row, OTHER))}`;
  // An engine's order is known only in a frame that is being stepped through.
  const hasTurns = !engine || isInPass(run.cursor);
  const turn = (row: number): number =>
    !hasTurns ? 0 : row < written ? turnsOf(run.order, written)[row] : run.order.length + row - written + 1;
  const used = kindsInUse(topology);
  const hasForces = engine?.hasForces ?? (world !== null || used.some(({ positional }) => !positional));
  const mayTouch = run.contacts.length > 0 || Boolean(world?.ground);

  const columns: (Column | false)[] = [
    {
      name: "id",
      tooltip: "Its id",
      width: textWidth(Math.max(idLength(constraintNames), mayTouch ? 10 : 0)),
      priority: 0,
      fixed: true,
      text: (row) => (row < written ? constraintNames.at(row) : `contact ${row - written + 1}`),
      keys() {
        const ranks = rankNames(constraintNames);
        return (row) => ranks[row] ?? row;
      },
    },
    {
      name: "type",
      tooltip: "Its kind",
      width: textWidth(Math.max(mayTouch ? 7 : 5, ...used.map(({ name }) => name.length + 1))),
      priority: 3,
      fixed: true,
      text: (row) => (row < written ? kinds[kind[row]].name : "contact"),
      keys() {
        const ranks = rankNames({ groups: [{ ids: [...kinds.map(({ name }) => name), "contact"] }] });
        return (row) => ranks[kind[row] ?? kinds.length];
      },
    },
    {
      name: "ends",
      tooltip: "What it joins",
      width: textWidth(Math.max(2 * idLength(nodeNames) + 2, 12)),
      priority: mayTouch ? 2 : 4,
      fixed: true,
      text: (row) => (row < written ? endsText(data, row) : contactEnds(row)),
      keys: () => (row) => (row < written ? topology.ends[topology.endStart[row]] : contact(row, NODE)),
    },
    showsPasses(topology) && {
      name: "turn",
      tooltip: "Its place in the pass",
      width: textWidth(Math.max(6, countText(written).length + 1)),
      priority: 5,
      numeric: true,
      text: (row) => (turn(row) > 0 ? countText(turn(row)) : "–"),
      keys: () => (row) => turn(row) || Infinity,
    },
    {
      name: "error",
      tooltip: "Positive when stretched. Sorts by size",
      width: NUMBER_WIDTH + 13,
      priority: 0,
      numeric: true,
      largestFirst: true,
      text: (row) => numberText(error(row)),
      keys: () => (row) => Math.abs(error(row)),
      swatch: (row) => errorScale.stroke(row < written ? error(row) : -error(row)),
    },
    hasForces && {
      name: "force",
      tooltip: "Tension is positive. Sorts by size",
      width: NUMBER_WIDTH,
      priority: 2,
      numeric: true,
      largestFirst: true,
      text: (row) =>
        between && row >= written
          ? "–"
          : engine && Number.isNaN(force(row))
            ? "unknown"
            : numberText(force(row)),
      keys: () => (row) => (engine && Number.isNaN(force(row)) ? -1 : Math.abs(force(row))),
    },
    {
      name: "state",
      tooltip: "Whether it takes part",
      width: textWidth(10),
      priority: 1,
      largestFirst: true,
      text: (row) => (row < written || pushes(row) ? STATE_NAMES[state(row)] : idleContact(row)),
      keys: () => state,
    },
  ];
  const { next } = run;
  const count = written + run.contacts.length / CONTACT_STRIDE;
  const { order } = topology.solver;
  return {
    count,
    unsorted: typeof order === "string" ? undefined : listedFirst(order, count),
    columns: columns.filter((column) => column !== false),
    sort: "constraint",
    itemCount: written,
    next: !next ? -1 : next.contact >= 0 ? written + next.contact : next.constraint,
    empty: engine ? "The world has no constraints at this moment." : "This scene has no constraints.",
    absent: run.absent?.subarray(topology.nodeCount),
    idle: (row) => state(row) !== ConstraintState.active,
  };
}

/** Under an `order` list the rows stand in the order of their turns, which is then what a drag changes. */
function listedFirst(order: readonly number[], count: number): Int32Array {
  const listed = new Set(order);
  return Int32Array.from([...order, ...range(count).filter((row) => !listed.has(row))]);
}

const knownTurns = new WeakMap<Int32Array, Int32Array>();

/** Each constraint's place in the pass, from 1, or 0 if it has none. */
function turnsOf(order: Int32Array, count: number): Int32Array {
  let turns = knownTurns.get(order);
  if (turns?.length !== count) {
    knownTurns.set(order, (turns = new Int32Array(count)));
    for (let place = 0; place < order.length; place++) turns[order[place]] = place + 1;
  }
  return turns;
}
