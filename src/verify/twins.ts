import { SeededRandom } from "../math/random";
import type { Solver } from "../solver/solver";
import { endOf, type PassNumber } from "../solver/tape";
import { startOfForces, substepsBefore } from "./recording";

/**
 * Puts the particles where a recording has them, `substeps` after it last showed them. The difference built up over all
 * of those: taken for the last one's motion alone, it would grow that many times from line to line.
 */
export function adopt(
  { system: { pose }, previous }: Solver,
  positions: Float64Array,
  substeps: number,
): void {
  for (let i = 0; substeps > 1 && i < positions.length; i++)
    previous[i] += (positions[i] - pose[i]) * (1 - 1 / substeps);
  pose.set(positions);
}

/** Rounding can push everything one way, everything across that, or (0) each coordinate its own way. */
const LEANINGS = [
  [1, 1, 1],
  [1, -1, -1],
  [0, 0, 0],
];

/**
 * Copies of a solver that are pushed a little in every substep, as the worst rounding would push them. How far they
 * stray tells what rounding can do in this very scene, where it may die away or grow into chaos.
 */
export class Twins {
  private readonly random = new SeededRandom(1);
  private readonly twins: readonly { readonly solver: Solver; readonly signs: Float64Array }[];
  private pushed = 0;

  constructor(open: () => Solver) {
    this.twins = LEANINGS.map((leaning) => {
      const solver = open();
      const { nodeCount, dimension } = solver.system;
      const signs = Float64Array.from({ length: 3 * nodeCount }, (_, i) =>
        i % 3 < dimension ? leaning[i % 3] || this.sign() : 0,
      );
      return { solver, signs };
    });
  }

  /** `push` is a distance for each substep. */
  advance(to: PassNumber, push: number): void {
    const { model } = this.twins[0].solver;
    const { substeps } = model.solver;
    for (; this.pushed <= substepsBefore(model, to); this.pushed++) {
      const next = {
        frame: Math.floor(this.pushed / substeps) + 1,
        substep: (this.pushed % substeps) + 1,
        pass: 1,
      };
      for (const { solver, signs } of this.twins) {
        const { velocity, inverseMass, h } = solver.system;
        solver.advance(startOfForces(next));
        signs.forEach((sign, i) => inverseMass[Math.floor(i / 3)] > 0 && (velocity[i] += (sign * push) / h));
      }
    }
    for (const { solver } of this.twins) solver.advance(endOf(to));
  }

  /** For each particle, the furthest that a twin has it from this solver. One that is free gets the median and `least`. */
  spreadAround({ system: { pose, particleCount, inverseMass } }: Solver, least: number): Float64Array {
    const spread = new Float64Array(particleCount);
    for (const { solver } of this.twins) {
      for (let i = 0; i < 3 * particleCount; i++) {
        const node = Math.floor(i / 3);
        spread[node] = Math.max(spread[node], Math.abs(solver.system.pose[i] - pose[i]) || 0);
      }
    }
    const median = spread.toSorted()[particleCount >> 1];
    return spread.map((own, node) => (inverseMass[node] > 0 ? Math.max(own, median, least) : own));
  }

  /** Each takes the recorded positions, give or take their rounding. */
  adopt(positions: Float64Array, substeps: number, rounding: number): void {
    for (const { solver, signs } of this.twins)
      adopt(
        solver,
        positions.map((value, i) => value + signs[i] * this.sign() * rounding),
        substeps,
      );
  }

  private sign(): number {
    return this.random.next() < 0.5 ? -1 : 1;
  }
}
