import { describe, expect, it } from "vitest";
import { SeededRandom } from "../../../src/math/random";
import { SparseLdl } from "../../../src/math/sparse/ldl";

function grid(side) {
  const cliques = [];
  for (let i = 0; i < side * side; i++) {
    if ((i + 1) % side !== 0) cliques.push([i, i + 1]);
    if (i + side < side * side) cliques.push([i, i + side]);
  }
  return cliques;
}

describe("SparseLdl", () => {
  it.each([true, false])("solves random systems (symmetric: %s)", (symmetric) => {
    const random = new SeededRandom(7);
    for (let size = 1; size < 60; size += 3) {
      const pick = () => Math.floor(random.next() * size);
      const cliques = Array.from({ length: size >> 1 }, () => [...new Set([pick(), pick(), pick()])]);
      const matrix = SparseLdl.plan(size, cliques, symmetric);
      const x = Float64Array.from({ length: size }, () => random.next() - 0.5);
      const b = x.map((value) => 30 * value);
      x.forEach((_, i) => matrix.add(i, i, 30));
      for (const clique of cliques) {
        for (const i of clique) {
          for (const j of clique.filter((other) => other !== i)) {
            const value = random.next() - 0.5;
            matrix.add(i, j, value);
            b[i] += value * x[j];
            if (symmetric) b[j] += value * x[i];
          }
        }
      }
      expect(matrix.factor()).toBe(true);
      matrix.solve(b);
      x.forEach((value, i) => expect(b[i]).toBeCloseTo(value, 12));
    }
  });

  it("refuses a matrix that is not positive definite", () => {
    const matrix = SparseLdl.plan(2, [[0, 1]], true);
    matrix.add(0, 0, 1);
    matrix.add(1, 1, 1);
    matrix.add(0, 1, 2);
    expect(matrix.factor()).toBe(false);
  });

  it("leaves no fill in a star, and far less than a band in a grid", () => {
    const star = Array.from({ length: 999 }, (_, i) => [0, i + 1]);
    expect(SparseLdl.plan(1000, star, true).work).toBe(1000 + 999);
    expect(SparseLdl.plan(3600, grid(60), true).work).toBeLessThan((3600 * 60 * 60) / 2 / 3);
  });

  it("gives up on a plan that would take too much work", () => {
    expect(SparseLdl.plan(3600, grid(60), true, 1e5)).toBeNull();
  });
});
