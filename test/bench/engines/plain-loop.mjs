import { DT, GRAVITY, PASSES } from "../lib/scenes.mjs";

function pass(p, w, ends, lengths) {
  let c = 0;
  for (; c < lengths.length; c++) {
    const a = ends[2 * c];
    const b = ends[2 * c + 1];
    const wA = w[a];
    const wB = w[b];
    const dx = p[3 * b] - p[3 * a];
    const dy = p[3 * b + 1] - p[3 * a + 1];
    const dz = p[3 * b + 2] - p[3 * a + 2];
    const dist = Math.sqrt(dx * dx + dy * dy + dz * dz);
    if (wA + wB === 0 || dist === 0) continue;
    const k = (dist - lengths[c]) / (wA + wB) / dist;
    p[3 * a] += dx * k * wA;
    p[3 * a + 1] += dy * k * wA;
    p[3 * a + 2] += dz * k * wA;
    p[3 * b] -= dx * k * wB;
    p[3 * b + 1] -= dy * k * wB;
    p[3 * b + 2] -= dz * k * wB;
  }
  return c;
}

function predict(p, v, w) {
  for (let node = 0; node < w.length; node++) if (w[node] > 0) v[3 * node + 1] += DT * GRAVITY;
  for (let i = 0; i < p.length; i++) p[i] += DT * v[i];
}

function deriveVelocities(p, v, previous) {
  for (let i = 0; i < p.length; i++) v[i] = (p[i] - previous[i]) / DT;
}

/** What one would write for rigid rods alone: the same formula, with no multipliers, kinds or cursor. */
export const plainLoop = {
  name: "plain loop over typed arrays",
  build({ particles, rods }) {
    const p = Float64Array.from(particles.flatMap(({ x, y }) => [x, y, 0]));
    const w = Float64Array.from(particles, (particle) => particle.w);
    const ends = Int32Array.from(rods.flatMap(({ a, b }) => [a, b]));
    const lengths = Float64Array.from(rods, ({ length }) => length);
    const [v, previous] = [new Float64Array(p.length), new Float64Array(p.length)];
    function frame() {
      let projections = 0;
      previous.set(p);
      predict(p, v, w);
      for (let i = 0; i < PASSES; i++) projections += pass(p, w, ends, lengths);
      deriveVelocities(p, v, previous);
      return projections;
    }
    return { frame, countProjections: frame, position: (node) => p.subarray(3 * node, 3 * node + 2) };
  },
};
