import type { Energy } from "../../solver/measure";

/** The least and the most that a run has had of its energy, its kinetic energy, and then each coordinate of a node. */
export class Extremes {
  readonly low: Float64Array;
  readonly high: Float64Array;

  constructor(nodeCount: number) {
    [this.low, this.high] = [Infinity, -Infinity].map((bound) =>
      new Float64Array(2 + 3 * nodeCount).fill(bound),
    );
  }

  take({ kinetic, potential }: Energy, pose: Float64Array): void {
    const { low, high } = this;
    for (let place = 0; place < low.length; place++) {
      const value = place >= 2 ? pose[place - 2] : place === 0 ? kinetic + potential : kinetic;
      if (value < low[place]) low[place] = value;
      if (value > high[place]) high[place] = value;
    }
  }
}
