import { ConstraintState, type System } from "../constraints/system";
import { substepLength, type Model } from "../model/model";

/**
 * All that changes during a run. What outlasts a frame (or a pass of a still solve) lies in one arena, so a
 * keyframe is one copy. The rest is scratch, which each substep fills before it reads it.
 */
export class State {
  readonly arena: Uint8Array;
  readonly system: System;
  /** `active` while a constraint takes part, else `disabled` or `broken`. */
  readonly life: Uint8Array;

  /** The pose before the predict phase. */
  readonly previous: Float64Array;
  readonly forces: Float64Array;
  /** Corrections that wait for the end of a Jacobi pass. */
  readonly pending: Float64Array;

  constructor(private readonly model: Model) {
    const { nodes, constraints } = model;
    const lengths = [
      nodes.pose.length,
      nodes.velocity.length,
      constraints.multiplierStart[constraints.count],
    ];
    this.arena = new Uint8Array(8 * (lengths[0] + lengths[1] + lengths[2]) + constraints.count);
    let offset = 0;
    const [pose, velocity, multipliers] = lengths.map((length) => {
      offset += 8 * length;
      return new Float64Array(this.arena.buffer, offset - 8 * length, length);
    });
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
    };
  }

  /** Goes back to a copy of the arena. Returns whether that changed which constraints take part. */
  restore(arena: Uint8Array): boolean {
    const saved = arena.subarray(this.life.byteOffset);
    let livesDiffer = false;
    for (let c = 0; c < saved.length && !livesDiffer; c++) livesDiffer = saved[c] !== this.life[c];
    this.arena.set(arena);
    this.forces.fill(0);
    this.pending.fill(0);
    this.system.inverseMass.set(this.model.nodes.inverseMass);
    return livesDiffer;
  }
}
