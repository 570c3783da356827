import { KINDS } from "../../constraints/registry";
import { constraintElement, Rows } from "../../constraints/rows";
import type { System } from "../../constraints/system";
import { difference, largest } from "../../math/dense";
import { magnitude, ZERO } from "../../math/vec3";
import type { Model } from "../../model/model";
import { startOfFrame } from "../../solver/cursor";
import { measureEnergy, type Energy } from "../../solver/measure";
import type { RunState } from "../../solver/run-source";
import { Solver } from "../../solver/solver";
import { isDriven, motorsOf } from "../drives";
import { isSoftBody, sizeOf, traitsOf } from "../structure";
import { figure, framesPerSecond } from "../words";
import { frameWork, type WorkLimits } from "../work";

/** The frames that show how lively a scene is meant to be. */
const OPENING = 30;

/** A run's energy at the end of each frame, from its last event on. */
export class EnergyRecord {
  readonly total: number[] = [];
  readonly kinetic: number[] = [];
  /** What drag takes in each frame. */
  private readonly dragged: number[] = [];
  /** The frames just before the first event. */
  private readonly early: Energy[] = [];

  /** Links that are `strained` at the opening hold energy that no formula counts, and get longer to show it. */
  constructor(
    private readonly model: Model,
    private readonly strained: boolean,
  ) {}

  take({ kinetic, potential }: Energy, { inverseMass, h }: System, motion: Float64Array): void {
    const { drag = 0, dt = 0 } = this.model.world ?? {};
    let twice = 0;
    for (let i = 0; drag > 0 && i < 3 * inverseMass.length; i++) {
      const w = inverseMass[Math.floor(i / 3)];
      if (w > 0) twice += (motion[i] * motion[i]) / w;
    }
    this.dragged.push((twice * drag * dt) / (1 + drag * h));
    this.total.push(kinetic + potential);
    this.kinetic.push(kinetic);
  }

  takeEarly({ kinetic, potential }: Energy): void {
    if (this.early.push({ kinetic, potential }) > OPENING) this.early.shift();
  }

  /** What slow frames add to a scene with springs, if that is more than it had in motion. Drag may hide it later. */
  flung(): number | null {
    const { model, early } = this;
    if (early.length < OPENING / 3 || !hasSprings(model) || isDriven(model)) return null;
    if (model.events.some(({ type }) => type !== "dt")) return null;
    const before = highest(early.map(({ kinetic, potential }) => kinetic + potential));
    const gain = highest(this.total.slice(0, OPENING)) - before;
    return gain > Math.max(highest(early.map(({ kinetic }) => kinetic)), this.noticeable) ? gain : null;
  }

  /** Whether it still moves at its end with a fair part of the most energy that it ever had in motion. */
  get isLively(): boolean {
    return highest(lastQuarter(this.kinetic)) > 1e-3 * highest(this.kinetic);
  }

  /** Whether it moves much faster than it did a while ago, as when something has begun to slip. */
  isGathering(frames: number): boolean {
    return highest(this.kinetic.slice(-frames)) > 2 * highest(this.kinetic.slice(-3 * frames, -frames));
  }

  /** The most that it reaches, if that is over the ceiling. A spring's energy swings, so with one only the end counts. */
  gained(): number | null {
    const most = highest(hasSprings(this.model) ? lastQuarter(this.total) : this.total);
    return most > this.ceiling() ? most : null;
  }

  /** What the solver puts in over the last quarter, if drag only hides that: the motion never dies down. */
  fed(): number | null {
    const total = lastQuarter(this.total);
    const dragged = lastQuarter(this.dragged).reduce((sum, one) => sum + one, 0);
    const fed = dragged - (highest(total) - (total.at(-1) ?? 0));
    return !isDriven(this.model) && fed > Math.max(dragged / 2, this.noticeable) ? fed : null;
  }

  /** "enough to lift all that moves by 3", or "28 times what it began with". */
  describeGain(): string {
    const [first] = this.total;
    const most = this.gained() ?? first + (this.flung() ?? 0);
    const weight = totalWeight(this.model);
    if (most === first) return "as fast as its drag takes it, so it never comes to rest";
    if (weight > 0) return `enough to lift all that moves by ${figure((most - first) / weight)}`;
    return first > 0 ? `${figure(most / first)} times what it began with` : `${figure(most)} from none`;
  }

  /** Its opening energy, plus half of what that had in motion, or enough to lift it a twentieth of its size. */
  ceiling(): number {
    const { model, total, kinetic } = this;
    if (isDriven(model) || total.length < 2 * OPENING) return Infinity;
    const opening = this.strained ? Math.max(OPENING, total.length >> 2) : OPENING;
    return (
      highest(total.slice(0, opening)) + Math.max(highest(kinetic.slice(0, opening)) / 2, this.noticeable)
    );
  }

  private get noticeable(): number {
    const { model } = this;
    const mass = massOf(model);
    const size = sizeOf(model);
    const lift = 0.05 * size * mass * magnitude(model.world?.gravity ?? ZERO);
    return Math.max(lift, mass * ((1e-4 * size) / (model.world?.dt ?? 1)) ** 2);
  }
}

function hasSprings({ constraints }: Model): boolean {
  return constraints.kind.some((kind) => KINDS[kind].force);
}

function massOf({ nodes }: Model): number {
  return nodes.inverseMass.reduce((sum, w) => sum + (w > 0 ? 1 / w : 0), 0);
}

export function totalWeight(model: Model): number {
  return massOf(model) * magnitude(model.world?.gravity ?? ZERO);
}

export function totalEnergy(state: RunState): number {
  const { kinetic, potential } = measureEnergy(state);
  return kinetic + potential;
}

function highest(values: readonly number[]): number {
  return values.reduce((a, b) => Math.max(a, b), -Infinity);
}

function lastQuarter(values: readonly number[]): number[] {
  return values.slice(-(values.length >> 2));
}

export interface Loss {
  /** The share of the motion's energy that is left after so many frames. */
  readonly left: number;
  readonly frames: number;
  /** What is left with far shorter steps, where a rope can snap taut or a joint hit its limit. Otherwise 1. */
  readonly leftAtBest: number;
}

const SECONDS = 10;
const FINER = 32;
/** A scene is in motion if it starts with speed, or this share of its size away from where it belongs. */
const DISPLACED = 0.05;

/**
 * For a scene in which nothing is meant to take energy. The motion's energy is what it starts with, over what it
 * has at `rest`. Null if the motion is too small to see, or is mostly its sagging from the pose where it `belongs`.
 */
export function findLoss(
  record: EnergyRecord,
  rest: Solver,
  belongs: Float64Array,
  limits: WorkLimits,
  known?: Loss | null,
): Loss | null {
  const { model, system, schedule } = rest;
  const { world, nodes, solver } = model;
  const constraints = [...schedule.positional, ...schedule.springs];
  const isDamped = (c: number): boolean => Boolean(traitsOf(system, c).damping) || isSoftBody(system, c);
  if (!world || world.drag > 0 || model.events.length > 0 || constraints.some(isDamped)) return null;
  if (motorsOf(model).length > 0) return null;
  if (nodes.bodies.some(({ angularDrag, motion }) => angularDrag > 0 && motion === "dynamic")) return null;
  const second = Math.round(framesPerSecond(world));
  const frames = Math.min(SECONDS * second, record.total.length - 1);
  const floor = measureEnergy(rest).potential;
  const ideal = new Solver(model);
  ideal.system.pose.set(belongs);
  const motion = record.total[0] - floor;
  const displaced = largest(difference(nodes.pose, belongs).subarray(0, 3 * nodes.count));
  const moves = record.kinetic[0] > 0 || displaced > DISPLACED * sizeOf(model);
  if (!moves || !(motion > 0 && record.total[0] - measureEnergy(ideal).potential > motion / 2)) return null;

  const leftOf = (energy: number): number => Math.min(1, Math.max(0, (energy - floor) / motion));
  // A spring's energy swings about its true value within each period.
  const first = schedule.springs.length > 0 ? Math.max(0, frames - second) : frames;
  const left = leftOf(highest(record.total.slice(first, frames + 1)));
  const rows = new Rows().read(constraints.map((c) => constraintElement(system, c)));
  if (known || left > 0.9 || !rows.oneSided.includes(true))
    return { left, frames, leftAtBest: known?.leftAtBest ?? 1 };
  const substeps = FINER * solver.substeps;
  const finer = new Solver({ ...model, solver: { ...solver, substeps, passes: Math.min(2, solver.passes) } });
  if (frames * frameWork(finer.model) > limits.run) return null;
  finer.advance(startOfFrame(frames));
  const leftAtBest = leftOf(totalEnergy(finer));
  return leftAtBest > left + 0.1 ? { left, frames, leftAtBest } : null;
}
