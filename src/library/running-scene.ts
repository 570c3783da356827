import { toVec3 } from "../constraints/keys";
import { ConstraintState } from "../constraints/system";
import { ZERO, type Vec3 } from "../math/vec3";
import { findItem, type Model } from "../model/model";
import { TooManyContacts } from "../solver/contacts/spatial-hash";
import { ORIGIN, startOfFrame, startOfPass, type Cursor } from "../solver/cursor";
import { applyImpulse } from "../solver/events";
import { refusal } from "../solver/methods/registry";
import { Health, healthOf } from "../solver/outcome";
import { Solver } from "../solver/solver";
import { gaugesOf } from "../solver/strain";
import { TautlineError } from "./error";
import { compileExtraConstraint, NO_CONSTRAINTS, withExtras, type ExtraConstraint } from "./extra-constraint";
import { noSuchConstraint, noSuchNode } from "./ids";
import { elementsOf, shown } from "./plain";
import { readAll, readBody, readConstraint, readParticle } from "./read-state";
import type {
  BodyReading,
  ConstraintHandle,
  ConstraintKeys,
  ConstraintReading,
  ParticleReading,
  Problem,
  SceneReading,
  Simulation,
} from "./types";

interface Added extends ExtraConstraint {
  readonly id: string;
  readonly handle: ConstraintHandle;
  /** Its index in the solver's model, or -1 until that is next rebuilt. */
  index: number;
}

export class RunningScene implements Simulation {
  private solver: Solver;
  private steps = 0;
  /** By id, in the order of adding. */
  private readonly added = new Map<string, Added>();
  private readonly issued = new WeakSet<ConstraintHandle>();
  private addedCount = 0;
  /** A model never changes, so another is made: once for all the changes since the last step. */
  private outdated = false;

  constructor(
    private readonly model: Model,
    readonly warnings: readonly Problem[],
  ) {
    this.solver = new Solver(model);
  }

  step(count = 1): void {
    if (!Number.isSafeInteger(count) || count < 0) {
      throw new TautlineError(
        "bad-argument",
        `step takes a whole number of ${this.model.world ? "frames" : "passes"}, 0 or more, not ${shown(count)}`,
      );
    }
    const solver = this.current();
    for (let left = count; left > 0; left--) {
      try {
        solver.advance(this.cursorAfter(++this.steps));
      } catch (error) {
        throw error instanceof TooManyContacts ? new TautlineError("diverged", error.message) : error;
      }
      if (healthOf(solver) === Health.sound) continue;
      const when = `${this.model.world ? "frame" : "pass"} ${this.steps}`;
      throw new TautlineError("diverged", `the run diverged by ${when}; "tautline explain" says why`);
    }
  }

  state(): SceneReading {
    return readAll(this.current());
  }

  particle(id: string): ParticleReading {
    const node = this.nodeOf(id);
    if (node >= this.model.nodes.particleCount)
      throw new TautlineError("bad-id", `"${id}" is a body; read it with body()`);
    return readParticle(this.solver, node);
  }

  body(id: string): BodyReading {
    const node = this.nodeOf(id);
    if (node < this.model.nodes.particleCount)
      throw new TautlineError("bad-id", `"${id}" is a particle; read it with particle()`);
    return readBody(this.solver, node);
  }

  constraint(which: ConstraintHandle | string): ConstraintReading {
    const found = this.find(which);
    // An outdated solver still knows how its constraints stand, so reading between changes rebuilds nothing.
    const { solver } = this;
    const index = typeof found === "number" ? found : found.index;
    if (typeof found === "number" || index >= 0) return readConstraint(solver, index);
    const constraints = withExtras(NO_CONSTRAINTS, [found]);
    const multipliers = new Float64Array(constraints.multiplierStart[1]);
    const life = Uint8Array.of(found.enabled ? ConstraintState.active : ConstraintState.disabled);
    const system = { ...solver.system, ...constraints, multipliers };
    const model = { ...this.model, constraints };
    return readConstraint({ model, system, life }, 0, gaugesOf(model, gaugesOf(solver.model).meanLink));
  }

  addConstraint(keys: ConstraintKeys): ConstraintHandle {
    const extra = compileExtraConstraint(this.model, this.solver.system.pose, keys);
    if ("problems" in extra) throw new TautlineError("bad-constraint", extra.problems.join("\n"));
    const { method } = this.solver.rules;
    const refused = method.refuses?.(
      { ...this.solver.system, ...withExtras(NO_CONSTRAINTS, [{ ...extra, id: "" }]) },
      0,
    );
    if (refused) throw new TautlineError("bad-constraint", refusal(method, refused));
    const isTaken = (id: string): boolean => this.added.has(id) || findItem(this.model, id) !== null;
    let { id } = extra;
    if (id !== null && isTaken(id)) throw new TautlineError("bad-constraint", `the id "${id}" is taken`);
    while (id === null || isTaken(id)) id = `added${this.addedCount++}`;

    const handle = Object.freeze({ id });
    this.issued.add(handle);
    this.added.set(id, { ...extra, id, handle, index: -1 });
    this.outdated = true;
    return handle;
  }

  removeConstraint(which: ConstraintHandle | string): void {
    const found = this.find(which);
    // The scene's events and its order refer to its own constraints by index, so those keep their places.
    if (typeof found === "number") return this.solver.setLife(found, ConstraintState.disabled);
    this.added.delete(found.id);
    this.outdated = true;
  }

  applyImpulse(id: string, impulse: ArrayLike<number>, at?: ArrayLike<number>): void {
    const node = this.nodeOf(id);
    if (!this.model.world) {
      throw new TautlineError(
        "bad-argument",
        'a scene without "world" does not move, so it takes no impulse',
      );
    }
    applyImpulse(
      this.solver.system,
      node,
      this.vectorOf("impulse", impulse),
      at ? this.vectorOf("point", at) : ZERO,
    );
  }

  private cursorAfter(steps: number): Cursor {
    return this.model.world ? startOfFrame(steps) : startOfPass(ORIGIN, steps);
  }

  /** The solver, with the constraints as they are now. */
  private current(): Solver {
    if (!this.outdated) return this.solver;
    const old = this.solver;
    const own = this.model.constraints;
    const extras = [...this.added.values()];
    const model = { ...this.model, constraints: withExtras(own, extras) };
    const solver = new Solver(model);
    const { system } = solver;
    const carryOver = (from: number, count: number, to: number): void => {
      const { multipliers, multiplierStart } = old.system;
      old.life
        .subarray(from, from + count)
        .forEach((life, c) => solver.setLife(to + c, life as ConstraintState));
      for (let c = 0; c < count && old.perRow > 0; c++) solver.keptFor(to + c).set(old.keptFor(from + c));
      // The goals end at the last motor.
      const goals = old.system.goals.subarray(from, from + Math.min(count, system.goals.length - to));
      if (to < system.goals.length) system.goals.set(goals, to);
      system.multipliers.set(
        multipliers.subarray(multiplierStart[from], multiplierStart[from + count]),
        system.multiplierStart[to],
      );
    };
    system.pose.set(old.system.pose);
    system.velocity.set(old.system.velocity);
    solver.aimMotors();
    carryOver(0, own.count, 0);
    extras.forEach((extra, place) => {
      if (extra.index >= 0) carryOver(extra.index, 1, own.count + place);
      extra.index = own.count + place;
    });

    solver.carried.set(old.carried.subarray(0, solver.carried.length));
    const cursor = this.cursorAfter(this.steps);
    solver.restore({ cursor, last: null, arena: solver.arena, contacts: old.contacts.memory });
    this.outdated = false;
    return (this.solver = solver);
  }

  private nodeOf(id: string): number {
    const node = typeof id === "string" ? this.model.nodes.names.indexOf(id) : -1;
    if (node < 0) throw new TautlineError("bad-id", noSuchNode(this.model, id));
    return node;
  }

  /** An added constraint, or the index of one of the scene's own. */
  private find(which: ConstraintHandle | string): Added | number {
    if (typeof which === "string") {
      const found = this.added.get(which) ?? this.model.constraints.names.indexOf(which);
      if (found === -1) throw new TautlineError("bad-id", noSuchConstraint(this.current().model, which));
      return found;
    }
    if (!this.issued.has(which)) {
      throw new TautlineError(
        "bad-handle",
        "this is not a handle that this simulation's addConstraint returned",
      );
    }
    const added = this.added.get(which.id);
    if (added?.handle !== which)
      throw new TautlineError("bad-handle", `the constraint "${which.id}" has been removed`);
    return added;
  }

  private vectorOf(name: string, given: unknown): Vec3 {
    const { dimension } = this.model;
    const value = (elementsOf(given) ?? []) as number[];
    const sound = value.length >= 2 && value.length <= 3 && value.every(Number.isFinite);
    if (sound && (dimension === 3 || !value[2])) return toVec3(value);
    throw new TautlineError(
      "bad-argument",
      `the ${name} must be an array of ${dimension} finite numbers, as the scene is ${dimension}D`,
    );
  }
}
