import { CONTACT_STRIDE, ConstraintState, STATE_NAMES } from "../../../src/protocol";
import { endsText } from "../../labels";
import { countText, numberText } from "../../numbers";
import type { Moment } from "../../part";
import type { Column, Rows } from "./columns";
import { rankNames } from "./sorting";

const [NODE, OTHER, DEPTH, LAMBDA] = [0, 1, 8, 9];

/** The scene's constraints, and after them the contacts of this substep. */
export function constraintRows(moment: Moment): Rows {
  const { topology, run, constraintNames, nodeNames, errorScale, snapshot } = moment;
  const { constraintCount: written, kinds, kind, world } = topology;
  const contact = (row: number, field: number): number =>
    run.contacts[CONTACT_STRIDE * (row - written) + field];
  const h = world ? world.dt / topology.solver.substeps : NaN;
  const error = (row: number): number => (row < written ? run.errors[row] : Math.max(0, contact(row, DEPTH)));
  const force = (row: number): number => (row < written ? run.forces[row] : -contact(row, LAMBDA) / (h * h));
  const touching = (row: number): boolean => contact(row, DEPTH) > 0 || contact(row, LAMBDA) !== 0;
  const state = (row: number): number =>
    row < written ? run.states[row] : touching(row) ? ConstraintState.active : ConstraintState.slack;
  const contactEnds = (row: number): string =>
    `${nodeNames.at(contact(row, NODE))} – ${contact(row, OTHER) < 0 ? "ground" : nodeNames.at(contact(row, OTHER))}`;
  const turn = (row: number): number =>
    row < written ? turnsOf(run.order, written)[row] : run.order.length + row - written + 1;
  const hasForces = world !== null || kinds.some(({ positional }, k) => !positional && kind.includes(k));

  const columns: (Column | false)[] = [
    {
      name: "id",
      tooltip: "Its id",
      width: "minmax(56px, 1.1fr)",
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
      width: "minmax(44px, 0.5fr)",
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
      width: "minmax(60px, 1.6fr)",
      fixed: true,
      text: (row) => (row < written ? endsText(moment, row) : contactEnds(row)),
      keys: () => (row) => (row < written ? topology.ends[topology.endStart[row]] : contact(row, NODE)),
    },
    {
      name: "turn",
      tooltip: "Its place in the pass",
      width: `${Math.max(5, countText(written).length + 1)}ch`,
      numeric: true,
      text: (row) => (turn(row) > 0 ? countText(turn(row)) : "–"),
      keys: () => (row) => turn(row) || Infinity,
    },
    {
      name: "error",
      tooltip: "Positive when stretched. Sorts by size",
      width: "84px",
      numeric: true,
      largestFirst: true,
      text: (row) => numberText(error(row)),
      keys: () => (row) => Math.abs(error(row)),
      swatch: (row) => errorScale.stroke(row < written ? error(row) : -error(row)),
    },
    hasForces && {
      name: "force",
      tooltip: "Tension is positive. Sorts by size",
      width: "62px",
      numeric: true,
      largestFirst: true,
      text: (row) => numberText(force(row)),
      keys: () => (row) => Math.abs(force(row)),
    },
    {
      name: "state",
      tooltip: "Whether it takes part",
      width: "minmax(48px, 0.55fr)",
      largestFirst: true,
      text: (row) => (row < written || touching(row) ? STATE_NAMES[state(row)] : "apart"),
      keys: () => state,
    },
  ];
  const { next } = snapshot;
  return {
    count: written + run.contacts.length / CONTACT_STRIDE,
    columns: columns.filter((column) => column !== false),
    sort: "constraint",
    itemCount: written,
    next: !next ? -1 : next.contact >= 0 ? written + next.contact : next.constraint,
    empty: "This scene has no constraints.",
    idle: (row) => state(row) !== ConstraintState.active,
  };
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
