/**
 * A pass, linearised. Write the error as y = (displacement / √w, λ √α), and each equation as a unit row b
 * along (∇C √w, √α). A projection with the factor s is then
 *
 *   y = y - s (b . y) b
 *
 * for rigid and compliant constraints alike. The rows of one constraint are made orthogonal, so that taking
 * them in turn is the same as solving them together.
 */
import { KINDS } from "../../constraints/registry";
import { constraintElement, Rows } from "../../constraints/rows";
import { ConstraintState, type System } from "../../constraints/system";
import { addScaled, dot, normalise } from "../../math/dense";
import { dot as dot3, rotated, type Vec3 } from "../../math/vec3";
import { measure } from "../../solver/measure";
import type { Solver } from "../../solver/solver";
import { traitsOf } from "../structure";

export interface UnitRow {
  readonly columns: Int32Array;
  readonly values: Float64Array;
  /** s. */
  readonly factor: number;
}

const AXES: readonly Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const DEPENDENT = 1e-7;

export class LinearPass {
  /** The length of y. */
  size: number;
  rowCount = 0;
  entryCount = 0;
  readonly jacobi: boolean;
  private readonly rowsOf: UnitRow[][] = [];

  /** `isLoaded` tells whether a one-sided constraint that stands at its limit takes part. */
  constructor(
    private readonly solver: Solver,
    isLoaded: (c: number) => boolean,
  ) {
    const { system, model } = solver;
    this.size = system.velocity.length;
    const { projection } = solver.rules.method;
    this.jacobi = projection?.corrections !== "immediate";
    const rows = new Rows();
    for (const c of solver.schedule.positional) {
      const factor =
        (projection?.scaleOf?.(solver, c) ?? solver.model.solver.omega) *
        (traitsOf(system, c).stiffness ?? 1);
      const skipped = factor === 0 || measure(solver, c).state === ConstraintState.pinned;
      rows.read(skipped ? [] : [constraintElement(system, c)]);
      const scaled: Map<number, number>[] = [];
      // A motor goes before the rest of its joint, and at its most force it corrects nothing.
      const motor: Map<number, number>[] = [];
      for (let r = 0; r < rows.count; r++) {
        const clearance = -rows.value[r] / model.size;
        // In a still solve a rope may have pulled once, and been left slack by its neighbours since.
        const tight =
          clearance < -1e-9 || ((clearance < 1e-7 || (system.moving && rows.count === 1)) && isLoaded(c));
        if (rows.oneSided[r] && !tight) continue;
        const row = weighted(system, rows, r);
        if (row.size === 0) continue;
        if (rows.isMotor(r)) {
          const force = KINDS[system.kind[c]].motor?.read(system, c).force ?? 0;
          if (Math.abs(force) < 0.999 * rows.maxForce[r]) motor.push(row);
          continue;
        }
        if (rows.compliance[r] > 0) row.set(this.size++, Math.sqrt(rows.compliance[r]) / system.h);
        scaled.push(row);
      }
      this.rowsOf[c] = [...orthonormal(motor, factor), ...orthonormal(scaled, factor)];
      this.rowCount += this.rowsOf[c].length;
      for (const row of this.rowsOf[c]) this.entryCount += row.columns.length;
    }
  }

  /** The rows in the order that these passes take them. */
  visits(firstPass: number, passes: number): UnitRow[] {
    const visits: UnitRow[] = [];
    for (let pass = firstPass; pass < firstPass + passes; pass++) {
      for (const c of this.solver.schedule.orderOf(pass)) for (const row of this.rowsOf[c]) visits.push(row);
    }
    return visits;
  }

  /** What the visits add to y. Summed apart from y, so that a change far smaller than y keeps its digits. */
  change(visits: readonly UnitRow[], y: Float64Array): Float64Array {
    const change = new Float64Array(y.length);
    for (const row of visits) {
      const error = along(row, y) + (this.jacobi ? 0 : along(row, change));
      spread(row, -row.factor * error, change);
    }
    return change;
  }
}

export function along({ columns, values }: UnitRow, y: Float64Array): number {
  let sum = 0;
  for (let k = 0; k < columns.length; k++) sum += values[k] * y[columns[k]];
  return sum;
}

export function spread({ columns, values }: UnitRow, factor: number, y: Float64Array): void {
  for (let k = 0; k < columns.length; k++) y[columns[k]] += factor * values[k];
}

/** ∇C √w by column. An angular part is turned into the body's own axes, where its inertia is diagonal. */
function weighted(system: System, rows: Rows, r: number): Map<number, number> {
  const { nodeCount, pose } = system;
  const row = new Map<number, number>();
  const add = (column: number, value: number): void => {
    if (value !== 0) row.set(column, (row.get(column) ?? 0) + value);
  };
  for (let k = rows.firstEntry[r]; k < rows.firstEntry[r + 1]; k++) {
    const freedom = rows.freedom[k];
    const owner = Math.floor(freedom / 3);
    if (owner < nodeCount) add(freedom, rows.slope[k] * Math.sqrt(system.inverseMass[owner]));
    else {
      const body = owner - nodeCount;
      AXES.forEach((axis, own) => {
        const share = dot3(rotated(axis, pose, 3 * nodeCount + 4 * body), AXES[freedom % 3]);
        add(3 * owner + own, rows.slope[k] * share * Math.sqrt(system.inverseInertia[3 * body + own]));
      });
    }
  }
  return row;
}

/** Gram-Schmidt. A row that the earlier ones imply is dropped. */
function orthonormal(rows: readonly Map<number, number>[], factor: number): UnitRow[] {
  const columns = Int32Array.from(new Set(rows.flatMap((row) => [...row.keys()])));
  const found: UnitRow[] = [];
  for (const row of rows) {
    const values = Float64Array.from(columns, (column) => row.get(column) ?? 0);
    normalise(values);
    for (const earlier of found) addScaled(values, earlier.values, -dot(values, earlier.values));
    if (normalise(values) > DEPENDENT) found.push({ columns, values, factor });
  }
  return found;
}
