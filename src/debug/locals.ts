import { STATE_NAMES } from "../constraints/system";
import type { Value } from "../expressions/value";
import { vectorAt } from "../math/vec3";
import { inspectNext } from "../session/snapshot/inspection";
import { measure } from "../solver/measure";
import type { RunState } from "../solver/run-source";

/** The terms of the work that is next, and the deltas that it will make, by name. */
export function localValues(state: RunState): Map<string, Value> {
  const values = new Map<string, Value>();
  const next = inspectNext(state);
  if (!next) return values;
  // A mistaken solver works on what the right one skips, and that does not change the state that it is in.
  if (next.constraint >= 0) values.set("state", STATE_NAMES[measure(state, next.constraint).state]);
  else if (next.contact >= 0) values.set("state", STATE_NAMES[next.state]);
  for (const { name, value } of next.terms)
    values.set(name, value.length === 1 ? value[0] : vectorAt(value, 0));
  next.moves.forEach(({ node, delta, turn }, place) => {
    const end = next.moves.length <= 2 ? "AB"[place] : ` ${state.model.nodes.names.at(node)}`;
    values.set(`delta${end}`, vectorAt(delta, 0));
    if (turn) values.set(`turn${end}`, state.model.dimension === 2 ? turn[2] : vectorAt(turn, 0));
  });
  return values;
}
