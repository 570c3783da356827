import type { Vec3 } from "../math/vec3";
import type { Notice, Snapshot } from "../protocol";
import { ORIGIN, type Cursor } from "../solver/cursor";
import { beforeConstraint, fitCursor } from "../timeline/align";
import { startOfTick, tickOf, type StepSize } from "../timeline/boundaries";
import type { Run } from "../timeline/run";
import { Search, type Finding } from "../timeline/search";
import type { Sliced } from "../scene/slices";
import type { Origin, Stop } from "./events";
import { Pace } from "./pace";
import type { Runs } from "./runs";
import type { Session } from "./session";
import { stopFor } from "./stops";
import { delay, type Task, type Work } from "./tasks";

interface Play {
  readonly reverse: boolean;
  readonly origin: Origin;
  /** Stop for a breakpoint on the very first work, as a launch that does not stop on entry must. */
  inclusive: boolean;
}

/** Moves a session's cursor: steps, seeks and play. Each request ends in exactly one `stopped`, or is overtaken. */
export class Driver {
  /** The size of the last forward step, which Step Back takes. */
  stepSize: StepSize = "pass";
  /** 1 is real time, null as fast as possible. */
  speed: number | null = 1;
  lastStop: Stop | null = null;
  /** False while a run is on its way somewhere, and so not fit to show. */
  atRest = true;

  private play: Play | null = null;
  private cutShort = false;
  private scrubbing: Task | null = null;
  private readonly held = new Map<string, Vec3>();

  constructor(private readonly session: Session) {}

  get playing(): boolean {
    return this.play !== null;
  }

  get playsForView(): boolean {
    return this.play?.origin === "view";
  }

  step(size: StepSize, origin: Origin): void {
    this.stepSize = size;
    this.move("step", origin, function* (this: Driver, run) {
      const search = new Search(run, this.session.breakpoints.searchOptions("logs"));
      return stopFor(yield* search.step(size), run, "step");
    });
  }

  stepBack(origin: Origin): void {
    const size = this.stepSize;
    this.move("step", origin, function* (run) {
      const atStart = run.solver.last === null;
      yield* run.stepBack(size);
      return stopFor(atStart ? { type: "start" } : null, run, "step");
    });
  }

  /** With `constraint`, goes to just before its turn in the cursor's pass. */
  seek(cursor: Cursor, origin: Origin, constraint?: number): void {
    this.seekTo(cursor, origin, constraint, true);
  }

  /** Goes to the end of so many frames, or passes of a still solve. Only the release is a stop. */
  scrub(tick: number, released: boolean, origin: Origin): void {
    const solver = this.session.revision?.runs.main.solver;
    if (solver) this.seekTo(startOfTick(solver, Math.max(0, Math.floor(tick))), origin, undefined, released);
  }

  /** Starts anew, forgetting drags, and goes to `start`. */
  restart(origin: Origin, stopOnEntry = true, start = ORIGIN): void {
    this.play = null;
    this.stepSize = "pass";
    this.session.tasks.drop(({ kind }) => kind === "motion" || kind === "play");
    this.session.document.startAfresh();
    this.move("seek", origin, function* (run) {
      yield* run.seek(fitCursor(run.model, start), "pass");
      return stopOnEntry ? { reason: "entry" } : null;
    });
    if (!stopOnEntry) this.startPlay({ reverse: false, origin, inclusive: start === ORIGIN });
  }

  continue(reverse: boolean, origin: Origin): void {
    this.startPlay({ reverse, origin, inclusive: false });
  }

  /** Ends play, a long seek or a long replay where it is. */
  pause(origin: Origin): void {
    const { tasks, document } = this.session;
    const busy = document.cutReplayShort() || this.play !== null || tasks.has("motion");
    if (!busy && origin === "view") return;
    tasks.drop(({ kind }) => kind === "motion");
    this.move("seek", origin, function* (run) {
      yield* run.seek(run.cursor);
      return { reason: "pause" };
    });
  }

  /** Ends the long seek or replay that is under way, if there is one, so that `settled` comes soon. */
  hurry(): void {
    this.session.document.cutReplayShort();
    this.cutShort = !this.atRest && !this.playing;
  }

  /** During play, holds a particle at a point; null lets go. */
  carry(node: number, to: Vec3 | null): void {
    const key = this.session.revision?.keys.keyOf({ sort: "node", index: node });
    if (key === undefined) return;
    if (to) this.held.set(key, to);
    else this.held.delete(key);
  }

  letGo(): void {
    this.held.clear();
  }

  /** Does a load before play goes on. */
  interruptPlay(load: Task): void {
    const { tasks } = this.session;
    tasks.drop(({ kind }) => kind === "play");
    tasks.add(load);
    if (this.play) tasks.add({ kind: "play", work: this.playOn(this.play) });
  }

  /** Ends a request that failed inside, so that no debugger is left waiting. */
  abandon(notice: Notice): void {
    this.atRest = true;
    this.stop({ reason: "exception", notice }, this.play?.origin ?? "debugger");
  }

  private seekTo(cursor: Cursor, origin: Origin, constraint: number | undefined, stops: boolean): void {
    this.session.tasks.drop((task) => task === this.scrubbing);
    const task = this.move(
      "seek",
      origin,
      function* (run) {
        const target = fitCursor(run.model, cursor);
        yield* run.seek(
          constraint === undefined ? target : yield* beforeConstraint(run, target, constraint),
          "pass",
        );
        return stops ? { reason: "goto" } : null;
      },
      (run) => run.tick / Math.max(1, tickOf(run.solver, cursor)),
    );
    this.scrubbing = stops ? null : task;
  }

  private move(
    cause: Snapshot["cause"],
    origin: Origin,
    journey: (this: Driver, run: Run) => Sliced<Stop | null>,
    share: (run: Run) => number = () => 0,
  ): Task {
    const { session } = this;
    const work = function* (this: Driver): Work {
      const runs = session.revision?.runs;
      if (!runs) return;
      this.leave();
      const stop = yield* this.unlessCutShort(journey.call(this, runs.main), runs.main);
      yield* this.settle(runs, cause);
      if (stop) this.stop(stop, origin);
    };
    const progress = (): { title: string; share: number } => ({
      title: "Solving",
      share: session.revision ? Math.min(1, share(session.revision.runs.main)) : 0,
    });
    const task: Task = { kind: "motion", work: work.call(this), progress };
    this.play = null;
    session.tasks.drop(({ kind }) => kind === "play");
    session.tasks.add(task);
    return task;
  }

  private *unlessCutShort(journey: Sliced<Stop | null>, run: Run): Sliced<Stop | null> {
    for (this.cutShort = false; !this.cutShort; yield) {
      const progress = journey.next();
      if (progress.done) return progress.value;
    }
    yield* run.seek(run.cursor);
    return null;
  }

  private startPlay(play: Play): void {
    const { session } = this;
    if (!session.revision) return;
    session.tasks.drop(({ kind }) => kind === "play");
    this.play = play;
    session.setNotice(null);
    session.events.emit({ type: "continued", origin: play.origin });
    session.tasks.add({ kind: "play", work: this.playOn(play) });
  }

  private *playOn(play: Play): Work {
    const { breakpoints, revision } = this.session;
    if (!revision) return;
    const run = revision.runs.main;
    const size = this.stepSize === "frame" ? "frame" : "pass";
    const pace = new Pace();
    let search: Search<Stop> | null = null;
    let searchedVersion = -1;
    for (;;) {
      // Nobody is watching a run with no view, and a debugger's Continue to a breakpoint is in a hurry.
      const hurried = !this.session.hasView || (play.origin === "debugger" && breakpoints.canStop);
      const speed = hurried ? null : this.speed;
      const { ticks, waitMs } = pace.next(run, speed);
      if (ticks === 0) {
        yield delay(waitMs);
        continue;
      }
      if (!search || searchedVersion !== breakpoints.version) {
        search = new Search(run, {
          ...breakpoints.searchOptions("all"),
          untilSettled: true,
          inclusive: play.inclusive,
        });
        [searchedVersion, play.inclusive] = [breakpoints.version, false];
      }
      this.leave();
      const shown = play.reverse || speed !== null || this.session.viewIsWaiting;
      let finding: Finding<Stop> | null;
      if (play.reverse) {
        const tick = hurried ? 0 : Math.max(0, run.tick - ticks + (run.betweenTicks ? 0 : 1));
        finding = yield* search.backward(startOfTick(run.solver, tick), size);
      } else {
        const dragged = yield* this.recordDrags(revision.runs);
        finding = yield* search.forward(
          startOfTick(run.solver, run.tick + (dragged ? 1 : ticks)),
          size,
          shown,
        );
      }
      if (finding || shown) yield* this.settle(revision.runs, finding ? "seek" : "play");
      if (finding) return this.stop(stopFor(finding, run, "pause"), play.origin);
      pace.played(ticks);
      yield;
    }
  }

  private *recordDrags(runs: Runs): Sliced<boolean> {
    if (!runs.main.model.world || !runs.main.betweenTicks) return false;
    for (const [key, to] of this.held) {
      const node = this.session.revision?.keys.itemOf(key)?.index;
      if (node !== undefined)
        yield* runs.record({ type: "move", frame: runs.main.tick + 1, node, to, frames: 1 });
    }
    return this.held.size > 0;
  }

  private leave(): void {
    this.atRest = false;
    this.lastStop = null;
    this.session.document.forgetBookmark();
  }

  private *settle(runs: Runs, cause: Snapshot["cause"]): Sliced {
    yield* runs.follow();
    this.atRest = true;
    this.session.events.emit({ type: "shown", cause });
  }

  private stop(stop: Stop, origin: Origin): void {
    // Play that was asked for after this request is still to come.
    if (!this.session.tasks.has("motion") || !this.session.tasks.has("play")) this.play = null;
    this.letGo();
    this.lastStop = stop;
    this.session.setNotice(stop.notice ?? null);
    this.session.events.emit({ type: "stopped", stop, origin });
  }
}
