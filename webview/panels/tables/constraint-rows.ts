import { range } from "d3";
import { ConstraintState, STATE_NAMES, isInPass, type AnyItem } from "../../../src/protocol";
import {
  contactAt,
  contactCount,
  contactForce,
  contactState,
  placeOfContact,
  turnsAhead,
  type Contact,
} from "../../contacts";
import { endsText } from "../../names";
import { countText, numberText } from "../../numbers";
import { showsPasses } from "../../position";
import { TopologyInfo, kindsInUse } from "../../stage/topology-info";
import type { ViewData } from "../../view-data";
import { NUMBER_WIDTH, idLength, textWidth, type Column, type Rows } from "./columns";
import { rankNames } from "./sorting";

/** The scene's constraints, and after them the contacts of this substep. */
export function constraintRows(data: ViewData): Rows {
  const { topology, run, constraintNames, nodeNames, errorScale } = data;
  const { constraintCount: written, kinds, kind, world, engine } = topology;
  const info = TopologyInfo.of(topology);
  const contact = (row: number): Contact => contactAt(run, row - written);
  const itemAt = (row: number): AnyItem =>
    row < written ? { sort: "constraint", index: row } : { sort: "contact", index: contact(row).id };
  const error = (row: number): number => (row < written ? run.errors[row] : Math.max(0, contact(row).depth));
  const force = (row: number): number => (row < written ? run.forces[row] : contactForce(contact(row), run));
  const stateName = (row: number): string =>
    row < written ? STATE_NAMES[run.states[row]] : contactState(contact(row), topology);
  const state = (row: number): number =>
    row < written
      ? run.states[row]
      : stateName(row) === "active"
        ? ConstraintState.active
        : ConstraintState.slack;
  // An engine's order is known only in a frame that is being stepped through.
  const hasTurns = !engine || isInPass(run.cursor);
  const ahead = turnsAhead(topology, run);
  const turn = (row: number): number => {
    if (row >= written) return (ahead > 0 ? 0 : run.order.length) + row - written + 1;
    const own = hasTurns ? turnsOf(run.order, written)[row] : 0;
    return own && ahead + own;
  };
  const used = kindsInUse(topology);
  const hasForces = engine?.hasForces ?? (world !== null || used.some(({ positional }) => !positional));
  const mayTouch = topology.surfaces !== null;
  // By the longest that there may be, so that the columns keep still as contacts come and go.
  const other = topology.collides?.includes(1)
    ? idLength(constraintNames)
    : world?.collisions
      ? idLength(nodeNames)
      : 0;
  const contactLength =
    idLength(nodeNames) + 1 + Math.max(other, world?.ground ? 6 : 0) + (topology.bodies.length > 0 ? 4 : 0);
  const hasAngles = used.some(({ mark }) => mark === "angle");

  const columns: (Column | false)[] = [
    {
      name: "id",
      tooltip: "Its id",
      width: textWidth(Math.max(idLength(constraintNames), mayTouch ? contactLength : 0)),
      priority: 0,
      fixed: true,
      text: (row) => info.nameOf(itemAt(row)),
      keys() {
        const ranks = rankNames(constraintNames);
        return (row) => ranks[row] ?? row;
      },
    },
    {
      name: "type",
      tooltip: "Its kind",
      width: textWidth(Math.max(mayTouch ? 7 : 5, ...used.map(({ name }) => name.length + 2))),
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
      width: textWidth(
        Math.max((hasAngles ? 3 : 2) * (idLength(nodeNames) + 2) - 2, mayTouch ? contactLength + 1 : 0, 12),
      ),
      priority: 4,
      fixed: true,
      text: (row) => (row < written ? endsText(data, row) : info.sidesOf(contact(row).id).join(" – ")),
      keys: () => (row) => (row < written ? topology.ends[topology.endStart[row]] : contact(row).side),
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
      tooltip: `Positive when stretched.${hasAngles ? " An angle's is in radians." : ""}${mayTouch ? " A contact's is its depth." : ""} Sorts by size`,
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
      tooltip: `Tension is positive${mayTouch ? ", and so is a contact's push" : ""}.${hasAngles ? " An angle's is a torque." : ""} Sorts by size`,
      width: NUMBER_WIDTH,
      priority: mayTouch ? 1 : 2,
      numeric: true,
      largestFirst: true,
      text: (row) => (engine && Number.isNaN(force(row)) ? "unknown" : numberText(force(row))),
      keys: () => (row) => (engine && Number.isNaN(force(row)) ? -1 : Math.abs(force(row))),
    },
    {
      name: "state",
      tooltip: "Whether it is active",
      width: textWidth(10),
      priority: 1,
      largestFirst: true,
      text: stateName,
      keys: () => state,
    },
  ];
  const { next } = run;
  const count = written + contactCount(run);
  const { order } = topology.solver;
  return {
    count,
    unsorted: typeof order === "string" ? undefined : listedFirst(order, count),
    columns: columns.filter((column) => column !== false),
    sort: "constraint",
    itemCount: written,
    itemAt,
    rowOf({ sort, index }) {
      const place = sort === "contact" ? placeOfContact(run, index) : -1;
      return sort === "constraint" ? index : place < 0 ? -1 : written + place;
    },
    next: !next ? -1 : next.contact >= 0 ? written + next.contact : next.constraint,
    empty: engine
      ? "The world has no constraints at this moment."
      : `This scene has no constraints${mayTouch ? ", and nothing touches now" : ""}.`,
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
