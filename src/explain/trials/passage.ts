// Follows one thing against another through a step, with both going in straight lines.
import { Nearest } from "../../math/segments";
import { dot, magnitude, subtract, type Vec3 } from "../../math/vec3";
import { Vector } from "../../math/vector";
import type { Shape } from "../../solver/contacts/shapes";
import { Side } from "../../solver/contacts/side";
import type { Solver } from "../../solver/solver";
import { thicknessOf } from "../colliding";

/** A link between two beads cuts a little into the sphere that they lie on. It is inside when it reaches this core. */
const CORE = 0.8;
const SAMPLES = { thin: 8, most: 256 };
/** Two with no thickness have crossed if they miss each other by less than this share of their way. */
const GRAZING = 0.01;

const nearest = new Nearest();
const [thing, solid] = [new Side(), new Side()];
const [origin, ...now] = Array.from({ length: 5 }, () => new Vector());
const [before, after] = [0, 1].map(() => now.map(() => new Vector()));

/** A node's centre or a link's axis, against the core of a `solid`. */
export class Passage {
  /** How far the two went against each other in the last step. */
  travel = 0;
  private readonly shape?: Shape;
  private readonly thickness: number;
  /** From the solid towards where the thing last was outside it. */
  private outside: Vec3 | null = null;

  constructor(
    private readonly solver: Solver,
    readonly side: number,
    readonly solid: number,
  ) {
    if (solid < solver.system.nodeCount) this.shape = solver.contacts.point.shapeOf(solid);
    this.thickness = thicknessOf(solver, solid);
  }

  /** It `enters` if it gets inside from outside, and is `through` once it is out on the far side. */
  follow(previous: Float64Array): "enters" | "through" | null {
    this.place(previous, before);
    this.place(this.solver.system.pose, after);
    const wayOf = (end: number): Vec3 => subtract(after[end].toVec3(), before[end].toVec3());
    this.travel = Math.max(...[0, 1].map((end) => magnitude(subtract(wayOf(end), wayOf(2 + end)))));
    const samples = this.thickness > 0 ? Math.ceil((4 * this.travel) / this.thickness) : SAMPLES.thin;
    let found: "enters" | null = null;
    let last = this.outwardsAt(0);
    this.outside = last ?? this.outside;
    for (let sample = 1, count = Math.min(SAMPLES.most, samples); sample <= count; sample++) {
      const outwards = this.outwardsAt(sample / count);
      if (last && !outwards) found = "enters";
      const { outside } = this;
      const isOpposite =
        outwards && outside && dot(outwards, outside) < -0.1 * magnitude(outwards) * magnitude(outside);
      this.outside = outwards ?? outside;
      if (isOpposite && (!last || this.skipsCore(last, outwards))) return "through";
      last = outwards;
    }
    return found;
  }

  /** Whether the core is so thin that it lay between two samples. */
  private skipsCore(last: Vec3, next: Vec3): boolean {
    if (this.shape?.faces.length) return true;
    const { t } = nearest.find(origin, origin, now[0].read(last), now[1].read(next));
    const miss = now[0]
      .scale(1 - t)
      .add(now[1], t)
      .length();
    return miss < CORE * this.thickness + GRAZING * magnitude(subtract(next, last));
  }

  /** The ends of the thing, and then of the solid's axis. Against a hull they are in its own frame. */
  private place(pose: Float64Array, ends: Vector[]): void {
    const { system, model } = this.solver;
    const load = (into: Side, side: number, axis?: Shape["pieces"][number]): void =>
      side < system.nodeCount
        ? into.loadNode(system, side, axis ?? { from: [0, 0, 0] }, 0, pose)
        : into.loadLink(system, side - system.nodeCount, model.nodes.radius, pose);
    const isHull = Boolean(this.shape?.faces.length);
    load(thing, this.side);
    load(solid, this.solid, isHull ? undefined : this.shape?.pieces.at(-1));
    [thing.from, thing.to, solid.from, solid.to].forEach((end, place) => {
      ends[place].copy(end);
      if (isHull) ends[place].subtract(solid.first.centre).unrotate(solid.first.orientation);
    });
  }

  /** At this share of the step. Null inside the core. */
  private outwardsAt(time: number): Vec3 | null {
    now.forEach((end, place) =>
      end
        .copy(before[place])
        .scale(1 - time)
        .add(after[place], time),
    );
    const { s, t } = nearest.find(now[0], now[1], now[2], now[3]);
    const offset = now[0]
      .scale(1 - s)
      .add(now[1], s)
      .add(now[2], t - 1)
      .add(now[3], -t)
      .toVec3();
    const faces = this.shape?.faces ?? [];
    if (faces.length === 0) return magnitude(offset) > CORE * this.thickness ? offset : null;
    const heights = faces.map((face) => dot(face.normal, offset) - face.offset);
    const height = Math.max(...heights);
    return height > (CORE - 1) * this.thickness ? faces[heights.indexOf(height)].normal : null;
  }
}
