import type { Sliced } from "../base/slices";
import type { Notice, Snapshot } from "../protocol";
import { ORIGIN, type Cursor } from "../solver/cursor";
import { beforeConstraint, fitCursor } from "../timeline/align";
import { startOfTick, tickOf, type StepSize } from "../timeline/boundaries";
import type { Run } from "../timeline/run";
import { Search } from "../timeline/search";
import { stepBack } from "../timeline/step-back";
import { Drags } from "./drags";
import type { Origin, Stop } from "./events";
import { stopFor } from "./moves";
import { playUntilFinding, type Play } from "./play";
import type { Runs } from "./runs";
import type { Session } from "./session";
import type { Task, Work } from "./tasks";

const LONG_MS = 50;

/** Moves a session's cursor: steps, seeks and play. Each request ends in exactly one `stopped`, or is overtaken. */
export class Controller {
  /** The size of the last forward step, which Step Back takes. */
  stepSize: StepSize = "pass";
  /** 1 is real time, null as fast as possible. */
  speed: number | null = 1;
  lastStop: Stop | null = null;
  /** False while a run is on its way somewhere, and so not fit to show. */
  atRest = true;
  /** False while play rests at a moment whose passes and deltas it has not measured: fit only for a preview. */
  measured = true;
  readonly drags = new Drags();

  private play: Play | null = null;
  /** How many moves have been asked for, and how many of them are to be cut short if they take long. */
  private moves = 0;
  private hurriedMoves = 0;
  private scrubbing: Task | null = null;
  /** The frame of a paused drag that has yet to begin. */
  private carrying: Task | null = null;

  constructor(private readonly session: Session) {}

  get playing(): boolean {
    return this.play !== null;
  }

  get playsForView(): boolean {
    return this.play?.origin === "view";
  }

  /** Whether the run stands where it stopped for a NaN or for divergence. */
  get atFault(): boolean {
    return this.lastStop?.filter === "nan" || this.lastStop?.filter === "diverged";
  }

  step(size: StepSize, origin: Origin): void {
    this.stepSize = size;
    this.move("step", origin, function* (this: Controller, run, pastFault) {
      const search = new Search(run, { ...this.session.breakpoints.searchOptions("logs"), pastFault });
      return stopFor(yield* search.step(size), run, "step");
    });
  }

  stepBack(origin: Origin): void {
    const size = this.stepSize;
    this.move("step", origin, function* (run) {
      const atStart = run.solver.last === null;
      yield* stepBack(run, size);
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

  /**
   * A drag while paused: each move of the pointer is a frame. Only the release is a stop, and its frame holds the
   * node still, so that it is put down and not thrown.
   */
  carry(released: boolean): void {
    const { session, drags } = this;
    if (!released) session.tasks.drop((task) => task === this.carrying);
    let begun = false;
    const task = this.move("seek", "view", function* (this: Controller) {
      [begun, this.carrying] = [true, null];
      if (session.revision) yield* drags.step(session.revision);
      return released ? { reason: "goto" } : null;
    });
    this.carrying = begun || released ? null : task;
  }

  /** Takes back a paused drag, and the frames that it has stepped. */
  cancelCarry(): void {
    const { origin } = this.drags;
    this.drags.letGo();
    this.session.document.returnTo(origin);
  }

  /** Goes to `start`. Recorded drags are kept, and play again. */
  restart(origin: Origin, stopOnEntry = true, start = ORIGIN): void {
    this.play = null;
    this.stepSize = "pass";
    this.session.tasks.drop(({ kind }) => kind === "move" || kind === "play");
    this.session.document.cutReplayShort();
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
    const busy = document.cutReplayShort() || this.play !== null || tasks.has("move");
    if (!busy && origin === "view") return;
    tasks.drop(({ kind }) => kind === "move");
    this.move("seek", origin, function* (run) {
      yield* run.seek(run.cursor);
      return { reason: "pause" };
    });
  }

  /** Ends any long seek or replay that has been asked for, so that `settled` comes soon. */
  hurry(): void {
    this.session.document.cutReplayShort();
    this.hurriedMoves = this.moves;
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
    this.atRest = this.measured = true;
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
    journey: (this: Controller, run: Run, pastFault: boolean) => Sliced<Stop | null>,
    share: (run: Run) => number = () => 0,
  ): Task {
    const { session } = this;
    const serial = ++this.moves;
    const work = function* (this: Controller): Work {
      const runs = session.revision?.runs;
      if (!runs) return;
      const way = journey.call(this, runs.main, this.atFault);
      this.leave();
      const stop = yield* this.unlessCutShort(way, runs.main, serial);
      yield* this.settle(runs, cause);
      if (stop) this.stop(stop, origin);
    };
    const progress = (): { title: string; share: number } => ({
      title: "Solving",
      share: session.revision ? Math.min(1, share(session.revision.runs.main)) : 0,
    });
    const task: Task = { kind: "move", work: work.call(this), progress };
    this.play = null;
    session.tasks.drop(({ kind }) => kind === "play");
    // A scrub ends in no stop, and the view must still hear that play is over.
    if (cause === "seek") session.setNotice(null);
    session.tasks.add(task);
    return task;
  }

  private *unlessCutShort(journey: Sliced<Stop | null>, run: Run, serial: number): Sliced<Stop | null> {
    const longAt = performance.now() + LONG_MS;
    for (; serial > this.hurriedMoves || performance.now() < longAt; yield) {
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
    const { revision } = this.session;
    if (!revision) return;
    const finding = yield* playUntilFinding(this.session, revision, play, {
      leave: () => this.leave(),
      settle: (measured) => this.settle(revision.runs, "play", measured),
    });
    yield* this.settle(revision.runs, "seek");
    this.stop(stopFor(finding, revision.runs.main, "pause"), play.origin);
  }

  private leave(): void {
    this.atRest = false;
    this.lastStop = null;
    this.session.document.forgetBookmark();
  }

  private *settle(runs: Runs, cause: Snapshot["cause"], measured = true): Sliced {
    yield* runs.follow(measured);
    if (!measured) for (const run of runs.shown) yield* run.sampleFrame();
    [this.atRest, this.measured] = [true, measured];
    this.session.events.emit({ type: "shown", cause });
  }

  private stop(stop: Stop, origin: Origin): void {
    // Play that was asked for after this request is still to come.
    if (!this.session.tasks.has("move") || !this.session.tasks.has("play")) this.play = null;
    const ofDrags = this.drags.letGo();
    this.lastStop = stop;
    this.session.setNotice(stop.notice ?? ofDrags);
    this.session.events.emit({ type: "stopped", stop, origin });
  }
}
