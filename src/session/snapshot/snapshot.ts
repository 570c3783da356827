import type { Sliced } from "../../base/slices";
import type { Ghost, PreviewFrame, RunPreview, RunSnapshot, SceneInfo, Snapshot } from "../../protocol";
import type { Breakpoints } from "../breakpoints/breakpoints";
import type { Controller } from "../controller";
import type { SceneDocument } from "../document";
import type { Forecaster } from "../forecaster";
import { isAtFrameEnd } from "../frame-number";
import type { SessionHost } from "../host";
import type { Revision } from "../revision";
import type { Runs } from "../runs";
import type { Selector } from "../selector";
import { previewRun, snapshotRun } from "./run-snapshot";
import { describeScene } from "./scene-info";

/** Copies out what a view draws. The runs must stay at rest until each copy is done. */
export class Snapshots {
  constructor(
    private readonly document: SceneDocument,
    private readonly controller: Pick<Controller, "beforeEdit" | "lastStop">,
    private readonly selector: Pick<Selector, "describe" | "inspected">,
    private readonly forecaster: Pick<Forecaster, "current">,
    private readonly breakpoints: Pick<Breakpoints, "markedItems">,
    private readonly host: Pick<SessionHost, "applyEdit" | "revealSite">,
  ) {}

  scene(revision: Revision): Sliced<SceneInfo> {
    return describeScene(revision, this.document.fileName, this.host);
  }

  *take({ number, runs }: Revision, cause: Snapshot["cause"]): Sliced<Snapshot> {
    const { main } = runs;
    const taken: RunSnapshot[] = [];
    for (const run of runs.shown) taken.push(yield* snapshotRun(run));
    taken[0] = { ...taken[0], atFrameEnd: isAtFrameEnd(main.source, this.controller.lastStop) };
    return {
      revision: number,
      cause,
      stepSize: main.stepSize,
      runs: taken,
      atStart: main.source.last === null,
      furthest: main.furthest,
      forecast: this.forecaster.current,
      inspected: this.selector.inspected,
      selection: this.selector.describe(),
      ghosts: this.ghosts(runs),
      breakpoints: this.breakpoints.markedItems(),
      recordedDrags: main.inputs.length,
    };
  }

  /** `last` is the snapshot that the view will lay it over. */
  *preview({ number, runs }: Revision, last: Snapshot): Sliced<PreviewFrame> {
    const taken: RunPreview[] = [];
    for (const [place, run] of runs.shown.entries())
      taken.push(yield* previewRun(run, last.runs[place].pose));
    return { revision: number, runs: taken, furthest: runs.main.furthest, ghosts: this.ghosts(runs) };
  }

  private ghosts({ correct }: Runs): Ghost[] {
    const { ghost } = this.controller.beforeEdit ?? {};
    const ghosts = ghost ? [ghost] : [];
    if (correct)
      ghosts.push({ role: "correct", label: "the right result", pose: correct.source.system.pose.slice() });
    return ghosts;
  }
}
