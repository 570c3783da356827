import { drain, type Sliced } from "../base/slices";
import type { Model, SceneEvent } from "../model/model";
import { ORIGIN, Role, compareCursors, startOfPass, type Cursor } from "../solver/cursor";
import { Events } from "../solver/events";
import { measureEnergySliced, measureResidualSliced, type Energy, type Residual } from "../solver/measure";
import type { Halt, Keyframe, RunSource, RunState } from "../solver/run-source";
import { Solver } from "../solver/solver";
import {
  earlier,
  knowsTick,
  shownSubstep,
  startOfMotion,
  startOfTick,
  tickOf,
  type StepSize,
} from "./boundaries";
import { startOfClass } from "./classes";
import { ConvergenceWatch, type Ending } from "./ending";
import { Faults } from "./faults";
import { DEFAULT_HISTORY_BYTES, Keyframes } from "./keyframes";
import { HeatRows, PassLog, Series } from "./pass-log";
import { PlotLog, type Gauge } from "./plot-log";

export interface RunOptions {
  readonly historyBytes?: number;
  /** The ticks between keyframes at first. By default, a few milliseconds of replay. */
  readonly keyframeSpacing?: number;
  /** In place of a solver that runs the scene as it is written. */
  readonly source?: RunSource;
  /** Drags during play, sorted by frame. */
  readonly inputs?: readonly SceneEvent[];
  /** What is to be plotted. */
  readonly gauges?: readonly Gauge[];
  /** Whether to find the very pass at which a still solve converges. */
  readonly watchesConvergence?: boolean;
}

export interface FrameSample extends Residual, Energy {
  readonly at: number;
}

/** Projections between two yields. */
const SLICE = 50_000;
const WATCHED_SLICE = 2000;

const MOST_FRAMES = 1024;
/** Keyframes start this many projections apart, a few milliseconds of replay. Those of bodies take longer. */
const KEYFRAME_WORK = { particles: 800_000, bodies: 400_000 };
const LEAST_SPACING = 16;
/** From this many constraints on, a free run measures only some of its frames. */
const LARGE = 500;
/** A rewind to within this many samples of the start plots those passes again, finely. */
const COARSE_SAMPLES = 8;

/** A scene, its inputs and a cursor. Any moment comes back bit for bit, from a keyframe and a replay. */
export class Run {
  readonly keyframes: Keyframes;
  readonly faults = new Faults(this);
  readonly frames: Series<FrameSample>;
  /** One for each gauge. */
  readonly plots: readonly PlotLog[];
  passes = new PassLog(ORIGIN);
  inputs: SceneEvent[];
  /** The furthest tick that has been reached. */
  furthest = 0;
  /** The size of the step that `before` spans. */
  stepSize: StepSize = "pass";
  /** Whose classes a step by class follows. Compared runs share one. */
  classed: RunState;
  /** The pose at the start of the last step. */
  readonly before: Float64Array;
  private beforeAt: Cursor | null = null;
  /** The tick that the last rewind was for. */
  private revisit = -1;
  private readonly convergence: ConvergenceWatch | null;

  static of(model: Model, options?: RunOptions): Run {
    return drain(Run.start(model, options));
  }

  static *start(model: Model, options: RunOptions = {}): Sliced<Run> {
    const source = options.source ?? new Solver(model);
    yield;
    const heatRows = new HeatRows(model);
    yield;
    const run = new Run(model, source, heatRows, options);
    yield;
    if (model.world) yield* run.sampleFrame();
    else run.passes.add(yield* run.heatRows.sample(source));
    run.convergence?.look(source);
    run.readGauges(true);
    return run;
  }

  private constructor(
    readonly model: Model,
    readonly source: RunSource,
    readonly heatRows: HeatRows,
    options: RunOptions,
  ) {
    this.inputs = [...(options.inputs ?? [])];
    if (this.inputs.length > 0) this.loadEvents();
    this.classed = source;
    this.before = model.nodes.pose.slice();

    const passesPerTick = model.world ? model.solver.substeps * source.passes : 1;
    const cost = Math.max(1, ...source.stages.map((stage) => stage.cost ?? 1));
    const workPerTick = passesPerTick * model.constraints.count * cost + model.nodes.count + 100;
    const work = KEYFRAME_WORK[model.nodes.bodies.length > 0 ? "bodies" : "particles"];
    // A game's keyframes are only places on its tape.
    const ticks = model.engine ? 0 : Math.ceil(work / workPerTick);
    const spacing = options.keyframeSpacing ?? Math.max(LEAST_SPACING, ticks);
    this.keyframes = new Keyframes(
      this.source.save(),
      spacing,
      options.historyBytes ?? DEFAULT_HISTORY_BYTES,
    );
    this.frames = new Series(MOST_FRAMES, model.constraints.count >= LARGE ? LEAST_SPACING : 1);
    this.plots = (options.gauges ?? []).map((gauge) => new PlotLog(gauge));
    const converges = options.watchesConvergence && !model.world && source.hasPasses;
    this.convergence = converges ? new ConvergenceWatch() : null;
  }

  /** `seek` and `jump` go no further. */
  get end(): Cursor | null {
    return this.source.end;
  }

  get cursor(): Cursor {
    return this.source.cursor;
  }

  get tick(): number {
    return tickOf(this.source, this.source.at);
  }

  /** Whether the cursor is between two ticks. */
  get betweenTicks(): boolean {
    const { last } = this.source;
    return last === null || tickOf(this.source, last) < this.tick;
  }

  /** How it turns out, if it has been far enough to tell. */
  get ending(): Ending | null {
    const tick = this.faults.divergedIn;
    return tick === null ? (this.convergence?.ending ?? null) : { type: "diverged", tick };
  }

  /** Goes to a moment, with the deltas and the passes that lead up to it. */
  *seek(target: Cursor, size: StepSize = this.stepSize): Sliced {
    const until = this.within(target);
    if (size === "pass" || size === "frame") {
      yield* this.arrive(until, startOfMotion(this.source, until, size));
    } else {
      yield* this.jump(until);
      const last = this.source.last ?? ORIGIN;
      yield* this.arrive(this.cursor, size === "class" ? startOfClass(this, last) : last);
    }
    this.stepSize = size;
  }

  /** Ends a journey where it has got to, and makes that ready to show. */
  *halt(): Sliced {
    const place = this.tick >= this.furthest ? this.source.restingPlace?.() : undefined;
    yield* this.seek(place ? yield* place : this.cursor);
  }

  /** Goes to a frame's end with its deltas but not its passes, for which a game might have to be played again. */
  *skim(target: Cursor): Sliced {
    yield* this.jump(startOfTick(this.source, Math.max(0, this.within(target).frame - 1)));
    this.before.set(this.source.system.pose);
    [this.beforeAt, this.passes, this.stepSize] = [null, new PassLog(this.cursor), "frame"];
    yield* this.jump(target);
  }

  /** Goes to a moment by the shortest way, and prepares nothing to show. */
  *jump(target: Cursor): Sliced {
    const until = this.within(target);
    this.approach(until);
    yield* this.travel(until);
  }

  /**
   * Goes on to `until`, taking the pose at `motionStart` and the residuals of the passes that will be on show.
   * With `mayRewind` false it never goes back for what it has missed, so `stop` sees each moment once.
   */
  *arrive(until: Cursor, motionStart: Cursor, stop?: () => boolean, mayRewind = true): Sliced<Halt> {
    const { source } = this;
    const substep = shownSubstep(source, until);
    const coarse =
      this.passes.stride > 1 && until.pass < COARSE_SAMPLES * this.passes.stride && !source.system.moving;
    if (compareCursors(substep, this.passes.substep) !== 0 || (coarse && mayRewind))
      this.passes = new PassLog(substep);
    const sampleDue = (): Cursor | null => {
      if (this.heatRows.isEmpty) return null;
      const { due, lastAt } = this.passes;
      const lastPass = source.system.moving ? source.passes : Infinity;
      const cursor = startOfPass(substep, Math.min(due, lastPass));
      return lastAt < lastPass && compareCursors(cursor, until) <= 0 ? cursor : null;
    };

    const hasBefore = this.beforeAt !== null && compareCursors(this.beforeAt, motionStart) === 0;
    let poseDue = hasBefore ? null : motionStart;
    if (mayRewind)
      this.approach([sampleDue(), poseDue].reduce<Cursor>((a, b) => (b ? earlier(a, b) : a), until));
    let missedSample = false;
    for (;;) {
      const sample: Cursor | null = missedSample ? null : sampleDue();
      const next = earlier(earlier(until, sample ?? until), poseDue ?? until);
      const halt = yield* this.travel(next, stop);
      if (halt === "stopped") return halt;
      const onTime = !this.isPast(next);
      if (poseDue && compareCursors(poseDue, next) === 0) {
        if (onTime) this.before.set(source.system.pose);
        this.beforeAt = onTime ? poseDue : null;
        poseDue = null;
      }
      if (sample && compareCursors(sample, next) === 0) {
        missedSample = !onTime || source.at.pass !== sample.pass || source.at.role < Role.solve;
        if (!missedSample) yield* this.samplePass();
      }
      if (compareCursors(next, until) === 0) {
        yield* this.sampleFrame();
        return halt;
      }
    }
  }

  /** Goes forward to `until`, keeping history on the way. It is `unseen` if more will follow and nobody looks. */
  *travel(until: Cursor, stop?: () => boolean, unseen = false): Sliced<Halt> {
    const { source } = this;
    source.expect?.(until, stop ? "all" : unseen ? "nothing" : "its end");
    while (compareCursors(source.at, until) < 0) {
      if (source.at.role === Role.done) return "done";
      const { tick } = this;
      const halt = source.advance(
        earlier(until, startOfTick(source, tick + 1)),
        stop ? WATCHED_SLICE : SLICE,
        stop,
      );
      if (halt !== "spent") this.faults.look(tick);
      if (this.tick > tick) {
        this.finishTick();
        if (this.plots.length > 0) this.readGauges(this.tick === tickOf(source, until));
        // It is overdue if a journey was given up in the middle of measuring it.
        if (source.system.moving && this.tick >= this.frames.due) yield* this.sampleFrame();
      }
      if (halt === "stopped" || halt === "done") return halt;
      yield source.waiting;
    }
    return "arrived";
  }

  /** Adds this moment to `frames`, if it is the end of a frame beyond them. */
  *sampleFrame(): Sliced {
    const { source, tick } = this;
    if (!source.system.moving || tick <= this.frames.lastAt || !this.betweenTicks) return;
    const residual = yield* measureResidualSliced(source);
    this.frames.add({ at: tick, ...residual, ...(yield* measureEnergySliced(source)) });
  }

  /** Between frames, adds an input to the next one. It replaces those of the same node from then on. */
  record(input: SceneEvent): void {
    const { tick, inputs } = this;
    if (this.furthest > tick || (inputs.at(-1)?.frame ?? 0) > tick) {
      const replaced = (old: SceneEvent): boolean =>
        old.frame > tick && "node" in old && "node" in input && old.node === input.node;
      const kept = inputs.filter((old) => !replaced(old));
      return this.setInputs([...kept, input].sort((a, b) => a.frame - b.frame));
    }
    this.forgetFuture();
    inputs.push(input);
    this.source.events.add(input);
    this.source.setEvents(this.source.events);
  }

  /** Between frames, takes inputs that differ only in the frames to come. */
  setInputs(inputs: readonly SceneEvent[]): void {
    this.inputs = [...inputs];
    this.forgetFuture();
    this.loadEvents();
  }

  /** Brings a fork to a moment that this run has passed. */
  *rewind(fork: RunSource, target: Cursor): Sliced {
    fork.restore(this.keyframes.latest(tickOf(fork, target)).keyframe);
    yield* advance(fork, target);
  }

  private within(target: Cursor): Cursor {
    return this.end ? earlier(target, this.end) : target;
  }

  /** Whether work at or after a cursor has been done. */
  private isPast(cursor: Cursor): boolean {
    const { last } = this.source;
    return last !== null && compareCursors(last, cursor) >= 0;
  }

  /** Restores a keyframe, if the target lies behind the cursor or a keyframe is nearer to it. */
  private approach(target: Cursor): void {
    const { tick, keyframe } = this.keyframes.latest(tickOf(this.source, target));
    if (!this.isPast(target) && tick <= this.tick) return;
    this.source.restore(keyframe);
    this.revisit = tickOf(this.source, target);
    this.readGauges(true);
  }

  private *samplePass(): Sliced {
    const { source } = this;
    const plotted = source.system.moving ? this.plots.map(({ gauge }) => gauge(source)) : undefined;
    this.passes.add({ ...(yield* this.heatRows.sample(source)), plotted });
  }

  /** Between ticks. A replay reads them again only at a tick that may be put on show. */
  private readGauges(mayBeShown: boolean): void {
    const { source, tick, plots } = this;
    if (plots.length === 0 || !knowsTick(source, tick)) return;
    for (const log of plots) if (mayBeShown || tick > log.lastAt) log.read(source, tick);
  }

  private finishTick(): void {
    const { source, tick } = this;
    const save = (): Keyframe => source.save();
    if (tick > this.furthest) this.convergence?.look(source);
    this.furthest = Math.max(this.furthest, tick);
    this.keyframes.offer(tick, save);
    if (tick === this.revisit) this.keyframes.keepRecent(tick, save);
  }

  private forgetFuture(): void {
    const { tick } = this;
    this.keyframes.dropAfter(tick);
    this.frames.dropAfter(tick);
    for (const log of this.plots) log.dropAfter(tick);
    this.faults.dropFrom(tick);
    this.furthest = tick;
    if (this.passes.substep.frame >= tick) this.passes = new PassLog(this.passes.substep);
    this.beforeAt = null;
  }

  private loadEvents(): void {
    this.source.setEvents(new Events([...this.model.events, ...this.inputs]));
  }
}

/** `look` sees the moment after each piece of work. */
export function* advance(source: RunSource, until: Cursor, look?: () => void): Sliced {
  const stop = look && ((): boolean => (look(), false));
  source.expect?.(until, stop ? "all" : "its end");
  while (source.advance(until, look ? WATCHED_SLICE : SLICE, stop) === "spent") yield source.waiting;
}
