// The reports come in pieces, as one on a large scene is longer than a string can be.
import { angle } from "../constraints/angle";
import { KINDS } from "../constraints/registry";
import { ConstraintState } from "../constraints/system";
import { listsOf } from "../library/read-state";
import type { ParticleReading } from "../library/types";
import { formatCount, formatNumber, formatVector } from "../math/format";
import { toDegrees } from "../math/trig";
import { timeAfter } from "../model/clock";
import { measure, measureResidual } from "../solver/measure";
import type { RunState } from "../solver/run-source";
import { canStrain, worstStrain } from "../solver/strain";
import { printable } from "./print";

const DIGITS = 10;
const NEGLIGIBLE = 1e-5;
const WIDEST_PADDED_ID = 32;

/** The residual and the positions, for people. */
export function* textReport(state: RunState, { particles, bodies } = listsOf(state)): Iterable<string> {
  const number = (value: number): string => formatNumber(value, DIGITS);
  const vector = (values: readonly number[]): string => formatVector(values, values.length, number);
  const { names, count } = state.model.nodes;
  let widest = 0;
  for (let node = 0; node < count; node++) widest = Math.max(widest, printable(names.at(node)).length);
  const lineOf = ({ id, position }: ParticleReading): string =>
    `\n${printable(id).padEnd(Math.min(widest, WIDEST_PADDED_ID))}  ${vector(position)}`;

  const { max, rms } = measureResidual(state);
  yield `residual: max ${number(max)}, rms ${number(rms)}`;
  for (let place = 0; place < particles.length; place++) yield lineOf(particles.at(place));
  for (let place = 0; place < bodies.length; place++) {
    const body = bodies.at(place);
    const turn =
      body.angle === undefined
        ? `orientation ${vector(body.orientation)}`
        : `angle ${number(body.angle)}${state.model.engine ? " rad" : "°"}`;
    yield `${lineOf(body)}  ${turn}`;
  }
}

/** The members of what the library's `state()` gives, as JSON without its braces. */
export function* jsonMembers(state: RunState, lists = listsOf(state)): Iterable<string> {
  yield `"time":${timeAfter(state.model, state.at.frame)},"residual":${JSON.stringify(measureResidual(state))}`;
  for (const [key, { length, at }] of Object.entries(lists)) {
    yield `,"${key}":[`;
    for (let place = 0; place < length; place++) yield (place > 0 ? "," : "") + JSON.stringify(at(place));
    yield "]";
  }
}

/** "After 60 frames (1 s), the worst link is c0, stretched by 2.5%." */
export function describeEnd(state: RunState): string {
  const { model, at, life } = state;
  const length = model.world
    ? `${formatCount(at.frame, "frame")} (${formatNumber(timeAfter(model, at.frame))} s)`
    : formatCount(at.pass, "pass", "passes");
  const broken = life.reduce((count, own) => count + Number(own === ConstraintState.broken), 0);
  const first = broken > 0 && model.constraints.names.at(life.indexOf(ConstraintState.broken));
  const breaks =
    broken > 1 ? ` ${first} and ${formatCount(broken - 1, "other")} have broken.` : ` ${first} has broken.`;
  const opening = canStrain(model) ? `After ${length}, ${describeWorst(state)}` : `Ran ${length}`;
  return printable(`${opening}.${first ? breaks : ""}${describeDrives(state)}`);
}

/** What has no strain, and so is never the worst link: an angle that is off, and a motor that is too weak. */
function describeDrives(state: RunState): string {
  const { system, life, model } = state;
  let [bent, most, stalled] = [-1, NEGLIGIBLE, -1];
  for (let c = 0; c < system.count; c++) {
    const kind = life[c] === ConstraintState.active ? KINDS[system.kind[c]] : null;
    const off = kind === angle ? Math.abs(measure(state, c).residual) : 0;
    if (off > most) [bent, most] = [c, off];
    const motor = stalled < 0 && !model.engine ? kind?.motor?.read(system, c) : undefined;
    if (motor && Math.abs(motor.force) > (1 - NEGLIGIBLE) * motor.maxForce) stalled = c;
  }
  const { names } = model.constraints;
  return (
    (bent < 0 ? "" : ` The worst angle is ${names.at(bent)}, off by ${formatNumber(toDegrees(most), 3)}°.`) +
    (stalled < 0 ? "" : ` The motor of ${names.at(stalled)} is at its maxForce.`)
  );
}

function describeWorst(state: RunState): string {
  const { strain, constraint: c } = worstStrain(state);
  if (c < 0) return "no link is strained";
  if (strain < NEGLIGIBLE) return `every strain is under ${formatNumber(100 * NEGLIGIBLE)}%`;
  const { model, system } = state;
  const [id, share] = [model.constraints.names.at(c), `${formatNumber(100 * strain, 3)}%`];
  const kind = KINDS[system.kind[c]];
  const { length, size } = kind.traits(system, c);
  if (size !== undefined) return `the worst constraint is ${id}, off by ${share} of its size`;
  if (!length) return `the joint with the most strain is ${id}, whose gap is a strain of ${share}`;
  return `the worst link is ${id}, ${measure(state, c).residual > 0 ? "stretched" : "squeezed"} by ${share}`;
}
