/**
 * The eigenvalue of a linearised pass that lies nearest 1. Repeating the pass would take millions of rounds
 * to tell 0.9999975 from its neighbours; inverting takes a dozen.
 *
 * With the unit rows as B, and A = B Bᵀ, a pass is G = I - Bᵀ M⁻¹ B, where M is diag(1 / s), plus the lower
 * triangle of A under Gauss-Seidel. If G has the eigenvalue 1 - μ, then
 *
 *   R = Bᵀ (A + σ M)⁻¹ B   has   μ / (μ + σ),      and   R (I - R)   has   σ μ / (μ + σ)².
 *
 * For a tiny σ the last is largest at the least μ, yet zero at μ = 0. So free motions and redundant links,
 * which leave no residual, drop out. Two vectors are iterated, as over-relaxation gives complex pairs.
 */
import { addScaled, difference, dot, normalise } from "../../math/dense";
import { SparseLdl } from "../../math/sparse/ldl";
import { along, spread, type LinearPass, type UnitRow } from "./linear-pass";

export interface Mode {
  /** |1 - μ|. */
  readonly rate: number;
  readonly converged: boolean;
}

const FIRST_SHIFT = 1e-10;
const MOST_ROUNDS = 60;

/** Null if the matrix is too large, or the pass overshoots so far that it has no factors. */
export function slowestMode(
  pass: LinearPass,
  visits: readonly UnitRow[],
  starts: readonly Float64Array[],
  mostWork: number,
): Mode | null {
  const users = Array.from({ length: pass.size }, () => ({ visits: [] as number[], values: [] as number[] }));
  visits.forEach(({ columns, values }, visit) =>
    columns.forEach((column, k) => {
      if (values[k] === 0) return;
      users[column].visits.push(visit);
      users[column].values.push(values[k]);
    }),
  );
  const cliques = users.map((user) => user.visits);
  if (cliques.reduce((sum, { length }) => sum + 20 * length * length, 0) > mostWork) return null;
  const matrix = SparseLdl.plan(visits.length, cliques, false, mostWork);
  if (!matrix) return null;

  const factor = (shift: number): boolean => {
    matrix.clear();
    visits.forEach((row, visit) => matrix.add(visit, visit, shift / row.factor));
    for (const { visits: own, values } of users) {
      own.forEach((i, k) =>
        own.forEach((j, l) =>
          matrix.add(i, j, values[k] * values[l] * (i > j && !pass.jacobi ? 1 + shift : 1)),
        ),
      );
    }
    return matrix.factor();
  };
  const packed = new Float64Array(visits.length);
  const resolve = (y: Float64Array): Float64Array => {
    visits.forEach((row, visit) => (packed[visit] = along(row, y)));
    matrix.solve(packed);
    const result = new Float64Array(y.length);
    visits.forEach((row, visit) => spread(row, packed[visit], result));
    return result;
  };

  let basis = starts;
  const iterate = (tolerance: number): Mode & { distance: number } => {
    let last = { rate: NaN, distance: NaN };
    for (let round = 0; round < MOST_ROUNDS; round++) {
      basis = orthonormalPair(basis.map((y) => resolve(difference(y, resolve(y)))));
      const now = nearestEigenvalue(basis, (y) => pass.change(visits, y));
      const moved = Math.abs(now.distance - last.distance) + Math.abs(now.rate - last.rate);
      last = now;
      if (moved <= tolerance * now.distance + 1e-15) return { ...now, converged: true };
    }
    return { ...last, converged: false };
  };

  if (!factor(FIRST_SHIFT)) return null;
  const rough = iterate(1e-5);
  // Rounding costs μ about 1e-16 / σ of itself, so a larger σ wins the last digits.
  const shift = rough.distance / 1000;
  if (!rough.converged || !(shift > 10 * FIRST_SHIFT) || !factor(shift)) return rough;
  const fine = iterate(1e-10);
  return { rate: fine.rate, converged: true };
}

function orthonormalPair([first, second]: readonly Float64Array[]): Float64Array[] {
  normalise(first);
  if (!second) return [first];
  normalise(second);
  addScaled(second, first, -dot(first, second));
  if (!(normalise(second) > 1e-9)) return [first];
  addScaled(second, first, -dot(first, second));
  return [first, second];
}

/** Rayleigh-Ritz: of G - I as seen within the basis, the eigenvalue -μ nearest 0. */
function nearestEigenvalue(
  basis: readonly Float64Array[],
  change: (y: Float64Array) => Float64Array,
): { rate: number; distance: number } {
  const seen = basis.map(change).map((image) => basis.map((y) => dot(y, image)));
  const [a, b = 0] = seen[0];
  const [c, d] = seen[1] ?? [0, a];
  const mean = (a + d) / 2;
  const product = a * d - b * c;
  const spreadSquared = ((a - d) / 2) ** 2 + b * c;
  if (spreadSquared < 0) return { rate: Math.sqrt(1 + 2 * mean + product), distance: Math.sqrt(product) };
  const nearest = product / (mean - Math.sqrt(spreadSquared)) || 0;
  return { rate: Math.abs(1 + nearest) < 1e-12 ? 0 : Math.abs(1 + nearest), distance: Math.abs(nearest) };
}
