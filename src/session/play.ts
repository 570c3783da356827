import type { Sliced } from "../base/slices";
import { frameLength } from "../model/clock";
import { startOfTick, type StepSize } from "../timeline/boundaries";
import type { Run } from "../timeline/run";
import { Search, type Finding } from "../timeline/search";
import type { Breakpoints } from "./breakpoints/breakpoints";
import type { Drags } from "./drags";
import { describeEndings, lastEnding, racesToEnd } from "./endings";
import type { Origin, Stop } from "./events";
import { delay, type Work } from "./pump";
import type { Revision } from "./revision";

export interface Play {
  readonly reverse: boolean;
  readonly origin: Origin;
  /** Stop for a breakpoint on the very first work, as a launch that does not stop on entry must. */
  stopsAtStart: boolean;
}

/** The views, as far as play must keep pace with them. */
export interface Audience {
  readonly present: boolean;
  /** Whether some view could take a moment now. */
  readonly waiting: boolean;
  /** Whether some view is still busy with the last. */
  readonly behind: boolean;
  /** Whether a preview would do for every view. */
  readonly previewWillDo: boolean;
}

interface PlayContext {
  readonly breakpoints: Breakpoints;
  readonly audience: Audience;
  readonly drags: Drags;
  readonly stepSize: StepSize;
  speed(): number | null;
  /** Before each batch of ticks. Returns the stop that is left behind, if there is one. */
  leave(): Stop | null;
  /** After each batch that is to be shown. */
  arrive(measured: boolean): Sliced;
}

const LOOK_AGAIN_MS = 1;
/** Compared runs follow after each batch, so play finds their end late: by at most this share of the passes. */
const OVERSHOOT = 0.05;

/** Plays a batch of ticks at a time, until something is found or every compared run has ended. */
export function* playUntilFinding(revision: Revision, play: Play, context: PlayContext): Work<Finding<Stop>> {
  const { breakpoints, audience, drags } = context;
  const run = revision.runs.main;
  const size = context.stepSize === "frame" ? "frame" : "pass";
  const races = !play.reverse && racesToEnd(revision.runs);
  const firstTick = run.tick + 1;
  const pace = new Pace();
  let search: Search<Stop> | null = null;
  let searchedVersion = -1;
  const isOutdated = (): boolean => searchedVersion !== breakpoints.version;
  for (;;) {
    // Nobody is watching a run with no view, and a debugger's Continue to a breakpoint is in a hurry.
    const hurried = !audience.present || (play.origin === "debugger" && breakpoints.canStop);
    const speed = hurried ? null : context.speed();
    if (speed !== null && audience.behind) {
      yield delay(LOOK_AGAIN_MS);
      continue;
    }
    const { ticks, waitMs } = pace.next(run, speed);
    if (ticks === 0) {
      yield delay(waitMs);
      continue;
    }
    const from = context.leave();
    if (!search || isOutdated()) {
      const always = play.stopsAtStart;
      // On entry a line breakpoint is plain to see on the highlighted line. What a filter has found is not.
      const stopsAtStart = ({ filter }: Stop): boolean =>
        always || (filter !== undefined && from?.filter === undefined);
      const options = { ...breakpoints.searchOptions("all", from), stopsAtStart };
      search = new Search(run, {
        ...options,
        untilSettled: !races,
        isOutdated,
        isUnseen: () => !audience.present,
      });
      [searchedVersion, play.stopsAtStart] = [breakpoints.version, false];
    }

    const shown = play.reverse || speed !== null || audience.waiting;
    // Going back, and a still solve's arrows, need what is measured in any case.
    const measured = shown && (play.reverse || !run.source.system.moving || !audience.previewWillDo);
    let finding: Finding<Stop> | null;
    if (play.reverse) {
      const tick = hurried ? 0 : Math.max(0, run.tick - ticks + (run.betweenTicks ? 0 : 1));
      finding = yield* search.backward(startOfTick(run.source, tick), size);
    } else {
      const dragged = yield* drags.record(revision);
      const most = dragged ? 1 : races ? Math.ceil(OVERSHOOT * (run.tick + 1)) : Infinity;
      finding = yield* search.forward(
        startOfTick(run.source, run.tick + Math.min(ticks, most)),
        size,
        measured,
      );
    }
    if (finding) return finding;
    if (races) {
      yield* revision.runs.follow();
      const last = lastEnding(revision.runs, firstTick);
      if (last <= run.tick) {
        yield* run.seek(startOfTick(run.source, last), size);
        return { type: "hit", hit: { reason: "pause", notice: describeEndings(revision.runs) } };
      }
    }
    // Unseen, the other runs still keep up, or Pause would have to wait for them.
    yield* shown ? context.arrive(measured) : revision.runs.follow(false);
    pace.played(ticks);
    yield;
  }
}

/** A batch of ticks is sized to take about this long, so that the view hears from a free run often. */
const BATCH_MS = 16;
const SHORTEST_WAIT_MS = 4;
/** A still solve starts slowly enough to follow, and speeds up as its passes do less and less. */
const LEAST_PASSES_A_SECOND = 6;
const GROWTH_A_SECOND = 0.8;

/** Says how far to play next. Time that the machine could not keep up with is let go, never made up. */
class Pace {
  private batch = 1;
  private owed = 1;
  private askedAt = performance.now();

  /** The ticks that are due now; with none, how long to wait. A null speed is as fast as possible. */
  next(run: Run, speed: number | null): { ticks: number; waitMs: number } {
    const now = performance.now();
    const seconds = (now - this.askedAt) / 1000;
    this.askedAt = now;
    if (speed === null) return { ticks: this.batch, waitMs: 0 };

    const { world } = run.model;
    const perSecond =
      speed *
      (world
        ? 1 / frameLength(run.model, run.tick + 1)
        : Math.max(LEAST_PASSES_A_SECOND, GROWTH_A_SECOND * run.tick));
    this.owed = Math.min(this.owed + seconds * perSecond, this.batch + 1);
    const ticks = Math.floor(this.owed);
    this.owed -= ticks;
    const waitMs = Math.min(2 * BATCH_MS, Math.max(SHORTEST_WAIT_MS, (1000 * (1 - this.owed)) / perSecond));
    return { ticks, waitMs };
  }

  /** Those ticks have been played. */
  played(ticks: number): void {
    const took = performance.now() - this.askedAt;
    if (took > 2 * BATCH_MS) this.batch = Math.ceil(this.batch / 2);
    else if (took < BATCH_MS && ticks >= this.batch) this.batch *= 2;
  }
}
