import { inStretches, type Sliced } from "../base/slices";
import { Rows } from "../constraints/rows";
import type { Residual } from "./measure";
import type { RunState } from "./run-source";

/** Whether some of a run's passes work on the velocities. */
export function solvesVelocities({ stages }: Pick<RunState, "stages">): boolean {
  return stages.some(
    ({ passes, sweeps }) =>
      passes && sweeps.some((sweep) => sweep.over !== "system" && sweep.changes === "velocity"),
  );
}

const rows = new Rows();

/**
 * The max and rms of J v, the speed at which an error changes, over the active rows of the constraints that the
 * residual counts. A compliant row is meant to stretch, and is left out, as is a motor's. A one-sided row may close its gap within a
 * substep, and is active while it would close more, or while it holds a load.
 */
export function* measureVelocityError(state: RunState): Sliced<Residual> {
  const { system, schedule } = state;
  let [max, squares, count] = [0, 0, 0];
  yield* inStretches(schedule.positional.length, (first, end) => {
    for (let place = first; place < end; place++) {
      rows.readOne(system, schedule.positional[place]);
      for (let r = 0; r < rows.count; r++) {
        const speed =
          rows.along(r, system.velocity) + (rows.oneSided[r] ? Math.min(rows.value[r], 0) / system.h : 0);
        if (
          rows.compliance[r] > 0 ||
          rows.isMotor(r) ||
          (rows.oneSided[r] && speed <= 0 && !isLoaded(state, schedule.positional[place], r))
        )
          continue;
        max = Math.max(max, Math.abs(speed));
        squares += speed * speed;
        count++;
      }
    }
  });
  return { max, rms: count === 0 ? 0 : Math.sqrt(squares / count) };
}

/** By the row's own λ, if its method keeps one, and else by that of a constraint with no other row. */
function isLoaded(state: RunState, c: number, r: number): boolean {
  const { multipliers, multiplierStart } = state.system;
  const kept = state.keptFor?.(c) ?? [];
  if (kept.length > 0) return kept[(r * kept.length) / rows.count] > 0;
  return rows.count === 1 && multipliers[multiplierStart[c]] > 0;
}
