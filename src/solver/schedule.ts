import { angle } from "../constraints/angle";
import { KINDS } from "../constraints/registry";
import { ConstraintState, type System } from "../constraints/system";
import { SeededRandom } from "../math/random";
import type { Model } from "../model/model";
import { colored, fromPins, listedFirst } from "./orders";

/** Who takes part in each sweep, and in what order, for as long as no constraint joins or leaves. */
export class Schedule {
  /** These three are in input order. */
  readonly positional: Int32Array;
  readonly springs: Int32Array;
  readonly breakable: Int32Array;

  private readonly base: Int32Array;
  private readonly varied: Int32Array;
  private readonly random = new SeededRandom(0);
  private shuffledFor = -1;
  private counts?: Int32Array;
  private dampedOnes?: Int32Array;
  private ties?: Set<number>;
  private free?: Int32Array;
  private met?: { readonly nodes: Int32Array; readonly passNumber: number };
  private attached?: number[][];

  constructor(
    private readonly model: Model,
    life: Uint8Array,
    private readonly system: System,
  ) {
    const { kind, breakForce } = model.constraints;
    this.positional = living(
      kind,
      life,
      KINDS.map(({ project }) => project !== undefined),
    );
    this.springs = living(
      kind,
      life,
      KINDS.map(({ force }) => force !== undefined),
    );
    this.breakable = breakableOnes(breakForce, life);
    this.base = this.baseOrder();
    this.varied = this.isFixed ? this.base : this.base.toReversed();
  }

  /** Whether every pass takes the same order. */
  get isFixed(): boolean {
    return this.model.solver.order !== "alternating" && !this.isShuffled;
  }

  get isShuffled(): boolean {
    return this.model.solver.order === "random";
  }

  /** `passNumber` counts from 0 at the start of the run. The array is reused: copy it to keep it. */
  orderOf(passNumber: number): Int32Array {
    const { order, seed } = this.model.solver;
    if (order === "alternating") return passNumber % 2 === 0 ? this.base : this.varied;
    if (order === "random" && this.shuffledFor !== passNumber) {
      this.varied.set(this.base);
      this.random.restart(seed, passNumber);
      this.random.shuffle(this.varied);
      this.shuffledFor = passNumber;
    }
    return this.varied;
  }

  /** The particles and bodies that the solver may move. */
  get freeNodes(): Int32Array {
    const { inverseMass } = this.model.nodes;
    return (this.free ??= Int32Array.from(inverseMass.keys()).filter((node) => inverseMass[node] > 0));
  }

  /** The free nodes as a pass's constraints come to them, and then those that have none. */
  nodesInOrderOf(passNumber: number): Int32Array {
    if (this.met && (this.isFixed || this.met.passNumber === passNumber)) return this.met.nodes;
    const { ends, endStart, nodeCount } = this.system;
    const waiting = new Uint8Array(nodeCount);
    for (const node of this.freeNodes) waiting[node] = 1;
    const nodes = new Int32Array(this.freeNodes.length);
    let count = 0;
    const meet = (node: number): void => {
      if (waiting[node]) nodes[count++] = node;
      waiting[node] = 0;
    };
    for (const c of this.orderOf(passNumber))
      for (let e = endStart[c]; e < endStart[c + 1]; e++) meet(ends[e]);
    this.freeNodes.forEach(meet);
    this.met = { nodes, passNumber };
    return nodes;
  }

  /** The positional constraints that have a node as an end. */
  constraintsOn(node: number): readonly number[] {
    if (!this.attached) {
      const { ends, endStart } = this.system;
      this.attached = new Array<number[]>(this.system.nodeCount);
      for (const c of this.positional)
        for (let e = endStart[c]; e < endStart[c + 1]; e++) (this.attached[ends[e]] ??= []).push(c);
    }
    return this.attached[node] ?? [];
  }

  /** For each constraint, the most positional constraints that any of its ends has. */
  get crowding(): Int32Array {
    if (this.counts) return this.counts;
    const { ends, endStart, count } = this.model.constraints;
    const onNode = new Int32Array(this.model.nodes.count);
    for (const c of this.positional) for (let e = endStart[c]; e < endStart[c + 1]; e++) onNode[ends[e]]++;
    const counts = new Int32Array(count).fill(1);
    for (const c of this.positional) {
      for (let e = endStart[c]; e < endStart[c + 1]; e++) counts[c] = Math.max(counts[c], onNode[ends[e]]);
    }
    return (this.counts = counts);
  }

  /** The positional constraints that have damping, in input order. */
  get damped(): Int32Array {
    const { system } = this;
    return (this.dampedOnes ??= this.positional.filter(
      (c) => KINDS[system.kind[c]].damp && KINDS[system.kind[c]].traits(system, c).damping,
    ));
  }

  /** Whether a rod, a rope, a joint or an angle ties two nodes, or under "all" a spring. `a` is the lower one. */
  areTied(a: number, b: number): boolean {
    const { count, radius } = this.model.nodes;
    if (!this.ties) {
      const { ends, endStart, kind } = this.system;
      const all = this.model.world?.collisions === "all";
      this.ties = new Set();
      for (const c of all ? [...this.positional, ...this.springs] : this.positional) {
        const own = ends.subarray(endStart[c], endStart[c + 1]);
        if (!("a" in KINDS[kind[c]].keys.shape || KINDS[kind[c]] === angle)) continue;
        for (const low of own)
          for (const high of own)
            if (low < high && (all || (radius[low] > 0 && radius[high] > 0)))
              this.ties.add(low * count + high);
      }
    }
    return this.ties.has(a * count + b);
  }

  private baseOrder(): Int32Array {
    const { constraints, nodes, solver } = this.model;
    if (typeof solver.order !== "string") return listedFirst(constraints, solver.order, this.positional);
    if (solver.order === "reverse") return this.positional.toReversed();
    if (solver.order === "colored") return colored(constraints, nodes.count, this.positional);
    if (solver.order === "from-pins") return fromPins(constraints, nodes.inverseMass, this.positional);
    return this.positional;
  }
}

/** The constraints that take part and are of a wanted kind. It counts first, as fresh memory is slow. */
function living(kind: Uint8Array, life: Uint8Array, wanted: readonly boolean[]): Int32Array {
  let count = 0;
  for (let c = 0; c < life.length; c++) if (wanted[kind[c]] && life[c] === ConstraintState.active) count++;
  const found = new Int32Array(count);
  for (let c = 0, place = 0; place < count; c++) {
    if (wanted[kind[c]] && life[c] === ConstraintState.active) found[place++] = c;
  }
  return found;
}

function breakableOnes(breakForce: Float64Array, life: Uint8Array): Int32Array {
  const found: number[] = [];
  for (let c = 0; c < life.length; c++) {
    if (breakForce[c] < Infinity && life[c] === ConstraintState.active) found.push(c);
  }
  return Int32Array.from(found);
}
