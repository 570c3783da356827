import { KINDS } from "../constraints/registry";
import { Rows } from "../constraints/rows";
import { ConstraintState, type System } from "../constraints/system";
import { scale } from "../math/dense";
import { frameLength, slowFramesOf } from "../model/clock";
import { startingSystem, substepLength, type Model } from "../model/model";
import { Contacts } from "./contacts/contacts";
import { ORIGIN, type Cursor } from "./cursor";
import { Events } from "./events";
import { Schedule } from "./schedule";

/**
 * All that changes during a run, and all that a method works on. What outlasts a frame (or a pass of a still solve)
 * lies in one arena, so a keyframe is one copy, with the contacts' `memory` beside it. The rest is scratch, which each
 * substep fills before it reads it.
 */
export class State {
  readonly arena: Uint8Array;
  readonly system: System;
  /** What a method keeps from one pass or substep to the next, besides λ. */
  readonly carried: Float64Array;
  /** What it keeps for the constraints' rows: `perRow` numbers for each. Constraint c's start at `keptStart[c]`. */
  readonly kept: Float64Array;
  readonly keptStart: Int32Array;
  /** `active` while a constraint takes part, else `disabled` or `broken`. */
  readonly life: Uint8Array;

  /** The pose before the predict phase. */
  readonly previous: Float64Array;
  readonly forces: Float64Array;
  /** Corrections that wait for the end of a sweep. */
  readonly pending: Float64Array;
  /** This substep's, from when its method finds them. Empty between substeps. */
  readonly contacts: Contacts;
  events: Events;
  /** Counts up whenever the state changes. */
  version = 0;

  protected readonly next = { ...ORIGIN };
  private cachedSchedule: Schedule | null = null;
  private readonly motors: number[] = [];

  constructor(
    readonly model: Model,
    readonly passes: number,
    carriedLength: number,
    readonly perRow = 0,
  ) {
    const { nodes, constraints } = model;
    this.keptStart = keptStarts(model, perRow);
    for (let c = 0; c < constraints.count; c++) if (KINDS[constraints.kind[c]].motor) this.motors.push(c);
    const lengths = [
      nodes.pose.length,
      nodes.velocity.length,
      constraints.multiplierStart[constraints.count],
      carriedLength,
      this.keptStart.at(-1) ?? 0,
      (this.motors.at(-1) ?? -1) + 1,
    ];
    this.arena = new Uint8Array(8 * lengths.reduce((sum, length) => sum + length) + constraints.count);
    let offset = 0;
    const [pose, velocity, multipliers, carried, kept, goals] = lengths.map((length) => {
      offset += 8 * length;
      return new Float64Array(this.arena.buffer, offset - 8 * length, length);
    });
    this.carried = carried;
    this.kept = kept;
    this.life = this.arena.subarray(offset);
    pose.set(nodes.pose);
    velocity.set(nodes.velocity);
    for (let c = 0; c < constraints.count; c++) {
      this.life[c] = constraints.enabled[c] ? ConstraintState.active : ConstraintState.disabled;
    }

    this.previous = nodes.pose.slice();
    this.forces = new Float64Array(velocity.length);
    this.pending = new Float64Array(pose.length);
    this.system = {
      count: constraints.count,
      kind: constraints.kind,
      endStart: constraints.endStart,
      ends: constraints.ends,
      paramStart: constraints.paramStart,
      params: constraints.params,
      multiplierStart: constraints.multiplierStart,
      particleCount: nodes.particleCount,
      nodeCount: nodes.count,
      dimension: model.dimension,
      moving: model.world !== null,
      h: substepLength(model),
      inverseMass: nodes.inverseMass.slice(),
      inverseInertia: nodes.inverseInertia,
      pose,
      velocity,
      multipliers,
      goals,
    };
    this.aimMotors();
    this.contacts = new Contacts(model, this.system, perRow);
    this.events = new Events(model.events);
  }

  get at(): Cursor {
    return this.next;
  }

  get cursor(): Cursor {
    return { ...this.next };
  }

  get schedule(): Schedule {
    return (this.cachedSchedule ??= new Schedule(this.model, this.life, this.system));
  }

  orderAt(cursor: Cursor): Int32Array {
    return this.schedule.orderOf(this.passNumber(cursor));
  }

  /** From the start of the run. */
  passNumber({ frame, substep, pass }: Cursor): number {
    return (frame * this.model.solver.substeps + substep) * this.passes + pass;
  }

  keptFor(c: number): Float64Array {
    return this.kept.subarray(this.keptStart[c] ?? 0, this.keptStart[c + 1] ?? 0);
  }

  setLife(c: number, life: ConstraintState): void {
    this.life[c] = life;
    this.cachedSchedule = null;
  }

  /** h in a frame, counted from 1. */
  substepIn(frame: number): number {
    const { model } = this;
    return model.world && slowFramesOf(model.events).length > 0
      ? frameLength(model, frame) / model.solver.substeps
      : substepLength(model);
  }

  /** Between frames. λ is a force times h², and the forces stay as they are. */
  changeSubstep(h: number): void {
    const { system, kept, perRow } = this;
    if (h === system.h) return;
    const factor = (h / system.h) * (h / system.h);
    scale(system.multipliers, factor);
    for (let i = 0; i < kept.length; i += perRow) kept[i] *= factor;
    this.contacts.scaleMemory(factor);
    system.h = h;
  }

  /** Between substeps. */
  aimMotors(): void {
    const { system, life } = this;
    for (const c of this.motors)
      KINDS[system.kind[c]].motor?.aim(system, c, this.version > 0 && life[c] === ConstraintState.active);
  }

  protected isSpring(c: number): boolean {
    return KINDS[this.system.kind[c]].force !== undefined;
  }

  /** Goes back to a copy of the arena. */
  protected load(arena: Uint8Array): void {
    const saved = arena.subarray(this.life.byteOffset);
    for (let c = 0; c < saved.length && this.cachedSchedule; c++)
      if (saved[c] !== this.life[c]) this.cachedSchedule = null;
    this.arena.set(arena);
    this.forces.fill(0);
    this.pending.fill(0);
    this.system.inverseMass.set(this.model.nodes.inverseMass);
    this.contacts.clear();
    this.version++;
  }
}

function keptStarts(model: Model, perRow: number): Int32Array {
  if (perRow === 0) return new Int32Array(0);
  const [system, rows] = [startingSystem(model), new Rows()];
  const starts = new Int32Array(system.count + 1);
  for (let c = 0; c < system.count; c++)
    starts[c + 1] = starts[c] + (KINDS[system.kind[c]].force ? 0 : perRow * rows.readOne(system, c).count);
  return starts;
}
