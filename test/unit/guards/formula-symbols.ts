// What a formula's bare symbols mean, worked out from the scene's text and the library's readings alone.
import { cross, dot, inverse, minus, plus, quaternionOf, size, times, turn, unit } from "./formula-reader";

const ZERO = [0, 0, 0];
const UNTURNED = [0, 0, 0, 1];
const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const inSpace = ([x, y, z = 0]) => [x, y, z];
const sumOf = (values) => values.reduce(plus);

/** The means of x², y² and z², summed over thin discs. */
function capsuleMoments(radius, length, discs = 20_000) {
  let [volume, across, along] = [0, 0, 0];
  for (let disc = 0; disc < discs; disc++) {
    const y = ((disc + 0.5) / discs) * (length / 2 + radius);
    const squared = radius ** 2 - Math.max(0, y - length / 2) ** 2;
    [volume, across, along] = [volume + squared, across + squared ** 2 / 4, along + squared * y * y];
  }
  return [across / volume, along / volume, across / volume];
}

/** Each particle and body by id, in the solver's order. */
export function nodesOf(scene, { particles, bodies }) {
  const written = [...(scene.particles ?? []), ...(scene.bodies ?? [])];
  return [...particles, ...bodies].map((measurement, place) => {
    const { pinned, motion, mass = 1, shape, orientation = UNTURNED } = written[place];
    const [x, y, z] = shape?.capsule
      ? capsuleMoments(...shape.capsule)
      : (shape?.box?.map((edge) => (edge * edge) / 12) ?? Array(3).fill(shape?.sphere ** 2 / 5));
    return {
      id: measurement.id,
      mass,
      w: pinned || motion ? 0 : 1 / mass,
      inverseInertia: shape ? [y + z, x + z, x + y].map((perMass) => 1 / (mass * perMass)) : ZERO,
      p: inSpace(measurement.position),
      v: inSpace(measurement.velocity),
      q: measurement.orientation ?? UNTURNED,
      spin: measurement.angularVelocity ?? ZERO,
      firstQ: unit(orientation),
    };
  });
}

const inverseInertiaOf = (node) => (vector) =>
  turn(
    node.q,
    turn(inverse(node.q), vector).map((part, axis) => part * node.inverseInertia[axis]),
  );

/** A joint corrects its turn first, and its gap's formulas speak of the ends as that leaves them. */
export function twisted(node, twist) {
  return { ...node, q: unit(turn([...times(1 / 2, inverseInertiaOf(node)(twist)), 1], node.q)) };
}

/** A motor comes first of all. A slider's pushes at B's anchor. */
export function driven([A, B], keys, drive) {
  const along = times(drive, turn(A.q, unit(keys.axis)));
  if (keys.type === "hinge") return [twisted(A, along), twisted(B, times(-1, along))];
  const at = plus(B.p, turn(B.q, keys.anchorB));
  const pushed = (node, push) => ({
    ...twisted(node, cross(minus(at, node.p), push)),
    p: plus(node.p, times(node.w, push)),
  });
  return [pushed(A, along), pushed(B, times(-1, along))];
}

/** The inverse of `matrix` + α. About or along a joint's `free` axis it is inverted apart from the rest. */
function solver(matrix, alpha, free) {
  const along = (vector) => (free ? times(dot(vector, free), free) : ZERO);
  const across = (vector) => minus(vector, along(vector));
  const [a, b, c] = AXES.map((axis) =>
    sumOf([along(matrix(along(axis))), across(matrix(across(axis))), times(alpha, axis)]),
  );
  return (vector) =>
    [cross(b, c), cross(c, a), cross(a, b)].map((row) => dot(row, vector) / dot(a, cross(b, c)));
}

/** For work on two ends, or on one and the ground. `terms` holds all the values that it shows. */
export function pairSymbols([A, B = A, C], terms, keys) {
  const armOf = (side) => terms[`arm${side}`] ?? terms[`r${side}`] ?? ZERO;
  const velocityOf = (node, side) => plus(node.v, cross(node.spin, armOf(side)));
  const [turnA, turnB] = [inverseInertiaOf(A), inverseInertiaOf(B)];
  const shift = (push, side, turnOf) =>
    plus(
      times(terms[`1/m${side}`] ?? terms[`w${side}`], push),
      cross(turnOf(cross(armOf(side), push)), armOf(side)),
    );
  const K = (push) =>
    terms.Kx
      ? plus(
          [terms.Kx, terms.Ky, terms.Kz].map((row) => dot(row, push)),
          times(dot(push, terms.free), terms.free),
        )
      : plus(shift(push, "A", turnA), shift(push, "B", turnB));
  const J = (twist) => plus(turnA(twist), turnB(twist));
  const [rail, pin] = [
    keys?.type === "slider" && (terms.u ?? terms.free),
    keys?.type === "hinge" && terms.axisA,
  ];
  return {
    pA: A.p,
    pB: B.p,
    pC: C?.p,
    π: Math.PI,
    xA: A.p,
    qA: A.q,
    qB: B.q,
    vA: velocityOf(A, "A"),
    vB: velocityOf(B, "B"),
    // A sphere's contact lies along its normal.
    rA: terms.rA ?? times(-terms.radius, terms.n ?? ZERO),
    rB: terms.rB,
    armA: terms.armA,
    rest: turn(inverse(A.firstQ), B.firstQ),
    "H⁻¹": (vector) =>
      solver((move) => [terms.Hx, terms.Hy, terms.Hz].map((row) => dot(row, move)), 0, null)(vector),
    "IA⁻¹": turnA,
    "IB⁻¹": turnB,
    "K⁻¹": (vector) => solver(K, 0, rail)(vector),
    "J⁻¹": (vector) => solver(J, 0, pin)(vector),
    "(K + {α})⁻¹": (vector) => solver(K, terms.α, rail)(vector),
    "(J + {α})⁻¹": (vector) => solver(J, terms.α, pin)(vector),
  };
}

function squaredGradients(members, sizeOf) {
  const points = members.map(({ p }) => p);
  // The size is linear in each coordinate, so a difference is its derivative.
  const slope = (place, axis) => sizeOf(points.with(place, plus(points[place], axis))) - sizeOf(points);
  return sumOf(members.map(({ w }, place) => w * size(AXES.map((axis) => slope(place, axis))) ** 2));
}

/** The turn at which the members' pulls have no torque about their centre, found by following that torque. */
function bestTurn(members, rest, centreOf) {
  const [centre, restCentre] = [centreOf(members.map(({ p }) => p)), centreOf(rest)];
  let rotation = ZERO;
  for (let round = 0; round < 400; round++) {
    const arms = rest.map((point) => turn(quaternionOf(rotation), minus(point, restCentre)));
    const total = (product) =>
      sumOf(members.map(({ mass, p }, place) => times(mass, product(arms[place], minus(p, centre)))));
    const torque = times(1 / total((arm, offset) => size(arm) * size(offset)), total(cross));
    rotation = plus(rotation, torque);
    if (size(torque) < 1e-12) break;
  }
  return rotation;
}

/** The formulas that speak of all of a soft body's members, each as a whole. */
export function groupFormulas(nodes, keys, dimension) {
  const ids = keys.particles ?? [...new Set(keys.triangles.flat())];
  const members = ids.map((id) => nodes.find((node) => node.id === id));
  const centreOf = (points) =>
    times(
      1 / sumOf(members.map(({ mass }) => mass)),
      sumOf(points.map((point, place) => times(members[place].mass, point))),
    );
  const area = (points) =>
    sumOf(points.map((p, place) => cross(p, points[(place + 1) % points.length])[2])) / 2;
  const volume = (points) =>
    sumOf(
      keys.triangles
        .map((corners) => corners.map((id) => points[ids.indexOf(id)]))
        .map(([a, b, c]) => dot(a, cross(b, c)) / 6),
    );
  return {
    "Σ m p / Σ m": () => centreOf(members.map(({ p }) => p)),
    "Σ w |∇area|²": () => squaredGradients(members, area),
    "Σ w |∇volume|²": () => squaredGradients(members, volume),
    "best-fitting turn": () => {
      const rotation = bestTurn(members, keys.rest.map(inSpace), centreOf);
      return dimension === 2 ? rotation[2] : rotation;
    },
  };
}
