import type { Kind } from "../constraints/kind";
import { rod } from "../constraints/rod";
import type { ConstraintState, System } from "../constraints/system";
import type { Model } from "../model/model";
import { Contacts } from "./contacts/contacts";
import { liftAtStart, liftSunkBoxes } from "./contacts/lift";
import { projectContact } from "./contacts/project";
import { respondToContacts } from "./contacts/respond";
import { ORIGIN, Phase, compareCursors, type Cursor } from "./cursor";
import { Events, applyEvents, releaseCarried } from "./events";
import { applyPending, breakOverloaded, dampVelocities } from "./phases";
import { standardRules, type Rules } from "./rules";
import { Schedule } from "./schedule";
import { State } from "./state";

/** Why `advance` returned: it reached `until`, `stop` said so, the budget ran out, or no work is left. */
export type Halt = "arrived" | "stopped" | "spent" | "done";

/** A run's whole state at the start of a frame, or of a pass in a still solve. */
export interface Keyframe {
  readonly cursor: Cursor;
  readonly last: Cursor | null;
  readonly arena: Uint8Array;
}

const commonest = rod.project;

type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };

/** Takes a model through its phases, as far as it is told and no further. */
export class Solver {
  readonly system: System;
  /** This substep's, from the predict phase to the velocity phase. Empty at all other times. */
  readonly contacts: Contacts;
  events: Events;
  /** Counts up whenever the state changes. */
  version = 0;

  private readonly next: Mutable<Cursor> = { ...ORIGIN };
  private readonly finished: Mutable<Cursor> = { ...ORIGIN };
  private started = false;
  private cachedSchedule: Schedule | null = null;
  private readonly projections: readonly Kind["project"][];

  constructor(
    readonly model: Model,
    readonly rules: Rules = standardRules(model),
    readonly state = new State(model),
  ) {
    this.projections = rules.kinds.map((kind) => kind.project);
    this.system = this.state.system;
    this.contacts = new Contacts(model, this.system);
    this.events = new Events(model.events);
    this.enterFrame();
  }

  /** The work that is next. This object changes as the solver advances: `cursor` gives one to keep. */
  get at(): Cursor {
    return this.next;
  }

  get cursor(): Cursor {
    return { ...this.next };
  }

  /** The work that was done last, or null at the start. */
  get last(): Cursor | null {
    return this.started ? { ...this.finished } : null;
  }

  get schedule(): Schedule {
    return (this.cachedSchedule ??= new Schedule(this.model, this.rules.kinds, this.state.life, this.system));
  }

  /** The order of the pass at a cursor in the current substep. */
  orderAt({ frame, substep, pass }: Cursor): Int32Array {
    return this.schedule.orderOf((frame * this.model.solver.substeps + substep) * this.rules.passes + pass);
  }

  /** The constraint whose projection or force is next, or -1 if other work is. */
  get nextConstraint(): number {
    const { phase, item } = this.next;
    if (phase === Phase.forces) return this.schedule.springs[item];
    return phase === Phase.pass ? (this.orderAt(this.next)[item] ?? -1) : -1;
  }

  /** The place in `contacts` of the one whose projection is next, or -1 if other work is. */
  get nextContact(): number {
    const { phase, item } = this.next;
    return phase === Phase.pass ? Math.max(item - this.schedule.positional.length, -1) : -1;
  }

  /** The factor on constraint c's correction. */
  scaleOf(c: number): number {
    const { omega } = this.model.solver;
    return this.rules.method === "jacobi-averaged" ? omega / this.schedule.crowding[c] : omega;
  }

  setLife(c: number, life: ConstraintState): void {
    this.state.life[c] = life;
    this.cachedSchedule = null;
  }

  /**
   * Works until the cursor is at or past `until`, or for about `budget` projections.
   * With `stop` it goes one piece of work at a time, and asks after each.
   */
  advance(until: Cursor, budget = Infinity, stop?: () => boolean): Halt {
    let left = budget;
    while (compareCursors(this.next, until) < 0) {
      if (this.next.phase === Phase.done) return "done";
      if (left <= 0) return "spent";
      left -= stop ? this.work(until, 1) : this.workInBulk(until, budget) || this.work(until, left);
      if (stop?.()) return "stopped";
    }
    return "arrived";
  }

  /** Only between frames, or between the passes of a still solve. */
  save(): Keyframe {
    return { cursor: this.cursor, last: this.last, arena: this.state.arena.slice() };
  }

  restore({ cursor, last, arena }: Keyframe): void {
    if (this.state.restore(arena)) this.cachedSchedule = null;
    this.version++;
    this.contacts.clear();
    Object.assign(this.next, cursor);
    Object.assign(this.finished, last);
    this.started = last !== null;
    if (this.system.moving) this.enterFrame();
  }

  /** Between frames, takes a new list of events for the frames to come. */
  setEvents(events: Events): void {
    this.events = events;
    this.enterFrame();
  }

  /** Offers the rules all the whole passes that lie before `until`. Returns what they cost, or 0 if none was done. */
  private workInBulk(until: Cursor, budget: number): number {
    const { next, finished, rules, contacts } = this;
    if (next.phase !== Phase.pass || next.item > 0 || !rules.wholePasses) return 0;
    const endsHere =
      next.frame === until.frame && next.substep === until.substep && until.phase === Phase.pass;
    const end = Math.min(endsHere ? until.pass : Infinity, this.system.moving ? rules.passes : Infinity);
    // Contacts come between one pass's constraints and the next's.
    const passes = rules.wholePasses(
      this,
      Math.min(end - next.pass, contacts.count > 0 ? 1 : Infinity),
      budget,
    );
    if (passes === 0) return 0;
    if (passes === "busy") return budget;

    const { length } = this.schedule.positional;
    Object.assign(finished, next);
    finished.pass += passes - 1;
    finished.item = length - 1;
    this.started = true;
    this.version++;
    if (contacts.count > 0) next.item = length;
    else this.enterPass(next.pass + passes);
    return passes * length;
  }

  /** Does up to `most` items of the current phase, and returns what that cost. */
  private work(until: Cursor, most: number): number {
    const { next, finished } = this;
    finished.frame = next.frame;
    finished.substep = next.substep;
    finished.phase = next.phase;
    finished.pass = next.pass;
    finished.item = next.item;
    this.started = true;
    this.version++;

    if (next.phase === Phase.pass || next.phase === Phase.forces) {
      const sameList =
        next.frame === until.frame &&
        next.substep === until.substep &&
        next.phase === until.phase &&
        next.pass === until.pass;
      const first = next.item;
      const limit = Math.min(first + Math.ceil(most), sameList ? until.item : Infinity);
      const end = next.phase === Phase.pass ? this.project(first, limit) : this.addForces(first, limit);
      finished.item = end - 1;
      return end - first;
    }

    if (next.phase === Phase.events) {
      applyEvents(this, next.frame + 1);
      this.enterSubstep();
    } else if (next.phase === Phase.predict) {
      if (next.frame === 0 && next.substep === 0) liftAtStart(this.contacts, this.schedule);
      liftSunkBoxes(this.contacts);
      this.rules.predict(this);
      this.state.forces.fill(0);
      this.contacts.find(this.schedule);
      this.enterPass(0);
    } else this.finishSubstep();
    return 1 + this.system.nodeCount;
  }

  private addForces(first: number, limit: number): number {
    const { system, state } = this;
    const { springs } = this.schedule;
    const end = Math.min(limit, springs.length);
    for (let place = first; place < end; place++) {
      const c = springs[place];
      this.rules.kinds[system.kind[c]].force?.(system, c, state.forces);
    }
    if (end < springs.length) this.next.item = end;
    else this.enter(system.moving ? Phase.predict : Phase.done, 0);
    return end;
  }

  private project(first: number, limit: number): number {
    const { system, rules, next, contacts } = this;
    const order = this.orderAt(next);
    const total = order.length + contacts.count;
    const end = Math.min(limit, total);
    if (first === 0) rules.beforePass?.(this);
    if (first < order.length) this.projectConstraints(order, first, Math.min(end, order.length));
    for (let place = Math.max(first, order.length); place < end; place++) {
      projectContact(contacts, place - order.length, system.pose, this.model.solver.omega);
    }
    if (end < total) {
      next.item = end;
      return end;
    }
    rules.afterPass?.(this);
    this.enterPass(next.pass + 1);
    return end;
  }

  private projectConstraints(order: Int32Array, first: number, end: number): void {
    const { system, rules, projections } = this;
    const { pose, kind } = system;
    const waits = rules.method !== "gauss-seidel";
    const to = waits ? this.state.pending : pose;
    for (let place = first; place < end; place++) {
      const c = order[place];
      const project = projections[kind[c]];
      // The same call twice: an engine inlines a call only if it has always led to one function.
      if (project === commonest) commonest?.(system, c, pose, to, this.scaleOf(c));
      else project?.(system, c, pose, to, this.scaleOf(c));
    }
    if (waits && end === order.length) applyPending(this);
  }

  private finishSubstep(): void {
    const { next } = this;
    this.rules.deriveVelocities(this);
    dampVelocities(this);
    respondToContacts(this.contacts);
    this.contacts.clear();
    breakOverloaded(this);
    if (++next.substep < this.model.solver.substeps) return this.enterSubstep();
    next.substep = 0;
    releaseCarried(this, ++next.frame);
    this.enterFrame();
  }

  // The cursor never rests on a phase with nothing to do: these skip to the first work there is.

  private enterFrame(): void {
    if (this.system.moving && this.events.during(this.next.frame + 1).length > 0) this.enter(Phase.events, 0);
    else this.enterSubstep();
  }

  private enterSubstep(): void {
    const { positional, springs } = this.schedule;
    if (!this.system.moving && positional.length > 0) this.enterPass(0);
    else if (springs.length > 0) this.enter(Phase.forces, 0);
    else this.enter(this.system.moving ? Phase.predict : Phase.done, 0);
  }

  private enterPass(pass: number): void {
    const { passes } = this.rules;
    const idle = this.schedule.positional.length + this.contacts.count === 0;
    const over = this.system.moving && (pass >= passes || idle);
    if (over) this.enter(Phase.velocities, passes);
    else this.enter(Phase.pass, pass);
  }

  private enter(phase: Phase, pass: number): void {
    this.next.phase = phase;
    this.next.pass = pass;
    this.next.item = 0;
  }
}
