import { ConstraintState } from "../constraints/system";
import type { Model } from "../model/model";
import { startOfFrame } from "../solver/cursor";
import { wrapProjections } from "../solver/mistakes/wrap";
import { standardRules, type Rules } from "../solver/rules";
import type { Solver } from "../solver/solver";
import type { RunOptions } from "../timeline/run";
import { endOf, keyOf, mostPasses, type Recording } from "./recording";

/**
 * What makes a run play a recording back: no projection does anything, and each pass ends on the recorded
 * positions. Errors are then measured as in any run. Null if the scene no longer has the recording's particles.
 */
export function replayOptions(model: Model, recording: Recording): RunOptions | null {
  const { passes } = recording;
  const last = passes[passes.length - 1];
  if (last.positions.length !== 3 * model.nodes.particleCount) return null;

  const byMoment = new Map(passes.map((recorded) => [keyOf(recorded), recorded.positions]));
  const standard = standardRules(model);
  const passCount = model.world ? mostPasses(recording) : standard.passes;
  const adopt = ({ at, system }: Solver, pass: number): void => {
    const positions = byMoment.get(keyOf({ frame: at.frame + 1, substep: at.substep + 1, pass }));
    if (positions) system.pose.set(positions);
  };
  const rules: Rules = {
    ...wrapProjections(standard, () => () => ConstraintState.active),
    passes: passCount,
    method: "gauss-seidel",
    predict(solver) {
      standard.predict(solver);
      if (solver.schedule.positional.length === 0) adopt(solver, passCount);
    },
    afterPass: (solver) => adopt(solver, solver.at.pass + 1),
  };
  const endsFrame = model.world && last.substep === model.solver.substeps && last.pass === passCount;
  return { rules, end: endsFrame ? startOfFrame(last.frame) : endOf(last) };
}
