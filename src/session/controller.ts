import type { Sliced } from "../base/slices";
import type { Vec3 } from "../math/vec3";
import type { AnyItem } from "../model/contact-ids";
import type { Ghost, Notice, Snapshot, Status } from "../protocol";
import { ORIGIN, type Cursor } from "../solver/cursor";
import { alignedCursor } from "../timeline/align";
import { startOfTick, type StepSize } from "../timeline/boundaries";
import type { Run } from "../timeline/run";
import type { Breakpoints } from "./breakpoints/breakpoints";
import type { SceneDocument } from "./document";
import { Drags } from "./drags";
import type { Events, Notify, Origin, Stop } from "./events";
import { seekTo, shareDone, stepBackward, stepForward, stopFor, unlessHurried } from "./moves";
import { playUntilFinding, type Audience, type Play } from "./play";
import type { Work } from "./pump";
import type { Bookmark, Revision } from "./revision";
import type { Runs } from "./runs";
import type { Task, Tasks } from "./tasks";

export type Motion = "paused" | "moving" | "playing";
/** A new text's runs are built, then replayed to the moment on show. Meanwhile the old ones stay, in any motion. */
export type Loading = "idle" | "building" | "replaying";

/** Where the user was before they began to edit, and what they saw there if the edit has changed it. */
export interface BeforeEdit {
  readonly bookmark: Bookmark;
  readonly ghost: Ghost | null;
}

interface Move {
  readonly cause: Snapshot["cause"];
  readonly origin: Origin;
  readonly label?: Task["label"];
  /** Where it is going, if that is known. */
  readonly to?: Cursor;
  /** The place of the run whose own work it counts, if that differs from the main run's. */
  readonly place?: number;
  /** Takes the main run, or that one, from one stop to the next. With none, as in the middle of a scrub, no debugger is told. */
  travel(run: Run, from: Stop | null, task: Task): Sliced<Stop | null>;
}

/**
 * Decides what a session's runs do: step, seek, play, or give way to a new text's. Each request is a task, and
 * ends in exactly one `stopped` or is overtaken. Both states are read off the queue, so they cannot disagree with it.
 */
export class Controller {
  /** The size of the last forward step, which Step Back takes. */
  stepSize: StepSize = "pass";
  /** 1 is real time, null as fast as possible. */
  speed: number | null = 1;
  /** What the runs are fit to give: nothing on their way, and only a preview where play has not measured them. */
  fitFor: "nothing" | "preview" | "snapshot" = "snapshot";
  /** These two last until the runs move. */
  lastStop: Stop | null = null;
  beforeEdit: BeforeEdit | null = null;
  readonly drags = new Drags();

  /** The play that was last asked for. */
  private play: Play = { reverse: false, origin: "debugger", stopsAtStart: false };

  constructor(
    private readonly document: SceneDocument,
    private readonly tasks: Tasks,
    private readonly breakpoints: Breakpoints,
    private readonly audience: Audience,
    private readonly events: Events,
    private readonly notify: Notify,
    private readonly inspected: () => number,
  ) {}

  get motion(): Motion {
    return this.tasks.has("play") ? "playing" : this.tasks.has("move") ? "moving" : "paused";
  }

  get loading(): Loading {
    return this.tasks.has("replay") ? "replaying" : this.tasks.has("load") ? "building" : "idle";
  }

  /** The scene's own run, unless it is on its way somewhere. */
  get runAtRest(): Run | null {
    return this.fitFor === "nothing" ? null : (this.document.revision?.runs.main ?? null);
  }

  /** Resolves when the newest text has been replayed, and every step, seek and snapshot is done. */
  settled(): Promise<void> {
    return this.tasks.finished("load", "move", "snapshot");
  }

  step(size: StepSize, origin: Origin): void {
    this.stepSize = size;
    // Logpoints and filters are the main run's.
    this.moveByStep(origin, (run, from) =>
      stepForward(
        run,
        size,
        run === this.document.revision?.runs.main
          ? this.breakpoints.searchOptions("logs", from)
          : { faults: [] },
      ),
    );
  }

  stepBack(origin: Origin): void {
    const { stepSize } = this;
    this.moveByStep(origin, (run) => stepBackward(run, stepSize));
  }

  /** With `before`, goes to that item's turn in the cursor's pass. Only a `released` seek is a stop. */
  seek(cursor: Cursor, origin: Origin, before?: AnyItem, released = true): void {
    const { document } = this;
    this.tasks.cancel("scrub");
    this.move({
      cause: "seek",
      origin,
      label: released ? undefined : "scrub",
      *travel(run) {
        if (document.revision) yield* document.revision.runs.approach(cursor);
        return yield* seekTo(run, cursor, released ? { reason: "goto" } : null, before);
      },
      to: cursor,
    });
  }

  /** The same, for a moment and an item of the compared run at this place. */
  seekIn(place: number, cursor: Cursor, before?: AnyItem): void {
    const { document } = this;
    this.move({
      cause: "seek",
      origin: "view",
      *travel(main) {
        const other = document.revision?.runs.shown[place] ?? main;
        yield* seekTo(other, cursor, { reason: "goto" }, before);
        return yield* seekTo(main, alignedCursor(other, main.model), { reason: "goto" });
      },
    });
  }

  /** Goes to the end of so many frames, or passes of a still solve. */
  scrub(tick: number, released: boolean, origin: Origin): void {
    const source = this.document.revision?.runs.main.source;
    if (source) this.seek(startOfTick(source, Math.max(0, Math.floor(tick))), origin, undefined, released);
  }

  /**
   * Holds a node at a point, or lets it go. While paused, each move of the pointer `steps` a frame. Only the release
   * is a stop, and its frame still holds the node, so that it is put down and not thrown.
   */
  drag(node: number, to: Vec3 | null, steps = false): void {
    const { document, drags } = this;
    if (!steps || this.motion === "playing") return drags.hold(node, to);
    const released = to === null;
    if (!released) {
      drags.hold(node, to);
      this.tasks.cancel("drag");
    }
    this.move({
      cause: "seek",
      origin: "view",
      label: released ? undefined : "drag",
      *travel(_run, _from, task) {
        // A later move of the pointer replaces only a frame that has not begun.
        task.label = undefined;
        if (document.revision) yield* drags.step(document.revision);
        return released ? { reason: "goto" } : null;
      },
    });
  }

  /** Goes to `start`. Recorded drags are kept, and play again. */
  restart(origin: Origin, stopOnEntry = true, start = ORIGIN): void {
    this.stepSize = "pass";
    this.tasks.cancel("move", "replay");
    const stop: Stop | null = stopOnEntry ? { reason: "entry" } : null;
    this.move({ cause: "seek", origin, travel: (run) => seekTo(run, start, stop) });
    if (!stopOnEntry) this.continue(false, origin, start === ORIGIN);
  }

  continue(reverse: boolean, origin: Origin, stopsAtStart = false): void {
    if (!this.document.revision) return;
    this.tasks.cancel("play");
    this.play = { reverse, origin, stopsAtStart };
    this.tasks.add({ kind: "play", work: this.playOn(this.play) }, () => {
      this.notify(null);
      this.events.emit({ type: "continued", origin });
    });
  }

  /** Ends play, a long seek or a long replay where it is. */
  pause(origin: Origin): void {
    if (origin === "view" && this.motion === "paused" && this.loading !== "replaying") return;
    this.tasks.cancel("move", "replay");
    this.move({
      cause: "seek",
      origin,
      *travel(run) {
        yield* run.halt();
        return { reason: "pause" };
      },
    });
  }

  /** Ends any long seek or replay that has been asked for, so that `settled` comes soon. */
  hurry(): void {
    this.tasks.cancel("replay");
    this.tasks.hurry();
  }

  /** Play that a view asked for ends with the last view. */
  viewsClosed(): void {
    if (this.motion === "playing" && this.play.origin === "view") this.pause("view");
  }

  /** Has the views shown again what is not the runs' doing, such as the selection. */
  redraw(): void {
    if (this.fitFor !== "nothing") this.events.emit({ type: "shown", cause: "select" });
  }

  /** Takes the place of any earlier load, and comes before play goes on. The work ends in `adopt`. */
  load(work: Work): void {
    const wasPlaying = this.motion === "playing";
    this.tasks.cancel("load", "play");
    this.tasks.add({ kind: "load", work, progress: () => ({ title: "Replaying", share: 0 }) });
    if (wasPlaying) this.tasks.add({ kind: "play", work: this.playOn(this.play) });
  }

  /** Puts a new revision on show. All that holds a key finds its item again. */
  adopt(revision: Revision, beforeEdit: BeforeEdit | null): void {
    const cause = this.document.revision ? "edit" : "load";
    this.document.revision = revision;
    [this.fitFor, this.lastStop, this.beforeEdit] = ["snapshot", null, beforeEdit];
    this.drags.letGo();
    this.breakpoints.rebind();
    this.notify(null);
    this.events.emit({ type: "scene" });
    this.events.emit({ type: "shown", cause });
  }

  /** Ends a request whose task failed, so that no debugger is left waiting. */
  abandon({ kind, label }: Task, notice: Notice): void {
    if (label === "replay") this.tasks.cancel("load");
    if (kind !== "move" && kind !== "play") return;
    this.fitFor = "snapshot";
    const ofPlay = kind === "play" || this.motion === "playing";
    this.stop({ reason: "exception", notice }, ofPlay ? this.play.origin : "debugger");
  }

  private moveByStep(origin: Origin, travel: Move["travel"]): void {
    this.move({ cause: "step", origin, travel, place: this.stepSize === "frame" ? 0 : this.inspected() });
  }

  private move(move: Move): void {
    const { label, to } = move;
    const progress = (): Status["progress"] => {
      const run = this.document.revision?.runs.main;
      return { title: "Solving", share: run && to ? shareDone(run, to) : 0 };
    };
    this.tasks.cancel("play");
    // A scrub ends in no stop, and the view must still hear that play is over.
    if (move.cause === "seek") this.notify(null);
    this.tasks.add({ kind: "move", label, progress, work: this.makeMove(move) });
  }

  private *makeMove({ cause, origin, travel, place = 0 }: Move): Work {
    const runs = this.document.revision?.runs;
    if (!runs) return;
    const task = this.tasks.current;
    const run = runs.steppedAt(place);
    const stop = yield* unlessHurried(travel(run, this.leave(), task), run, task);
    yield* this.arrive(runs, cause, true, run);
    if (stop) this.stop(stop, origin);
  }

  private *playOn(play: Play): Work {
    const { breakpoints, audience, drags, stepSize } = this;
    const { revision } = this.document;
    if (!revision) return;
    const finding = yield* playUntilFinding(revision, play, {
      breakpoints,
      audience,
      drags,
      stepSize,
      speed: () => this.speed,
      leave: () => this.leave(),
      arrive: (measured) => this.arrive(revision.runs, "play", measured),
    });
    yield* this.arrive(revision.runs, "seek");
    this.tasks.cancel("play");
    this.stop(stopFor(finding, revision.runs.main, "pause"), play.origin);
  }

  /** The runs are about to move. Returns the stop that they leave. */
  private leave(): Stop | null {
    const { lastStop } = this;
    [this.fitFor, this.lastStop, this.beforeEdit] = ["nothing", null, null];
    return lastStop;
  }

  /** A run has got somewhere: the others follow, and the views are told. */
  private *arrive(runs: Runs, cause: Snapshot["cause"], measured = true, moved = runs.main): Sliced {
    yield* runs.follow(measured, moved);
    if (!measured) for (const run of runs.shown) yield* run.sampleFrame();
    this.fitFor = measured ? "snapshot" : "preview";
    this.events.emit({ type: "shown", cause });
  }

  private stop(stop: Stop, origin: Origin): void {
    const ofDrags = this.drags.letGo();
    this.lastStop = stop;
    this.notify(stop.notice ?? ofDrags);
    this.events.emit({ type: "stopped", stop, origin });
  }
}
