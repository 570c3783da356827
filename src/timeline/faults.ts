import type { Sliced } from "../base/slices";
import { compareCursors, type Cursor } from "../solver/cursor";
import { Health, divergenceBound, healthOf } from "../solver/outcome";
import type { RunState } from "../solver/run-source";
import { endOfStage, startOfTick, tickOf } from "./boundaries";
import { describeFault, type Fault } from "./describe-fault";

export type FaultLevel = Exclude<Health, typeof Health.sound>;

/** What it takes of a run to find a fault in it. */
interface Replay {
  readonly source: RunState;
  readonly cursor: Cursor;
  readonly tick: number;
  jump(target: Cursor): Sliced;
  travel(until: Cursor): Sliced<unknown>;
}

const LEVELS = [Health.runaway, Health.nonFinite] as const;

/** Where a run first runs away, and first holds a NaN or an infinity. Looked for per tick, then located by replay. */
export class Faults {
  private readonly ticks = new Map<FaultLevel, number>();
  private readonly located = new Map<FaultLevel, Fault>();

  /** The last tick that went beyond the bound and came back before its end. */
  private cameBack = -1;

  constructor(private readonly run: Replay) {}

  /** Checks the state after some of a tick's work. */
  look(tick: number): void {
    if (this.ticks.has(Health.nonFinite)) return;
    const health = healthOf(this.run.source);
    if (health === Health.runaway && tick === this.cameBack) return;
    for (const level of LEVELS) if (health >= level && !this.ticks.has(level)) this.ticks.set(level, tick);
  }

  /** The tick whose work first ran away, counted from 1, or null. */
  get divergedIn(): number | null {
    const before = this.ticks.get(Health.runaway);
    return before === undefined ? null : before + 1;
  }

  /** Whether a fault of this level has been seen, but not yet located. */
  isUnlocated(level: FaultLevel): boolean {
    return this.ticks.has(level) && !this.located.has(level);
  }

  /** The first fault of this level among the moments that the run has been to. It may move the cursor. */
  *find(level: FaultLevel): Sliced<Fault | null> {
    const tick = this.ticks.get(level);
    if (tick !== undefined && !this.located.has(level)) {
      // A free run looks only at the ends of ticks, and a run that is stepped must name the same one.
      yield* this.run.jump(startOfTick(this.run.source, tick + 1));
      if (healthOf(this.run.source) >= level) this.located.set(level, yield* this.locate(level, tick));
      else {
        this.cameBack = tick;
        this.ticks.delete(level);
      }
    }
    return this.located.get(level) ?? null;
  }

  dropFrom(tick: number): void {
    if (this.cameBack >= tick) this.cameBack = -1;
    for (const [level, found] of this.ticks) {
      if (found < tick) continue;
      this.ticks.delete(level);
      this.located.delete(level);
    }
  }

  /** Finds the stage or pass that goes wrong, then halves it down to one piece of work. */
  private *locate(level: FaultLevel, tick: number): Sliced<Fault> {
    const { run } = this;
    const { source: state } = run;
    // A velocity can be infinite a tick before it moves anything. Nothing less counts in that tick.
    const isBad = (): boolean =>
      worstValue(state).health >=
      (state.last && tickOf(state, state.last) >= tick ? level : Health.nonFinite);
    yield* run.jump(startOfTick(state, Math.max(0, tick - 1)));
    let start: Cursor;
    do {
      start = run.cursor;
      yield* run.travel(endOfStage(start));
    } while (!isBad() && compareCursors(run.cursor, start) > 0 && run.tick <= tick);

    let low = start.item;
    let high = state.last?.item ?? low;
    while (low < high) {
      const middle = (low + high) >> 1;
      yield* run.jump({ ...start, item: middle + 1 });
      if (isBad()) high = middle;
      else low = middle + 1;
    }
    yield* run.jump({ ...start, item: low + 1 });
    const after = worstValue(state);
    yield* run.jump({ ...start, item: low });
    return describeFault(state, after.health === Health.nonFinite, after.node);
  }
}

/** Also looks at what has not reached the pose yet: velocities, summed forces and pending corrections. */
function worstValue({ model, forces, pending, system }: RunState): { health: Health; node: number } {
  const { pose, velocity, nodeCount, particleCount } = system;
  const nodeAt = (i: number, stride: number): number =>
    i < 3 * nodeCount ? Math.floor(i / 3) : particleCount + Math.floor((i - 3 * nodeCount) / stride);
  for (let i = 0; i < velocity.length; i++) {
    if (!Number.isFinite(velocity[i] + forces[i])) return { health: Health.nonFinite, node: nodeAt(i, 3) };
  }
  let furthest = 0;
  let node = 0;
  for (let i = 0; i < pose.length; i++) {
    const reach = Math.abs(pose[i] + pending[i]);
    if (!Number.isFinite(reach)) return { health: Health.nonFinite, node: nodeAt(i, 4) };
    if (reach > furthest) [furthest, node] = [reach, nodeAt(i, 4)];
  }
  return { health: furthest > divergenceBound(model) ? Health.runaway : Health.sound, node };
}
