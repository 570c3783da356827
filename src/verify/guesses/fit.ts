// How closely a guess gives a recording near a difference, with its numbers chosen as well as they can be.
import { difference, dot, largest, scale } from "../../math/dense";
import type { Difference } from "../difference";
import { follow, type Evidence } from "../follow";
import { solverFor, type Change, type Dial, type Guess } from "./guess";

export type Part = Change | Dial;

export interface Fit {
  readonly parts: readonly Part[];
  readonly guess: Guess;
  /** The values of the dials among the parts. */
  readonly values: readonly number[];
  /** The largest miss and the sum of their squares, in units of what one step may round. */
  readonly worst: number;
  readonly cost: number;
  /** Each particle's share of the cost. */
  readonly costs: Float64Array;
}

/** How many recorded passes on each side of the difference are looked at, and fewer in a large scene. */
const REACH = { stepwise: 60, free: 240, least: 2, coordinates: 30_000 };
/** What a NaN counts as. */
const FAR = 1e7;
const MOST_ROUNDS = 12;

export function isDial(part: Part): part is Dial {
  return "at" in part;
}

export class Fitter {
  /** Particles and constraints, times the passes that have been run. */
  work = 0;
  private readonly reach: number;

  constructor(
    private readonly evidence: Evidence,
    private readonly near: Difference,
  ) {
    const lines = REACH.coordinates / evidence.recording.passes[0].positions.length;
    this.reach = Math.max(REACH.least, Math.min(REACH[near.way], Math.floor(lines)));
  }

  /** `known` are the values to start from, for the first dials. */
  fit(parts: readonly Part[], known: readonly number[] = []): Fit {
    let values = parts.filter(isDial).map(({ usual }, place) => known[place] ?? usual);
    let best = this.measure(parts, values);
    // A term that is missing, or has the wrong sign, may be too far off for the steps below to find.
    for (const factor of values.length > known.length ? [0, -1] : []) {
      const tried = this.measure(parts, values.with(-1, factor * values[values.length - 1]));
      if (tried.cost < best.cost / 100) best = tried;
    }
    values = [...best.values];
    for (let round = 0; round < MOST_ROUNDS && values.length > 0; round++) {
      values = this.improve(parts, values, best.misses);
      const next = this.measure(parts, values);
      const gain = best.cost / next.cost;
      if (gain > 1) best = next;
      if (!(gain > 1.05)) break;
    }
    return best;
  }

  /** The same with the roundest numbers that do as well: people write 10 and 1/50. */
  rounded(fit: Fit): Fit {
    return fit.values.reduce((best, value, place) => {
      const digits = [1, 2, 3, 4, 5, 6, 8].map((count) => Number(value.toPrecision(count)));
      const { usual } = fit.parts.filter(isDial)[place];
      const multiple = usual * Math.round(value / usual) || 0;
      const fraction = Math.abs(value) < 0.5 ? [1 / Math.round(1 / value) || 0] : [];
      for (const round of [multiple, ...digits.slice(0, 2), ...fraction, ...digits.slice(2)]) {
        const tried = this.measure(fit.parts, best.values.with(place, round));
        if (tried.worst <= 1.5 * fit.worst + 1e-6) return tried;
      }
      return best;
    }, fit);
  }

  /** One step of Gauss-Newton. Its few normal equations are solved by Gauss-Seidel. */
  private improve(parts: readonly Part[], values: readonly number[], misses: Float64Array): number[] {
    const slopes = values.map((value, place) => {
      const nudge = 1e-4 * (Math.abs(value) || 1);
      const slope = difference(this.measure(parts, values.with(place, value + nudge)).misses, misses);
      scale(slope, 1 / nudge);
      return slope;
    });
    const normal = slopes.map((a) => Float64Array.from(slopes, (b) => dot(a, b)));
    const pull = slopes.map((slope) => -dot(slope, misses));
    const step = new Float64Array(values.length);
    for (let sweep = 0; sweep < 500; sweep++)
      normal.forEach((row, i) => (step[i] += (pull[i] - dot(row, step)) / row[i] || 0));
    return values.map((value, place) => value + step[place]);
  }

  private measure(
    parts: readonly Part[],
    values: readonly number[],
  ): Fit & { readonly misses: Float64Array } {
    const { evidence, near, reach } = this;
    let next = 0;
    const guess = parts.map((part) => (isDial(part) ? part.at(values[next++]) : part));
    const solver = solverFor(evidence.model, guess);
    const found: number[] = [];
    const costs = new Float64Array(solver.system.particleCount);
    let idleWorst = 0;
    const clamp = (miss: number): number => Math.max(-FAR, Math.min(FAR, miss || 0));
    for (const { place, idle, off, forces, rounding } of follow(evidence, guess, near.way, solver)) {
      if (place > near.place + reach) break;
      if (place < near.place - reach) continue;
      // Guesses differ in their idle passes, and each must give as many misses as the others.
      if (idle) idleWorst = Math.max(idleWorst, clamp(largest(off) / rounding.ofStep));
      for (let i = 0; !idle && i < off.length; i++) {
        const miss = clamp(off[i] / rounding.ofStep);
        found.push(miss);
        costs[Math.floor(i / 3)] += miss * miss;
      }
      for (const force of forces) found.push(...force.off.map(clamp));
    }
    const { frame, substep, pass } = solver.at;
    const passes = (frame * solver.model.solver.substeps + substep) * solver.passes + pass + 1;
    this.work += passes * (solver.system.count + solver.system.nodeCount + 50);
    const misses = Float64Array.from([...found, idleWorst]);
    return { parts, guess, values, misses, costs, worst: largest(misses), cost: dot(misses, misses) };
  }
}
