import type { Derivation } from "../constraints/kind";
import type { Model } from "../model/model";
import type { Contacts } from "./contacts/contacts";
import { ORIGIN, Role, compareCursors, type Cursor } from "./cursor";
import { tryContact, tryItem, type DryRun } from "./dry-run";
import type { Events } from "./events";
import type { Halt, Keyframe, RunSource } from "./run-source";
import {
  constraintsOf,
  countOf,
  itemsOf,
  passesBefore,
  runSweep,
  type ItemSweep,
  type Stage,
  type Sweep,
} from "./stage";
import { State } from "./state";

/** All that a stepper is told of what it runs. */
export interface Program {
  /** In the order of their roles, and at most one for each. */
  readonly stages: readonly Stage[];
  /** The length of `State.carried`. */
  readonly carried?: number;
  /** How many numbers are kept for each row of a constraint or a contact. */
  readonly perRow?: number;
  /** These two are for a tape. */
  readonly end?: Cursor;
  knows?(cursor: Cursor): boolean;
  /** Part of each substep's last work item. */
  afterSubstep?(state: State): void;
}

/** Walks a cursor through a program's stages, as far as it is told and no further. It knows no physics. */
export class Stepper extends State implements RunSource {
  readonly stages: readonly Stage[];
  readonly end: Cursor | null;

  private readonly finished = { ...ORIGIN };
  private started = false;
  private readonly byRole: (Stage | undefined)[] = [];
  /** By role, the sweep that can be done whole. */
  private readonly wholeSweepOf: (ItemSweep | undefined)[];
  /** By role, how many passes are finished at the end of its stage. */
  private readonly passesAfter: readonly number[];

  constructor(
    model: Model,
    private readonly program: Program,
  ) {
    const { stages, carried = 0, perRow = 0, end = null } = program;
    super(model, passesBefore(stages, Role.done), carried, perRow);
    [this.stages, this.end] = [stages, end];
    for (const stage of stages) this.byRole[stage.role] = stage;
    this.wholeSweepOf = Object.values(Role).map((role) =>
      this.byRole[role]?.sweeps.find((sweep): sweep is ItemSweep => "wholePasses" in sweep),
    );
    this.passesAfter = Object.values(Role).map((role) => passesBefore(stages, (role + 1) as Role));
    this.enter(Role.events, 0);
  }

  get last(): Cursor | null {
    return this.started ? { ...this.finished } : null;
  }

  get hasPasses(): boolean {
    return (
      this.byRole[Role.solve]?.sweeps.some(
        (one) => one.over !== "contacts" && one.over !== "nodes" && countOf(one, this) > 0,
      ) ?? false
    );
  }

  knows(cursor: Cursor): boolean {
    return this.program.knows?.(cursor) ?? true;
  }

  stageAt({ role }: Cursor): Stage | undefined {
    return this.byRole[role];
  }

  get nextConstraint(): number {
    const next = this.locate();
    return (next && constraintsOf(next.sweep, this)?.[next.place]) ?? -1;
  }

  get nextContact(): number {
    const next = this.locate();
    return next?.sweep.over === "contacts" ? next.place : -1;
  }

  get nextNode(): number {
    const next = this.locate();
    return next?.sweep.over === "nodes" ? (itemsOf(next.sweep, this)?.[next.place] ?? -1) : -1;
  }

  get nextSolvesAll(): boolean {
    const sweep = this.locate()?.sweep;
    return sweep?.over === "system" && sweep.solvesAll === true;
  }

  itemOf(c: number): number {
    let before = 0;
    for (const sweep of this.sweeps) {
      const place = constraintsOf(sweep, this)?.indexOf(c) ?? -1;
      if (place >= 0) return before + place;
      before += countOf(sweep, this);
    }
    return -1;
  }

  tryNext(derivation?: Derivation): DryRun | null {
    const { sweep, place = 0 } = this.locate() ?? {};
    if (!sweep || sweep.over === "system") return null;
    return tryItem(sweep, this, itemsOf(sweep, this)?.[place] ?? place, derivation);
  }

  describeNext(
    derivation: Derivation = { term() {} },
    motion?: Float64Array,
  ): { name: string; note: string } | null {
    const sweep = this.locate()?.sweep;
    if (sweep?.over !== "system") return null;
    return {
      name: sweep.name ?? this.stageAt(this.at)?.name ?? "",
      note: sweep.describe(this, derivation, motion),
    };
  }

  tryConstraint(c: number, derivation?: Derivation): DryRun {
    const over = this.isSpring(c) ? "springs" : "constraints";
    const sweeps = [this.at.role, Role.solve, Role.forces].flatMap((role) => this.byRole[role]?.sweeps ?? []);
    const sweep = sweeps.find((one): one is ItemSweep => one.over === over);
    return tryItem(sweep ?? null, this, c, derivation);
  }

  tryContact(contacts: Contacts, place: number, derivation?: Derivation): DryRun | null {
    const roles = this.contacts.count > 0 ? [this.at.role, Role.solve] : [Role.solve];
    const sweeps = roles.flatMap((role) => this.byRole[role]?.sweeps ?? []);
    const sweep = sweeps.find((one): one is ItemSweep => one.over === "contacts");
    return sweep ? tryContact(sweep, this, contacts, place, derivation) : null;
  }

  get firstContactItem(): number {
    const place = this.sweeps.findIndex(({ over }) => over === "contacts");
    return place < 0 ? -1 : this.sweeps.slice(0, place).reduce((sum, one) => sum + countOf(one, this), 0);
  }

  advance(until: Cursor, budget = Infinity, stop?: () => boolean): Halt {
    let left = budget;
    while (compareCursors(this.next, until) < 0) {
      const stage = this.byRole[this.next.role];
      if (!stage) return "done";
      if (left <= 0) return "spent";
      left -= stop
        ? this.work(stage, until, 1)
        : this.workInBulk(stage, until, budget) || this.work(stage, until, left);
      if (stop?.()) return "stopped";
    }
    return "arrived";
  }

  save(): Keyframe {
    return {
      cursor: this.cursor,
      last: this.last,
      arena: this.arena.slice(),
      contacts: this.contacts.memory,
    };
  }

  restore({ cursor, last, arena, contacts }: Keyframe): void {
    this.load(arena);
    this.contacts.memory = contacts;
    this.system.h = this.substepIn(cursor.frame);
    Object.assign(this.next, cursor);
    Object.assign(this.finished, last);
    this.started = last !== null;
    if (this.system.moving) this.enter(Role.events, 0);
  }

  fork(): RunSource {
    const fork = new Stepper(this.model, this.program);
    fork.setEvents(this.events);
    return fork;
  }

  setEvents(events: Events): void {
    if (!this.end) this.events = events;
    this.enter(Role.events, 0);
  }

  private get sweeps(): readonly Sweep[] {
    return this.byRole[this.next.role]?.sweeps ?? [];
  }

  /** The sweep that has the next work item, and its place there. */
  private locate(): { sweep: Sweep; place: number } | null {
    let place = this.next.item;
    for (const sweep of this.sweeps) {
      const count = countOf(sweep, this);
      if (place < count) return { sweep, place };
      place -= count;
    }
    return null;
  }

  /** Of a pass, or of its sweeps before one. */
  private itemsIn({ sweeps }: Stage, before?: Sweep): number {
    let items = 0;
    for (let place = 0; place < sweeps.length && sweeps[place] !== before; place++)
      items += countOf(sweeps[place], this);
    return items;
  }

  private endsInPass(until: Cursor): boolean {
    return until.item > 0 && compareCursors({ ...until, item: this.next.item }, this.next) === 0;
  }

  /** Does up to `most` items of the current pass or stage, and returns what that cost. */
  private work(stage: Stage, until: Cursor, most: number): number {
    const { next } = this;
    let limit = Math.min(
      next.item + Math.ceil(most / (stage.cost ?? 1)),
      this.endsInPass(until) ? until.item : Infinity,
    );
    let [cost, items] = [0, 0];
    for (const sweep of stage.sweeps) {
      const count = countOf(sweep, this);
      // It is offered whole before it is begun.
      if (items > next.item && count > 0 && sweep === this.wholeSweepOf[stage.role])
        limit = Math.min(limit, items);
      const first = Math.max(next.item - items, 0);
      const end = Math.min(limit - items, count);
      if (first < end) cost += runSweep(sweep, this, first, end);
      items += count;
    }
    this.finishItems(stage, next.pass, Math.min(limit, items), items);
    return cost * (stage.cost ?? 1);
  }

  /** Offers a sweep that is about to begin all its whole passes before `until`. Returns their cost, or 0 if none was done. */
  private workInBulk(stage: Stage, until: Cursor, budget: number): number {
    const { next } = this;
    const sweep = this.wholeSweepOf[stage.role];
    if (!sweep?.wholePasses || next.item !== this.itemsIn(stage, sweep)) return 0;
    const count = countOf(sweep, this);
    const items = this.itemsIn(stage);
    if (count === 0 || (this.endsInPass(until) && until.item < next.item + count)) return 0;
    const endsHere = next.frame === until.frame && next.substep === until.substep && until.role < Role.finish;
    const end = Math.min(
      endsHere ? until.pass : Infinity,
      this.system.moving ? this.passesAfter[stage.role] : Infinity,
    );
    // Any other sweeps come between one pass's constraints and the next's.
    const passes = sweep.wholePasses(this, count < items ? 1 : Math.max(1, end - next.pass), budget);
    if (passes === 0) return 0;
    if (passes === "busy") return budget;
    this.finishItems(stage, next.pass + passes - 1, next.item + count, items);
    return passes * count;
  }

  /** Moves on, now that `done` of a pass's `items` are finished. */
  private finishItems(stage: Stage, pass: number, done: number, items: number): void {
    this.noteFinished(pass, done - 1);
    if (done < items) this.next.item = done;
    else if (stage.passes === undefined) this.enter(stage.role + 1, pass);
    else this.enter(stage.role, pass + 1);
  }

  private noteFinished(pass: number, item: number): void {
    const { next, finished } = this;
    finished.frame = next.frame;
    finished.substep = next.substep;
    finished.role = next.role;
    finished.pass = pass;
    finished.item = item;
    this.started = true;
    this.version++;
  }

  /** Goes to the first work from a role on: the cursor never rests on a stage with nothing to do. */
  private enter(from: number, passesDone: number): void {
    const { next, end } = this;
    next.pass = passesDone;
    next.item = 0;
    for (next.role = from as Role; next.role < Role.done; next.role++) {
      if (end && compareCursors(next, end) >= 0) break;
      if (this.hasWork()) return;
      if (this.system.moving) next.pass = this.passesAfter[next.role];
    }
    if (next.role < Role.done || !this.system.moving) return void (next.role = Role.done);

    this.program.afterSubstep?.(this);
    next.substep = (next.substep + 1) % this.model.solver.substeps;
    if (next.substep === 0) next.frame++;
    this.enter(Role.events, 0);
  }

  private hasWork(): boolean {
    const { role, pass } = this.next;
    const stage = this.byRole[role];
    if (!stage) return false;
    if (this.system.moving)
      return (stage.passes === undefined || pass < this.passesAfter[role]) && this.itemsIn(stage) > 0;
    // A still solve makes passes without end. With nothing to project, it takes the springs' forces once.
    if (role === Role.solve) return pass > 0 || this.hasPasses;
    return role === Role.forces && !this.hasPasses && this.itemsIn(stage) > 0;
  }
}
