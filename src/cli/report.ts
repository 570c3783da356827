import { listsOf, readBody, readParticle } from "../library/read-state";
import { formatNumber, formatVector } from "../math/format";
import { measureResidual } from "../solver/measure";
import type { RunState } from "../solver/run-source";
import { printable } from "./print";

// Both come in pieces, as the report on a large scene is longer than a string can be.

const DIGITS = 10;
const WIDEST_PADDED_ID = 32;

/** The residual and the positions, for people. */
export function* textReport(state: RunState): Iterable<string> {
  const { names, count, particleCount } = state.model.nodes;
  const number = (value: number): string => formatNumber(value, DIGITS);
  const vector = (values: number[]): string => formatVector(values, values.length, number);
  const idOf = (node: number): string => printable(names.at(node));
  let widest = 0;
  for (let node = 0; node < count; node++) widest = Math.max(widest, idOf(node).length);

  const { max, rms } = measureResidual(state);
  yield `residual: max ${number(max)}, rms ${number(rms)}`;
  for (let node = 0; node < count; node++) {
    yield `\n${idOf(node).padEnd(Math.min(widest, WIDEST_PADDED_ID))}  ${vector(readParticle(state, node).position)}`;
    if (node >= particleCount) yield `  orientation ${vector(readBody(state, node).orientation)}`;
  }
}

/** What the library's `state()` gives, as JSON. */
export function* jsonReport(state: RunState): Iterable<string> {
  yield `{"residual":${JSON.stringify(measureResidual(state))}`;
  for (const [key, { length, at }] of Object.entries(listsOf(state))) {
    yield `,"${key}":[`;
    for (let place = 0; place < length; place++) yield (place > 0 ? "," : "") + JSON.stringify(at(place));
    yield "]";
  }
  yield "}";
}
