// A game's work on a joint. Its engine's arithmetic cannot be seen, only what that changes.
import { ConstraintState, STATE_NAMES, type Inspection } from "../../../src/protocol";
import { html, type Child } from "../../dom";
import { forceText } from "../../names";
import { numberText } from "../../numbers";
import type { ViewData } from "../../view-data";
import { termText } from "./equations";
import { valueRows } from "./typeset";

/** A term such as `error` is shown together with its `errorAfter`. */
export function describeRecorded({ terms, moves }: Inspection, { topology }: ViewData): Child[] {
  const rows = terms.flatMap(({ name, value }): [string, string][] => {
    if (name.endsWith("After")) return [];
    const after = terms.find((other) => other.name === `${name}After`)?.value;
    const text = (numbers: Float64Array): string =>
      name === "force" ? forceText(topology, numbers[0]) : termText(numbers, topology.dimension);
    return [[name, after ? `${text(value)} → ${text(after)}` : text(value)]];
  });
  const note = `${moves.length > 0 ? "" : "Only velocities change. "}The engine's own arithmetic is not shown.`;
  return [valueRows(rows), html("p", { class: "derivation-note muted" }, note)];
}

/** How a game's joint stands now. */
export function describeJoint(c: number, { topology, run }: ViewData): HTMLElement {
  const [state, length] = [run.states[c], (run.current ?? topology).restLength[c]];
  return valueRows([
    ["error", numberText(run.errors[c])],
    ["force", forceText(topology, run.forces[c])],
    ["length", !Number.isNaN(length) && numberText(length)],
    ["state", state !== ConstraintState.active && STATE_NAMES[state]],
  ]);
}
