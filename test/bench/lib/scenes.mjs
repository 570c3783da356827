import { importSource } from "../../../scripts/lib/bundle.mjs";

export const product = await importSource("test/bench/lib/product.ts");

export const PASSES = 10;
export const DT = 1 / 60;
export const GRAVITY = -9.81;

const moving = (builder) => ({ solver: { passes: PASSES }, world: {}, builders: [builder] });

/** Pinned at one end, and let go from the horizontal. */
export const chain = (links) =>
  moving({ type: "chain", id: "chain", from: [0, 0], to: [links / 10, 0], links });

/** It has 2 side (side - 1) rods. */
export const cloth = (side, pin = "corners") =>
  moving({ type: "cloth", id: "cloth", columns: side, rows: side, spacing: 0.1, pin });

// Pinned along the top: hung by two corners, the cloth blows up in jolt-physics.
export const FREE_RUNS = {
  "1,000-link chain": chain(1000),
  "100 by 100 cloth": cloth(100, "top"),
  "316 by 316 cloth": cloth(316, "top"),
};

/** The same scene with other keys in its `solver`. */
export const solvedWith = (scene, keys) => ({ ...scene, solver: { ...scene.solver, ...keys } });

/** Hung by its top row, with ripples in z and masses from 0.5 to 1.5. */
export function unevenCloth(side) {
  const particles = Array.from({ length: side * side }, (_, i) => {
    const [column, row] = [i % side, Math.floor(i / side)];
    const position = [column / 10, -row / 10, Math.sin(column / 5) / 10 + row / 50];
    return { id: `P${i}`, position, mass: 0.5 + ((7 * i) % 11) / 10, pinned: row === 0 };
  });
  const constraints = particles.flatMap(({ id }, i) =>
    [(i + 1) % side > 0 && particles[i + 1], particles[i + side]]
      .filter(Boolean)
      .map((b) => ({ a: id, b: b.id })),
  );
  return { solver: { passes: PASSES }, world: {}, particles, constraints };
}

export const BOX = [2, 0.5, 0.5];

/** End to end on ball joints, pinned at the origin and let go from the horizontal. Each starts with a roll. */
export function boxChain(count) {
  const half = BOX[0] / 2;
  const bodies = Array.from({ length: count }, (_, i) => ({
    id: `B${i}`,
    position: [(2 * i + 1) * half, 0, 0],
    shape: { box: BOX },
    angularVelocity: [0.5, 0, 0],
  }));
  const constraints = bodies.map(({ id }, i) => ({
    type: "ball",
    ...(i === 0 ? { a: "pin" } : { a: `B${i - 1}`, anchorA: [half, 0, 0] }),
    b: id,
    anchorB: [-half, 0, 0],
  }));
  const particles = [{ id: "pin", position: [0, 0, 0], pinned: true }];
  return { solver: { passes: PASSES }, world: {}, particles, bodies, constraints };
}

/** A still, stretched zigzag with every particle and rod written out, one to a line. */
export function writtenOut(rods) {
  const particles = Array.from({ length: rods + 1 }, (_, i) => {
    const position = [(i % 50) + (i % 7) / 8, -Math.floor(i / 50) - (i % 3) / 4];
    return `    { "id": "P${i}", "position": [${position.join(", ")}]${i === 0 ? ', "pinned": true' : ""} }`;
  });
  const constraints = Array.from({ length: rods }, (_, i) => {
    const above = (i + 1) % 50 === 0 ? i - 49 : i;
    return `    { "type": "rod", "a": "P${above}", "b": "P${i + 1}", "length": 0.75 }`;
  });
  return `{\n  "particles": [\n${particles.join(",\n")}\n  ],\n  "constraints": [\n${constraints.join(",\n")}\n  ]\n}\n`;
}

export function modelOf(scene) {
  const { scene: read, diagnostics } = product.readScene(
    typeof scene === "string" ? scene : JSON.stringify(scene),
  );
  if (!read) throw new Error(`A benchmark's scene does not load: ${diagnostics[0].message}`);
  return read.model;
}

/** A model's particles and rods as plain lists, from which each peer builds the same scene. */
export function plainScene({ nodes, constraints }) {
  const { pose, inverseMass } = nodes;
  const { ends, params, paramStart } = constraints;
  return {
    particles: Array.from(inverseMass, (w, i) => ({
      x: pose[3 * i],
      y: pose[3 * i + 1],
      z: pose[3 * i + 2],
      w,
    })),
    rods: Array.from({ length: constraints.count }, (_, c) => ({
      a: ends[2 * c],
      b: ends[2 * c + 1],
      length: params[paramStart[c]],
    })),
  };
}
