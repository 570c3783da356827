// A link that a load or a blow breaks does what its `breakForce` asks. These experiments find the breaks that do not.
import { ConstraintState } from "../../constraints/system";
import { TEST_FRAMES } from "../../expect/judge";
import { startOfFrame } from "../../solver/cursor";
import { Solver } from "../../solver/solver";
import { Hanging } from "../hanging";
import { frameWork, Meter, type WorkLimits } from "../work";
import type { RealRun } from "./real-run";
import { canSettle, settle } from "./settle";

export type Snap =
  /** With so many passes, nothing breaks. */
  | { readonly passes: number }
  /** At rest and unbroken, what hangs would pull on this link with more than its `breakForce`. */
  | { readonly constraint: number; readonly force: number };

const MORE_PASSES = [4, 16, 64];

export function findSnap({ solver: { model }, frames, broken }: RealRun, limits: WorkLimits): Snap | null {
  if (broken.length === 0) return null;
  for (const passes of MORE_PASSES.map((factor) => factor * model.solver.passes)) {
    const solver = new Solver({ ...model, solver: { ...model.solver, passes } });
    if (frames * frameWork(solver.model) > limits.run) break;
    const holds = (): boolean => !solver.life.includes(ConstraintState.broken);
    while (holds() && solver.at.frame < Math.max(frames, TEST_FRAMES))
      solver.advance(startOfFrame(solver.at.frame + 1));
    if (holds()) return { passes };
  }
  const start = new Solver(model);
  const hanging = new Hanging(start);
  const held = Uint8Array.from(hanging.group, (_, node) => Number(hanging.has(node)));
  const rest = hanging.sags && canSettle(model, limits) && settle(start, held, limits, new Meter());
  if (!rest || rest.ending === "unfinished") return null;
  const { breakForce } = model.constraints;
  const load = (c: number): number => Math.abs(rest.forces[c]) / breakForce[c];
  const constraint = [...start.schedule.breakable].reduce(
    (worst, c) => (load(c) > load(worst) ? c : worst),
    broken[0].constraint,
  );
  return load(constraint) > 1 ? { constraint, force: Math.abs(rest.forces[constraint]) } : null;
}
