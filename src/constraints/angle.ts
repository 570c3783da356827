/**
 * Keeps the angle θ at B, between the arms to A and to C. It takes the step of range.ts, with
 *
 *   a = pA - pB     c = pC - pB     θ = atan2(n . (a × c), a . c)        n: the unit normal of their plane
 *   gA = (a × n) / |a|²     gC = (n × c) / |c|²     gB = -gA - gC       the gradients of θ
 *   W = wA |gA|² + wB |gB|² + wC |gC|²              p -= step w g
 *
 * The usual formula, acos(a . c / |a| |c|), has no gradient where the arms are in line. These are as long there as
 * anywhere. In a flat scene n is ±z, and θ goes on past 180°, so a bend keeps its side. In space a straight line can
 * bend two ways, so its error is the vector (θ - π) n, and it has two rows. λ is kept as a vector, λ n.
 */
import * as z from "zod";
import { arcTangent, cosine, sine, toDegrees, toRadians, wrapAngle } from "../math/trig";
import { Vector } from "../math/vector";
import { addGradient } from "./attachment";
import { showStep } from "./derivation";
import { key, listedEnds, reference } from "./keys";
import type { Derivation, InitialState, JacobianRows, Kind, Projection } from "./kind";
import { Range } from "./range";
import { compileSoftness, softnessKeys } from "./softness";
import { ConstraintState, endsOf, type System } from "./system";

const range = new Range();
const [a, c, n, torque, residual] = Array.from({ length: 5 }, () => new Vector());
const gradients = [new Vector(), new Vector(), new Vector()];
const [gA, gB, gC] = gradients;

const project: Projection = (system, index, from, to, omega, derivation) => {
  const { ends, inverseMass, multipliers } = system;
  const first = system.endStart[index];
  const theta = load(system, index, from);
  if (derivation) showError(derivation, system, theta);
  const state = stateOf(system, index);
  if (state !== ConstraintState.active) return state;

  // What an earlier pass left may point another way than the bend does now.
  const isVector = isStraightInSpace(system) && range.alpha > 0;
  const value = isVector ? Math.PI + turnToResidual(theta) : theta;
  const lambda = torque.dot(n);
  if (range.isSlack(value, lambda)) return ConstraintState.slack;

  findGradients(n);
  let W = 0;
  for (let end = 0; end < 3; end++) W += inverseMass[ends[first + end]] * gradients[end].dot(gradients[end]);
  if (W === 0) return ConstraintState.pinned;
  const step = range.step(value, lambda, W, omega);
  if (derivation) showCorrection(derivation, system, index, { value, lambda, W, omega, isVector });
  for (let end = 0; end < 3; end++)
    gradients[end].addTo(to, 3 * ends[first + end], -step * inverseMass[ends[first + end]]);
  if (isVector) torque.add(n, step);
  else torque.copy(n).scale(lambda + step);
  torque.write(multipliers, system.multiplierStart[index]);
  return ConstraintState.active;
};

/** Fills `range`, `torque` with λ, the arms and n, and returns θ. */
function load(system: System, index: number, pose: Float64Array): number {
  const { ends, endStart, params, paramStart } = system;
  range.load(system, index, RANGE);
  torque.read(system.multipliers, system.multiplierStart[index]);
  const theta = angleAt(pose, ends, endStart[index], params[paramStart[index] + SIDE]);
  // Taken within half a turn of the middle of the range, so that the nearer limit is the one that acts.
  const middle = (range.low + range.high) / 2;
  return system.dimension === 2 ? middle + wrapAngle(theta - middle) : theta;
}

/** Fills the arms and n. `side` is the z of n in a flat scene, and 0 in space. */
function angleAt(pose: Float64Array, ends: ArrayLike<number>, first: number, side: number): number {
  n.read(pose, 3 * ends[first + 1]);
  a.read(pose, 3 * ends[first]).subtract(n);
  c.read(pose, 3 * ends[first + 2]).subtract(n);
  n.copy(a).cross(c);
  const sin = side === 0 ? n.length() : side * n.z;
  if (side !== 0) n.set(0, 0, side);
  else if (sin > IN_LINE * Math.abs(a.dot(c))) n.normalise();
  else n.perpendicularTo(a).cross(a).normalise();
  return arcTangent(sin, a.dot(c));
}

/** Arms this few radians from being in line have no plane of their own, for rounding. */
const IN_LINE = 1e-13;

function isStraightInSpace({ dimension }: System): boolean {
  return dimension === 3 && range.low === Math.PI;
}

/** Turns n along the error less α λ, and returns the error's part along it. */
function turnToResidual(theta: number): number {
  residual
    .copy(n)
    .scale(theta - Math.PI)
    .add(torque, -range.alpha);
  residual.add(a, -residual.dot(a) / a.dot(a));
  if (residual.length() === 0) return theta - Math.PI;
  const along = (theta - Math.PI) * n.dot(residual.normalise());
  n.copy(residual);
  return along;
}

function findGradients(about: Vector): void {
  gA.copy(a)
    .cross(about)
    .scale(1 / a.dot(a));
  gC.copy(about)
    .cross(c)
    .scale(1 / c.dot(c));
  gB.copy(gA).add(gC).scale(-1);
}

function stateOf({ ends, endStart, inverseMass }: System, index: number): ConstraintState {
  const first = endStart[index];
  if (inverseMass[ends[first]] + inverseMass[ends[first + 1]] + inverseMass[ends[first + 2]] === 0)
    return ConstraintState.pinned;
  return a.dot(a) === 0 || c.dot(c) === 0 ? ConstraintState.coincident : ConstraintState.active;
}

/** Directions across an arm are made from z, so that what is in the xy plane stays there, or else from one that no arm is likely to lie along. */
const [Z, SKEW] = [new Vector().set(0, 0, 1), new Vector().set(0.31, 0.47, 0.83)];
const LEVEL = 1e-4;

function jacobian(system: System, index: number, rows: JacobianRows): void {
  const theta = load(system, index, system.pose);
  const compliance = system.params[system.paramStart[index] + RANGE + 1];
  const { low, high } = range;
  const hasArms = a.dot(a) * c.dot(c) > 0;
  const addRow = (value: number, about: Vector, isLimit: boolean, finish?: () => void): void => {
    rows.row(value, compliance, isLimit);
    rows.acts?.("force", about);
    findGradients(about);
    finish?.();
    if (hasArms) endsOf(system, index).forEach((node, end) => addGradient(rows, 3 * node, gradients[end]));
  };
  if (!isStraightInSpace(system)) {
    // In space no angle is over 180°.
    if (system.dimension === 2 || high < Math.PI) addRow(theta - high, n, low < high);
    if (low < high) addRow(low - theta, new Vector().subtract(n), true);
    return;
  }
  // The bend's parts along two directions e across the arm a. A move out of the plane tilts n, and so the bend.
  const bend = Math.PI - theta;
  const ratio = Math.max(1, bend / Math.max(sine(bend), IN_LINE));
  const inPlane = new Vector().copy(n).cross(a).normalise();
  const first = new Vector()
    .copy(Math.abs(a.z) < LEVEL * a.length() ? Z : SKEW)
    .cross(a)
    .normalise();
  for (const e of [first, new Vector().copy(a).cross(first).normalise()]) {
    addRow(-bend * e.dot(n), e, false, () => {
      findGradients(n);
      const tilt = e.dot(inPlane) * ratio;
      gA.scale(e.dot(n)).add(n, (tilt * cosine(bend)) / a.length());
      gC.scale(e.dot(n)).add(n, tilt / c.length());
      gB.copy(gA).add(gC).scale(-1);
    });
  }
}

function showError(derivation: Derivation, { dimension }: System, theta: number): void {
  derivation.term("BA", a.toVec3(), "pA − pB");
  derivation.term("BC", c.toVec3(), "pC − pB");
  const isReflex = dimension === 2 && (theta > Math.PI || theta < 0);
  const inner = "angle from {BA} to {BC}";
  derivation.term("θ", theta, !isReflex ? inner : theta < 0 ? `−(${inner})` : `2 · π − (${inner})`);
  range.showError(derivation, "θ", theta);
}

function showCorrection(
  derivation: Derivation,
  system: System,
  index: number,
  {
    value,
    lambda,
    W,
    omega,
    isVector,
  }: { value: number; lambda: number; W: number; omega: number; isVector: boolean },
): void {
  derivation.term("n", n.toVec3());
  derivation.term("gA", gA.toVec3(), "{BA} × {n} / |{BA}|²");
  derivation.term("gC", gC.toVec3(), "{n} × {BC} / |{BC}|²");
  derivation.term("gB", gB.toVec3(), "−{gA} − {gC}");
  endsOf(system, index).forEach((node, end) => derivation.term(`w${"ABC"[end]}`, system.inverseMass[node]));
  derivation.term("W", W, "{wA} · |{gA}|² + {wB} · |{gB}|² + {wC} · |{gC}|²");
  if (!isVector) return range.showStep(derivation, "θ", value, lambda, W, omega);
  derivation.term("bend", value - Math.PI);
  const inputs = { omega, stiffness: 1, alpha: range.alpha, lambda, error: "{bend}", inverseMass: "{W}" };
  showStep(derivation, "step", range.step(value, lambda, W, omega), inputs);
}

// Its parameters.
const RANGE = 0;
const SIDE = 4;

const degrees = z.number().min(0).max(180).meta({ hint: "180 is straight" });

export const bendKeys = {
  angle: key(
    degrees.optional(),
    "The angle to keep, in degrees: 180 is straight. Defaults to that at the start.",
  ),
  limit: key(
    z
      .array(degrees.meta({ hint: "180 is straight, so 10° either way is [170, 180]" }))
      .length(2)
      .optional(),
    "In place of `angle`: it is free between `[lowest, highest]`, in degrees.",
    "limits",
  ),
  stiffness: softnessKeys.stiffness,
  compliance: key(
    z.number().min(0).optional(),
    "Radians of bend per unit of torque, in rad/(N m), whatever the passes and substeps. Use it in place of `stiffness`.",
  ),
};

const keys = z.object({
  particles: key(z.array(reference).length(3), "`[A, B, C]`: the angle is that at B."),
  ...bendKeys,
  clockwise: key(
    z.boolean().optional(),
    "In a flat scene: whether the angle runs from A to C the way that y turns to x. Defaults to the way in which it starts under 180°.",
  ),
});

/** Arms that start within this many radians of a line were meant to be in one. */
const STRAIGHT = 1e-6;

function compile(spec: z.output<typeof keys>, start: InitialState): number[] {
  const { stiffness, compliance } = compileSoftness(spec, start, 0);
  const found = angleAt(start.pose, start.ends, 0, 0);
  const starting = Math.PI - found < STRAIGHT ? Math.PI : found;
  const { angle, limit } = spec;
  if (limit && angle !== undefined) {
    const fix = { title: 'Remove "angle"', set: { angle: undefined } };
    start.report("error", ["limit"], '"angle" and "limit" set the same thing; write only one of them', fix);
  } else if (limit && limit[0] > limit[1]) {
    const fix = { title: "Swap the limits", set: { limit: limit.toReversed() } };
    start.report("error", ["limit"], `the lower limit comes first; write [${limit[1]}, ${limit[0]}]`, fix);
  } else if (!limit && angle === undefined && a.dot(a) * c.dot(c) === 0) {
    start.report(
      "error",
      start.isBuilt ? [] : ["particles"],
      'two of these particles start at one point, so there is no angle to keep; write an "angle"',
    );
  }
  const [low, high] = (limit ?? (angle === undefined ? null : [angle, angle]))?.map(toRadians) ?? [
    starting,
    starting,
  ];
  if (start.dimension === 3) return [stiffness, compliance, low, high, 0];
  // A range that reaches a line goes on as far past it.
  const side = low > 0 && high < Math.PI && (spec.clockwise ?? (starting < Math.PI && n.z < 0)) ? -1 : 1;
  return [
    stiffness,
    compliance,
    low === 0 ? 0 - high : low,
    high === Math.PI ? 2 * Math.PI - low : high,
    side,
  ];
}

/** From 0 to π. */
const inner = (theta: number): number => Math.abs(wrapAngle(theta));

function residualOf(system: System, theta: number): number {
  return isStraightInSpace(system)
    ? -residual
        .copy(n)
        .scale(theta - Math.PI)
        .add(torque, -range.alpha)
        .length()
    : range.errorOf(theta) - range.alpha * torque.dot(n);
}

export const angle: Kind<typeof keys> = {
  name: "angle",
  aliases: ["bend", "bending"],
  between: "particles",
  help: "Keeps the angle at the middle one of three particles, as in a cable that resists bending.",
  mark: "angle",
  keys,
  multipliers: 3,
  ends: ({ particles }) => listedEnds("particles", particles),
  compile,
  startingKeys(system, index) {
    const { low, high } = range.load(system, index, RANGE);
    const hasSide = system.dimension === 2 && low > 0 && high < Math.PI;
    return {
      ...(low === high && { angle: toDegrees(low) }),
      ...(hasSide && { clockwise: system.params[system.paramStart[index] + SIDE] < 0 }),
    };
  },
  traits: ({ params, paramStart }, index) => ({
    size: Infinity,
    stiffness: params[paramStart[index] + RANGE],
    compliance: params[paramStart[index] + RANGE + 1],
  }),
  measure(system, index, measurement) {
    const theta = load(system, index, system.pose);
    const lambda = isStraightInSpace(system) ? -torque.length() : torque.dot(n);
    range.measure(system, theta, lambda, stateOf(system, index), measurement);
    measurement.residual = residualOf(system, theta);
  },
  measureJoint(system, index) {
    const theta = load(system, index, system.pose);
    const isPast = range.low < range.high && range.errorOf(theta) !== 0;
    const limit = isPast ? { value: inner(theta), bound: inner(range.clamp(theta)), isAngle: true } : null;
    return { gap: 0, angle: Math.abs(residualOf(system, theta)), limit };
  },
  jacobian,
  project,
  /** n, θ, and the lowest and the highest θ that it allows. The arm to C is that to A turned by θ about n. */
  figure(system, index, figure) {
    const theta = load(system, index, system.pose);
    figure.push(...n.toVec3(), theta, range.low, range.high);
  },
};
