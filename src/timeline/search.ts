import type { Sliced } from "../base/slices";
import { Role, isInPass, compareCursors, type Cursor } from "../solver/cursor";
import { measureResidual } from "../solver/measure";
import { Health, hasConverged, hasStalled, healthOf } from "../solver/outcome";
import type { Halt, RunState } from "../solver/run-source";
import { nextBoundary, startOfMotion, startOfTick, tickOf, type StepSize } from "./boundaries";
import { endOfClass } from "./classes";
import type { Fault } from "./describe-fault";
import type { FaultLevel } from "./faults";
import { advance, type Run } from "./run";

/** Looks at each moment between two pieces of work. What it sees must depend on the run alone, not on the way there. */
export interface Watch<Hit> {
  /** How far back it must have looked: nowhere, to the start of the tick, or to the start of the run. */
  readonly memory: "none" | "tick" | "run";
  /** The cursor has jumped. */
  reset(state: RunState): void;
  /** `log` takes lines that are worth telling, but not worth a stop. */
  check(state: RunState, log: (line: string) => void): Hit | null;
}

export type Finding<Hit> =
  | { readonly type: "hit"; readonly hit: Hit }
  | { readonly type: "fault"; readonly fault: Fault }
  | { readonly type: "converged" | "stalled" | "diverged" | "end" | "start" };

export interface SearchOptions<Hit> {
  readonly faults: readonly FaultLevel[];
  readonly watch?: Watch<Hit>;
  readonly log?: (line: string) => void;
  /** Stop a still solve when it has converged or stalled. */
  readonly untilSettled?: boolean;
  /** From the run's start, whether to stop for a hit on its very first work. */
  readonly stopsAtStart?: (hit: Hit) => boolean;
  /** Ends a search backwards where it began, with nothing found. */
  readonly isOutdated?: () => boolean;
  /** Whether no view follows a journey that is not measured. */
  readonly isUnseen?: () => boolean;
  /** The run has just stopped for a fault in the work that is next, and is to go on through it. */
  readonly pastFault?: boolean;
}

const MOST_REVERSE_LINES = 1000;
const ignore = (): void => undefined;

/** One journey through a run, forwards or back, that ends at the first thing worth stopping for. */
export class Search<Hit = never> {
  private readonly from: Cursor;
  private watching = false;
  private readonly recentPoses: Float64Array[] = [];

  constructor(
    private readonly run: Run,
    private readonly options: SearchOptions<Hit>,
  ) {
    this.from = run.cursor;
  }

  *step(size: StepSize): Sliced<Finding<Hit> | null> {
    const { source } = this.run;
    // Whether the coming substep has passes is known only after the breaks and events before it.
    const isEarly = (): boolean =>
      source.at.role === Role.events ||
      (source.at.role > Role.solve &&
        source.at.role < Role.done &&
        source.at.pass >= source.passes &&
        source.hasPasses);
    const isBeforePass = (): boolean =>
      source.hasPasses && !isInPass(source.at) && source.at.role !== Role.done;
    while (size === "pass" ? isEarly() : size === "class" && isBeforePass()) {
      const finding = yield* this.forward(nextBoundary(source, "projection"), size, false);
      if (finding) return finding;
    }
    return yield* this.forward(
      size === "class" ? endOfClass(this.run, source.cursor) : nextBoundary(source, size),
      size,
    );
  }

  /**
   * Goes on to `until` or to a finding, and leaves the run ready to show. It can be called again to go further.
   * Measuring a frame's passes costs several times the frame, so with `measured` false only a finding is made ready.
   */
  *forward(until: Cursor, size: StepSize, measured = true): Sliced<Finding<Hit> | null> {
    const { run } = this;
    const motionStart =
      size === "pass" || size === "frame" ? startOfMotion(run.source, until, size) : run.cursor;
    const measures = measured || !run.source.system.moving;
    const finding = yield* this.scanForward((stop) =>
      measures
        ? run.arrive(until, motionStart, stop, false)
        : run.travel(until, stop, this.options.isUnseen?.()),
    );
    if (finding || measured) yield* run.seek(run.cursor, size);
    return finding;
  }

  /** Goes back to the last finding at or after `target`, or to `target`. */
  *backward(target: Cursor, size: StepSize): Sliced<Finding<Hit> | null> {
    const { run } = this;
    const start = run.cursor;
    let stopAt = target;
    let finding: Finding<Hit> | null = null;
    for (const level of this.options.faults) {
      const fault = yield* run.faults.find(level);
      if (!fault || compareCursors(fault.cursor, start) >= 0 || compareCursors(fault.cursor, stopAt) < 0)
        continue;
      [stopAt, finding] = [fault.cursor, { type: "fault", fault }];
    }
    const scan = this.scanBackward(start, stopAt);
    let progress = scan.next();
    for (; !progress.done; progress = scan.next()) {
      yield progress.value;
      if (!this.options.isOutdated?.()) continue;
      yield* run.seek(start, size);
      return null;
    }
    const found = progress.value;
    if (found) [stopAt, finding] = [found.cursor, { type: "hit", hit: found.hit }];
    yield* run.seek(stopAt, size);
    return finding ?? (run.source.last ? null : { type: "start" });
  }

  private *scanForward(setOut: (stop?: () => boolean) => Sliced<Halt>): Sliced<Finding<Hit> | null> {
    const { run, options } = this;
    const { source } = run;
    const { watch, log = ignore } = options;
    let hit = yield* this.startWatching();
    if (hit) return { type: "hit", hit };

    const stop = watch && ((): boolean => (hit = watch.check(source, log)) !== null);
    const journey = setOut(stop);
    let { tick } = run;
    for (;;) {
      const progress = journey.next();
      const fault = yield* this.faultPassed();
      if (fault) return { type: "fault", fault };
      if (hit) return { type: "hit", hit };
      const outcome = run.tick > tick && options.untilSettled && !source.system.moving && this.outcome();
      if (outcome) return { type: outcome };
      if (progress.done)
        return source.at.role === Role.done || progress.value === "done" ? { type: "end" } : null;
      tick = run.tick;
      yield progress.value;
    }
  }

  /** Lets the watch see as much of the past as it must remember. */
  private *startWatching(): Sliced<Hit | null> {
    const { run, from } = this;
    const { watch, stopsAtStart, log = ignore } = this.options;
    if (!watch || this.watching) return null;
    this.watching = true;
    if (run.source.last === null) {
      // No journey leads to the run's first moment, so it is looked at on leaving it.
      watch.reset(run.source);
      const hit = watch.check(run.source, log);
      return hit && stopsAtStart?.(hit) ? hit : null;
    }
    const past = watch.memory === "none" ? run.source : run.source.fork();
    if (past !== run.source)
      yield* run.rewind(past, startOfTick(past, watch.memory === "run" ? 0 : run.tick));
    watch.reset(past);
    watch.check(past, ignore);
    yield* advance(past, from, () => watch.check(past, ignore));
    return null;
  }

  /** The first fault between the search's start and the cursor. If there is one, the cursor goes to it. */
  private *faultPassed(): Sliced<Fault | null> {
    const { run, options } = this;
    for (const level of options.faults) {
      const reached = run.faults.isUnlocated(level) ? run.cursor : null;
      const fault = yield* run.faults.find(level);
      if (reached) yield* run.jump(reached);
      if (!fault || compareCursors(fault.cursor, run.source.at) >= 0) continue;
      if (compareCursors(fault.cursor, this.from) < (options.pastFault ? 1 : 0)) continue;
      yield* run.jump(fault.cursor);
      return fault;
    }
    return null;
  }

  private outcome(): "converged" | "stalled" | "diverged" | null {
    const { source, model } = this.run;
    const { pose } = source.system;
    const { max } = measureResidual(source);
    if (hasConverged(model, max)) return "converged";
    if (healthOf(source) === Health.nonFinite) return "diverged";
    const oldest = this.recentPoses.length === 2 ? this.recentPoses.shift() : undefined;
    if (oldest && max < Infinity && hasStalled(pose, oldest, max)) return "stalled";
    oldest?.set(pose);
    this.recentPoses.push(oldest ?? pose.slice());
    return null;
  }

  /** Replays the stretches between keyframes, the latest first, until one holds a hit. */
  private *scanBackward(start: Cursor, floor: Cursor): Sliced<{ cursor: Cursor; hit: Hit } | null> {
    const { run } = this;
    const { watch, log = ignore } = this.options;
    if (!watch) return null;
    const source = run.source.fork();
    let end = start;
    let tick = tickOf(source, start);
    for (;;) {
      const first = watch.memory === "run" ? 0 : run.keyframes.latest(tick).tick;
      let found: { cursor: Cursor; hit: Hit } | null = null;
      let lines: string[] = [];
      const look = (): void => {
        const inRange = compareCursors(source.at, start) < 0 && compareCursors(source.at, floor) >= 0;
        const told = lines.length;
        const hit = watch.check(source, inRange ? (line): number => lines.push(line) : ignore);
        if (hit && inRange) [found, lines] = [{ cursor: source.cursor, hit }, lines.slice(told)];
        if (lines.length > 2 * MOST_REVERSE_LINES) lines = lines.slice(-MOST_REVERSE_LINES);
      };
      yield* run.rewind(source, startOfTick(source, first));
      const stretchStart = source.cursor;
      watch.reset(source);
      // A stretch's first moment is the last of the stretch before, which also saw what led to it.
      if (first === 0) look();
      else watch.check(source, ignore);
      yield* advance(source, end, look);
      yield;
      for (const line of lines.reverse()) log(line);
      if (found || first === 0 || compareCursors(stretchStart, floor) < 0) return found;
      [end, tick] = [stretchStart, first - 1];
    }
  }
}
