import type { Sliced } from "../base/slices";
import { startOfTick } from "../timeline/boundaries";
import { Search, type Finding } from "../timeline/search";
import type { Origin, Stop } from "./events";
import { Pace } from "./pace";
import type { Revision } from "./revision";
import type { Session } from "./session";
import { delay } from "./tasks";

export interface Play {
  readonly reverse: boolean;
  readonly origin: Origin;
  /** Stop for a breakpoint on the very first work, as a launch that does not stop on entry must. */
  inclusive: boolean;
}

/** What play tells its driver, around each batch of ticks. */
export interface PlayListener {
  leave(): void;
  settle(measured: boolean): Sliced;
}

const LOOK_AGAIN_MS = 1;

/** Plays a batch of ticks at a time, until something is found. */
export function* playUntilFinding(
  session: Session,
  revision: Revision,
  play: Play,
  listener: PlayListener,
): Generator<void | Promise<void>, Finding<Stop>, void> {
  const { breakpoints, controller } = session;
  const run = revision.runs.main;
  const size = controller.stepSize === "frame" ? "frame" : "pass";
  const pace = new Pace();
  let search: Search<Stop> | null = null;
  let searchedVersion = -1;
  const isOutdated = (): boolean => searchedVersion !== breakpoints.version;
  for (;;) {
    // Nobody is watching a run with no view, and a debugger's Continue to a breakpoint is in a hurry.
    const hurried = !session.hasView || (play.origin === "debugger" && breakpoints.canStop);
    const speed = hurried ? null : controller.speed;
    if (speed !== null && session.viewIsBehind) {
      yield delay(LOOK_AGAIN_MS);
      continue;
    }
    const { ticks, waitMs } = pace.next(run, speed);
    if (ticks === 0) {
      yield delay(waitMs);
      continue;
    }
    if (!search || isOutdated()) {
      const { inclusive } = play;
      const told = controller.lastStop?.filter;
      // On entry a line breakpoint is plain to see on the highlighted line. What a filter has found is not.
      const stopsAtStart = ({ filter }: Stop): boolean =>
        inclusive || (filter !== undefined && told === undefined);
      const options = { ...breakpoints.searchOptions("all"), pastFault: controller.atFault, stopsAtStart };
      search = new Search(run, { ...options, untilSettled: true, isOutdated });
      [searchedVersion, play.inclusive] = [breakpoints.version, false];
    }

    listener.leave();
    const shown = play.reverse || speed !== null || session.viewIsWaiting;
    // Going back, and a still solve's arrows, need what is measured in any case.
    const measured = shown && (play.reverse || !run.solver.system.moving || !session.previewWillDo);
    let finding: Finding<Stop> | null;
    if (play.reverse) {
      const tick = hurried ? 0 : Math.max(0, run.tick - ticks + (run.betweenTicks ? 0 : 1));
      finding = yield* search.backward(startOfTick(run.solver, tick), size);
    } else {
      const dragged = yield* controller.drags.record(revision);
      finding = yield* search.forward(
        startOfTick(run.solver, run.tick + (dragged ? 1 : ticks)),
        size,
        measured,
      );
    }
    if (finding) return finding;
    // Unseen, the other runs still keep up, or Pause would have to wait for them.
    yield* shown ? listener.settle(measured) : revision.runs.follow(false);
    pace.played(ticks);
    yield;
  }
}
