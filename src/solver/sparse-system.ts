import { constraintElement, type Element } from "../constraints/rows";
import { angularAt, type System } from "../constraints/system";
import { largest } from "../math/dense";
import { SparseLdl } from "../math/sparse/ldl";
import { AXES } from "../math/vec3";
import { Vector } from "../math/vector";
import { applyInertia } from "./bodies";
import { GROUND } from "../model/contact-ids";
import { Curvature } from "./curvature";
import type { State } from "./state";
import { Unknowns } from "./unknowns";

type Matrix = Pick<SparseLdl, "add">;

/** How much of K to take. Compression can make a matrix indefinite, and so can a joint. */
export type Curved = "all" | "tension" | "none";

const known = new WeakMap<State, { schedule: State["schedule"]; key: string; made: SparseSystem }>();
const column = new Vector();

/** A sparse matrix on all that may move, with room for whatever a constraint or a contact joins. */
export class SparseSystem {
  readonly constraints: readonly Element[];
  readonly unknowns: Unknowns;
  readonly curvature: Curvature;
  private readonly cliques: number[][];
  /** Row, column and value. */
  private readonly entries: number[] = [];
  private planned?: SparseLdl | null;

  /** Planning is dear, so it is done again only when the pattern changes. */
  static of(state: State): SparseSystem {
    const { system, schedule, contacts } = state;
    const pairs: number[][] = [];
    for (let contact = 0; contact < contacts.count; contact++)
      if (contacts.sideOf(contact, 1) !== GROUND) pairs.push(contacts.nodesOf(contact));
    const key = `${pairs.join()} ${schedule.freeNodes.filter((node) => system.inverseMass[node] === 0).join()}`;
    const last = known.get(state);
    if (last?.schedule === schedule && last.key === key) return last.made;
    const made = new SparseSystem(system, schedule.positional, pairs, largest(state.model.nodes.pose));
    known.set(state, { schedule, key, made });
    return made;
  }

  constructor(
    private readonly system: System,
    constraints: Iterable<number>,
    pairs: readonly number[][] = [],
    size = 0,
  ) {
    const unknowns = (this.unknowns = new Unknowns(system, () => true));
    this.constraints = Array.from(constraints, (c) => constraintElement(system, c));
    const alone = Array.from({ length: system.nodeCount }, (_, node) => [node]);
    const groups = [...this.constraints.map(({ nodes }) => nodes), ...pairs, ...alone];
    this.cliques = groups.map((nodes) => unknowns.on({ nodes }));
    this.curvature = new Curvature(
      system,
      this.constraints,
      unknowns,
      this.cliques.slice(0, this.constraints.length),
      size || 1,
    );
  }

  /** Null if factoring it would take more than `mostWork` multiplications. */
  plan(mostWork?: number): SparseLdl | null {
    return (this.planned ??= SparseLdl.plan(this.unknowns.count, this.cliques, true, mostWork));
  }

  /** Lists the entries of M + K, with K as `curvature` has last measured it. */
  findResistance(curved: Curved): void {
    const { entries } = this;
    let count = 0;
    const list: Matrix = {
      add(i, j, value) {
        if (value === 0) return;
        entries[count++] = i;
        entries[count++] = j;
        entries[count++] = value;
      },
    };
    this.addMasses(list);
    if (curved !== "none") this.curvature.addTo(list, curved === "tension");
    entries.length = count;
  }

  addResistance(matrix: Matrix): void {
    const { entries } = this;
    for (let k = 0; k < entries.length; k += 3) matrix.add(entries[k], entries[k + 1], entries[k + 2]);
  }

  /** forces -= (M + K) motion, on buffers of freedoms. */
  resist(motion: Float64Array, forces: Float64Array): void {
    const { entries } = this;
    const { freedom } = this.unknowns;
    for (let k = 0; k < entries.length; k += 3) {
      const i = freedom[entries[k]];
      const j = freedom[entries[k + 1]];
      forces[i] -= entries[k + 2] * motion[j];
      if (i !== j) forces[j] -= entries[k + 2] * motion[i];
    }
  }

  /** With the bodies' inertia in the world's frame. */
  private addMasses(matrix: Matrix): void {
    const { system, unknowns } = this;
    unknowns.freedom.forEach((freedom, u) => {
      if (!unknowns.isAngle(freedom)) return matrix.add(u, u, unknowns.inertia[u]);
      const first = angularAt(system, unknowns.node[u]);
      const inertia = applyInertia(system, unknowns.node[u], column.read(AXES[freedom - first])).toVec3();
      for (let other = first; other <= freedom; other++)
        if (unknowns.of[other] >= 0) matrix.add(u, unknowns.of[other], inertia[other - first]);
    });
  }
}
