import type { Sliced } from "../base/slices";
import type { Derivation } from "../constraints/kind";
import { KINDS } from "../constraints/registry";
import { angularAt, endsOf, orientationAt } from "../constraints/system";
import { JOINT } from "../engines/engine";
import { Quaternion } from "../math/quaternion";
import { subtract, vectorAt, type Vec3 } from "../math/vec3";
import { Vector } from "../math/vector";
import { LIMITS } from "../model/limits";
import { Role, compareCursors, startOfFrame, type Cursor } from "../solver/cursor";
import { tryItem, type Correction, type DryRun } from "../solver/dry-run";
import { measure } from "../solver/measure";
import type { Halt, Keyframe, RunSource } from "../solver/run-source";
import { passesBefore, type Stage } from "../solver/stage";
import type { GameModel } from "./game-model";
import { GameState } from "./game-state";
import type { GameTape } from "./game-tape";
import { workOf, type WorkItem } from "./work-items";

const WHOLE = { name: "frame", note: "The engine runs the whole frame." };
/** A new body can cut play short at any of so many frames, whose passes would then take a second process. */
const SHORT_WAY = 8;
const NO_ARENA = new Uint8Array();

/** Walks a game's tape: from one frame's end to the next, or through the work between them where that is asked for. */
export class GameSource extends GameState implements RunSource {
  readonly stages: readonly Stage[];
  readonly hasPasses: boolean;
  waiting: Promise<unknown> | undefined;

  /** The work of the frame under way, once the cursor is inside it, and the place of what is next. */
  private items: readonly WorkItem[] | null = null;
  private place = 0;

  constructor(
    game: GameModel,
    private readonly tape: GameTape,
  ) {
    const { stages } = game.about;
    super(game, passesBefore(stages, Role.done));
    this.hasPasses = stages.length > 0;
    const inputs = tape.opening.hasBeforeFrame
      ? [{ role: Role.events, name: "beforeFrame", phrase: "beforeFrame" }]
      : [];
    const whole = { role: Role.prepare, name: WHOLE.name, phrase: "the engine's step" };
    this.stages = (this.hasPasses ? [...inputs, ...stages] : [whole]).map((stage) => ({
      ...stage,
      sweeps: [],
    }));
    this.goTo(0);
  }

  get end(): Cursor {
    return startOfFrame(this.tape.ending ? this.tape.frames : LIMITS.frame);
  }

  get endNote(): string | undefined {
    return this.tape.ending?.text;
  }

  get last(): Cursor | null {
    if (this.items) return this.items[this.place - 1].cursor;
    const frame = this.next.frame - 1;
    if (frame < 0) return null;
    if (!this.hasPasses || this.tape.detailOf(frame) === null) return this.startOf(frame);
    return { frame, substep: this.model.solver.substeps - 1, role: Role.finish, pass: this.passes, item: 0 };
  }

  get hidesWork(): boolean {
    return !this.items && (!this.hasPasses || this.tape.detailOf(this.next.frame) === null);
  }

  knows(): boolean {
    return true;
  }

  stageAt({ role }: Cursor): Stage | undefined {
    return this.stages.find((stage) => stage.role === role);
  }

  /** The engine's own, in the pass under way. */
  override orderAt(cursor: Cursor): Int32Array {
    const order = this.itemsOfPass(cursor).flatMap(({ constraint }) => (constraint < 0 ? [] : [constraint]));
    return order.length > 0 ? Int32Array.from(order) : this.schedule.positional;
  }

  get nextConstraint(): number {
    return this.items?.[this.place].constraint ?? -1;
  }

  readonly nextContact = -1;
  readonly nextNode = -1;
  readonly nextSolvesAll = false;

  itemOf(c: number): number {
    return this.itemsOfPass(this.at).find(({ constraint }) => constraint === c)?.cursor.item ?? -1;
  }

  /** It was recorded, so it is done on a copy and the two are compared. */
  tryNext(derivation?: Derivation): DryRun | null {
    const [item, c] = [this.items?.[this.place], this.nextConstraint];
    if (!item || c < 0) return null;
    const { system, toldForces } = this;
    const buffers = [system.pose, system.velocity, system.params, toldForces];
    const [pose, velocity] = buffers.map((buffer) => buffer.slice());
    const kept = [pose, velocity, system.params.slice(), toldForces.slice()];
    const { error, state, force } = measure(this, c);
    this.apply(item);
    const after = measure(this, c);
    const nodes = [...endsOf(system, c)];
    const moves = nodes.map((node): Correction => {
      const delta = subtract(vectorAt(system.pose, node), vectorAt(pose, node));
      if (node < system.particleCount) return { node, delta, turn: null };
      const at = orientationAt(system, node);
      const turn = new Quaternion().read(system.pose, at).multiply(new Quaternion().read(pose, at).invert());
      return { node, delta, turn: turn.toRotationVector(new Vector()).toVec3() };
    });
    const isOnVelocity = this.game.about.solvesVelocities === true && item.cursor.role === Role.solve;
    const gained = (at: number): Vec3 => subtract(vectorAt(system.velocity, at), vectorAt(velocity, at));
    const velocityChanges = nodes.map((node) => ({
      node,
      delta: gained(node),
      turn: node < system.particleCount ? null : gained(angularAt(system, node) / 3),
    }));
    derivation?.term("error", error);
    if (!isOnVelocity) derivation?.term("errorAfter", after.error);
    else {
      velocityChanges.forEach(({ delta }, end) => derivation?.term(`Δv${"AB"[end]}`, delta));
      derivation?.term("force", force);
      derivation?.term("forceAfter", after.force);
    }
    buffers.forEach((buffer, place) => buffer.set(kept[place]));
    const identity = {
      title: this.model.constraints.names.at(c),
      type: KINDS[system.kind[c]].name,
      constraint: c,
      contact: -1,
    };
    return {
      ...identity,
      state,
      nodes,
      changes: isOnVelocity ? "velocity" : "pose",
      moves: isOnVelocity ? [] : moves,
      velocityChanges: isOnVelocity ? velocityChanges : [],
    };
  }

  describeNext(): { name: string; note: string } | null {
    const { name = "" } = this.stageAt(this.at) ?? {};
    const { items, place, next, tape } = this;
    if (this.nextConstraint >= 0) return null;
    const task = items
      ? items[place].task
      : !this.hasPasses || tape.detailOf(next.frame) === null
        ? WHOLE
        : tape.firstTask;
    return { name: task?.name || name, note: task?.note ?? "" };
  }

  tryConstraint(c: number, derivation?: Derivation): DryRun {
    return (c === this.nextConstraint && this.tryNext(derivation)) || tryItem(null, this, c);
  }

  expect(until: Cursor, seen: "all" | "its end" | "nothing"): void {
    const { frame } = this.next;
    // The game plays the next stretch while this one is read.
    if (seen === "nothing") return this.tape.runAhead(2 * until.frame - frame);
    const isInside = compareCursors(until, this.startOf(until.frame)) > 0;
    // What is shown at a frame's start is the passes of the one before.
    const last = until.frame - 1;
    const detailFrom = seen === "all" || (frame < last && last - frame < SHORT_WAY) ? frame : last;
    this.tape.aim(until.frame + Number(isInside), detailFrom, seen === "all");
  }

  /** The game has run ahead, and only the frame that it plays next can be watched. */
  *restingPlace(): Sliced<Cursor> {
    const { tape, next } = this;
    if (this.items || !this.hasPasses || next.frame === 0 || tape.detailOf(next.frame - 1) !== undefined)
      return this.cursor;
    yield tape.halt();
    return startOfFrame(tape.frames + 1);
  }

  advance(until: Cursor, budget = Infinity, stop?: () => boolean): Halt {
    const { next, tape } = this;
    this.waiting = undefined;
    for (
      let left = budget;
      compareCursors(next, until) < 0;
      left -= this.items ? 1 : this.system.nodeCount + 1
    ) {
      if (left <= 0) return "spent";
      if (!this.items) {
        const { frame } = next;
        if (frame >= tape.frames && tape.ending) return "done";
        const looksInside = this.hasPasses && (stop !== undefined || until.frame === frame);
        this.waiting = tape.fetch(frame, looksInside);
        if (this.waiting) return "spent";
        const detail = looksInside ? tape.detailOf(frame) : null;
        if (detail) [this.items, this.place] = [workOf(detail, frame, this.game, tape.things), 0];
      }
      if (this.items && this.place < this.items.length - 1) {
        this.apply(this.items[this.place++]);
        Object.assign(next, this.items[this.place].cursor);
        this.version++;
      } else this.goTo(next.frame + 1);
      if (stop?.()) return "stopped";
    }
    return "arrived";
  }

  /** The tape has the end of every frame. */
  save(): Keyframe {
    return { cursor: this.cursor, last: null, arena: NO_ARENA };
  }

  restore({ cursor }: Keyframe): void {
    this.goTo(cursor.frame);
  }

  fork(): RunSource {
    return new GameSource(this.game, this.tape);
  }

  setEvents(): void {}

  private startOf(frame: number): Cursor {
    return { ...startOfFrame(frame), role: this.stages[0].role };
  }

  private goTo(frame: number): void {
    const { next } = this;
    this.items = null;
    this.loadEnd(this.tape.endOf(frame));
    next.frame = frame;
    next.role = this.stages[0].role;
    next.substep = next.pass = next.item = 0;
  }

  private apply({ changes, roster }: WorkItem): void {
    if (roster) this.setRoster(roster);
    for (let at = 0; at < changes.length; at += 1 + (changes[at] < 0 ? JOINT.most : this.nodeLength)) {
      if (changes[at] < 0) this.setJoint(~changes[at], changes, at + 1);
      else this.setNode(changes[at], changes, at + 1);
    }
  }

  /** Outside the passes, those of the nearest. */
  private itemsOfPass({ substep, pass }: Cursor): WorkItem[] {
    const nearest = Math.min(pass, this.passes - 1);
    return this.items?.filter(({ cursor }) => cursor.substep === substep && cursor.pass === nearest) ?? [];
  }
}
