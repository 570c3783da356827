import { valuesRead } from "../expressions/compile";
import { formatValue } from "../expressions/properties";
import { isItem, type Value } from "../expressions/value";
import { vectorAt } from "../math/vec3";
import type { Model } from "../model/model";
import type { RunState } from "../solver/run-source";
import { worstStrain } from "../solver/strain";

type PlainValue = number | boolean | string | readonly number[];

interface Failure {
  /** Each name and call that the expression read, as it is written. */
  readonly values: Readonly<Record<string, PlainValue>>;
  /** It follows the expression's text. */
  readonly message: string;
}

/** `from`, `to` and `tick` are frames, or passes of a still solve. It is plain data, so that it can leave a worker. */
export type Outcome =
  /** `judged` counts the ticks, of which a trace may lack some. */
  | { readonly status: "passed"; readonly from: number; readonly to: number; readonly judged: number }
  | ({
      readonly status: "failed";
      readonly from: number;
      readonly to: number;
      readonly tick: number;
    } & Failure)
  /** It could not be judged, which a test must not take for a pass. */
  | { readonly status: "error"; readonly message: string };

/** "frame 66", "pass 8" or "frames 1 to 600". */
export function nameTick({ world }: Pick<Model, "world">, from: number, to = from): string {
  if (to === from) return `${world ? "frame" : "pass"} ${from}`;
  return `${world ? "frames" : "passes"} ${from} to ${to}`;
}

/** What follows the expression's text, to say how it came out. */
export function describeOutcome(model: Pick<Model, "world">, outcome: Outcome): string {
  if (outcome.status === "failed") return outcome.message;
  if (outcome.status === "error") return `cannot be judged: ${outcome.message}`;
  const { from, to, judged } = outcome;
  const gaps = judged <= to - from ? `, of which the trace has ${judged}` : "";
  return `holds in ${nameTick(model, from, to)}${gaps}`;
}

/** For an expression that is false in this state. */
export function failure(that: string, state: RunState, tick: number): Failure {
  const read = [...valuesRead(that, { state, constraint: -1 })];
  const told = read.map(([name, value]) => {
    const worst = name === "strain" && typeof value === "number" ? worstStrain(state).constraint : -1;
    const where = worst < 0 ? "" : ` (in ${state.model.constraints.names.at(worst)})`;
    return `${name} = ${formatValue(value, state)}${where}`;
  });
  return {
    values: Object.fromEntries(read.map(([name, value]) => [name, plain(value, state)])),
    message: `fails at the end of ${nameTick(state.model, tick)}${told.length > 0 ? ": " : ""}${told.join(", ")}`,
  };
}

/** JSON has no NaN and no infinity, so those go as text. */
function plain(value: Value, state: RunState): PlainValue {
  if (typeof value !== "object")
    return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
  if (!isItem(value)) return value.slice(0, state.model.dimension);
  return value.sort === "node"
    ? plain(vectorAt(state.system.pose, value.index), state)
    : formatValue(value, state, true);
}
