import type * as vscode from "vscode";
import type { Entry } from "../../compile/scene";
import { formatValue, propertiesOf, whyUntold } from "../../expressions/properties";
import { formatNumber } from "../../math/format";
import type { Item } from "../../model/model";
import type { Session } from "../../session/session";
import { measure, newMeasurement } from "../../solver/measure";
import type { RunState } from "../../solver/run-source";

/** The document's session, if it has one. */
export type Live = (document: vscode.TextDocument) => Session | undefined;

/** The session's solver, if it is at rest and runs the text as it stands. */
export function liveSolver(session: Session | undefined, document: vscode.TextDocument): RunState | null {
  return session?.revision?.scene.text === document.getText() ? session.state : null;
}

/** An item's current values, by the names that an expression has for them. Those that say nothing are left out. */
export function valuesOf(state: RunState, { sort, index }: Item): Map<string, string> {
  const { moving, particleCount } = state.system;
  const isBody = index >= particleCount;
  const isForce = sort === "constraint" && measure(state, index).force !== 0;
  const names =
    sort === "node"
      ? ["position", isBody && "angle", moving && "velocity", moving && isBody && "angularVelocity", "mass"]
      : ["error", (moving || isForce) && "force", "state", "length"];
  const values = new Map<string, string>();
  for (const name of names.filter((one) => one !== false)) {
    if (whyUntold(state, { sort, index }, name)) continue;
    const value = propertiesOf(sort, state.model).get(name)?.read(state, index);
    if (value === undefined || (name === "length" && Number.isNaN(value))) continue;
    values.set(
      name,
      typeof value === "string"
        ? value
        : typeof value === "number"
          ? formatNumber(value)
          : formatValue(value, state),
    );
  }
  return values;
}

/** Beyond this a look at every constraint would hold up the editor. */
const MOST_MEASURED = 200_000;

export function worstOfBuilder(
  state: RunState,
  { firstConstraint, constraintCount: length }: Pick<Entry, "firstConstraint" | "constraintCount">,
): string | undefined {
  if (length === 0 || length > MOST_MEASURED) return undefined;
  return worstOf(
    state,
    Array.from({ length }, (_, place) => firstConstraint + place),
  );
}

/** "max error 0.1 at chain.link[3]". */
export function worstOf(state: RunState, constraints: readonly number[]): string {
  const measurement = newMeasurement();
  let [worst, error] = [-1, 0];
  for (const c of constraints) {
    if (Number.isNaN(error)) break;
    if (!(Math.abs(measure(state, c, measurement).error) <= Math.abs(error)))
      [worst, error] = [c, measurement.error];
  }
  return error === 0
    ? "no error"
    : `max error ${formatNumber(error)} at ${state.model.constraints.names.at(worst)}`;
}
