import type { Sliced } from "../../base/slices";
import type { Ghost, PreviewFrame, RunPreview, RunSnapshot, Snapshot } from "../../protocol";
import type { Revision } from "../revision";
import type { Runs } from "../runs";
import type { Session } from "../session";
import { inspectNext } from "./inspection";
import { previewRun, snapshotRun } from "./run-snapshot";

// The runs must stay at rest until these are done.

export function* takeSnapshot(
  session: Session,
  { number, runs }: Revision,
  cause: Snapshot["cause"],
): Sliced<Snapshot> {
  const { main } = runs;
  const taken: RunSnapshot[] = [];
  for (const run of runs.shown) taken.push(yield* snapshotRun(run, run === main));
  return {
    revision: number,
    cause,
    stepSize: main.stepSize,
    runs: taken,
    atStart: main.solver.last === null,
    furthest: main.furthest,
    next: inspectNext(main.solver),
    selection: session.selector.describe(),
    ghosts: ghostsOf(session, runs),
    breakpoints: session.breakpoints.markedItems(),
    recordedDrags: main.inputs.length,
  };
}

/** `last` is the snapshot that the view will lay it over. */
export function* takePreview(
  session: Session,
  { number, runs }: Revision,
  last: Snapshot,
): Sliced<PreviewFrame> {
  const taken: RunPreview[] = [];
  for (const [place, run] of runs.shown.entries()) taken.push(yield* previewRun(run, last.runs[place].pose));
  return { revision: number, runs: taken, furthest: runs.main.furthest, ghosts: ghostsOf(session, runs) };
}

function ghostsOf({ document }: Session, { correct }: Runs): Ghost[] {
  const ghosts = document.ghost ? [document.ghost] : [];
  if (correct)
    ghosts.push({ role: "correct", label: "the right result", pose: correct.solver.system.pose.slice() });
  return ghosts;
}
