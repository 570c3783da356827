import type { Ghost, Snapshot } from "../../protocol";
import type { Revision } from "../revision";
import type { Session } from "../session";
import { inspectNext } from "./inspection";
import { snapshotRun } from "./run-snapshot";

/** The runs must be at rest. */
export function takeSnapshot(
  session: Session,
  { number, runs }: Revision,
  cause: Snapshot["cause"],
): Snapshot {
  const { main, compared, correct } = runs;
  const ghosts: Ghost[] = session.document.ghost ? [session.document.ghost] : [];
  if (correct)
    ghosts.push({ role: "correct", label: "the right result", pose: correct.solver.system.pose.slice() });
  return {
    revision: number,
    cause,
    stepSize: main.stepSize,
    runs: [snapshotRun(main, true), ...compared.map(({ run }) => snapshotRun(run, false))],
    furthest: main.furthest,
    next: inspectNext(main.solver),
    selection: session.selector.describe(),
    ghosts,
    breakpoints: session.breakpoints.markedItems(),
    recordedDrags: main.inputs.length,
  };
}
