import { inStretches, type Sliced } from "../../base/slices";
import type { State } from "../state";
import { numbersAt } from "./assemble";
import type { Copy } from "./copy";
import type { Buffer, Kernel, RecordWriter } from "./kernel";
import type { Workspace } from "./workspace";

/** A record for each of some constraints in a kernel's memory, and after them a list of their addresses. */
export class Records implements RecordWriter {
  /** All that any of them needs. */
  traits = 0;
  readonly list: Int32Array;
  readonly listAt: number;
  readonly stride: number;
  private nextPlace = 0;
  private nextNumber = 0;
  /** What they were written for. A slow frame has another h, and a particle that is carried has no weight. */
  private h = NaN;
  private weights?: Float64Array;

  static bytes({ formula }: Kernel, count: number): number {
    return (8 * (numbersAt(formula) + formula.numbers) + 4) * count + 4;
  }

  constructor(
    private readonly kernel: Kernel,
    private readonly constraints: Int32Array,
    private readonly copy: Copy,
    private readonly workspace: Workspace,
    readonly start: number,
  ) {
    this.stride = 8 * (numbersAt(kernel.formula) + kernel.formula.numbers);
    this.listAt = start + constraints.length * this.stride;
    this.list = new Int32Array(workspace.integers.buffer, this.listAt, constraints.length + 1);
  }

  holdFor({ system: { h, inverseMass } }: State): boolean {
    const { weights } = this;
    if (!weights || h !== this.h) return false;
    for (let i = 0; i < weights.length; i++) if (weights[i] !== inverseMass[i]) return false;
    return true;
  }

  *write(state: State): Sliced {
    const { kernel, constraints } = this;
    const skip = numbersAt(kernel.formula);
    this.weights = state.system.inverseMass.slice();
    this.h = state.system.h;
    yield* inStretches(constraints.length, (first, end) => {
      for (let record = first; record < end; record++) {
        this.nextPlace = (this.start + record * this.stride) >> 2;
        this.nextNumber = (this.nextPlace >> 1) + skip;
        this.traits |= kernel.write(state, constraints[record], this);
        this.list[record] = this.start + record * this.stride;
      }
    });
    // An odd record out is paired with the next in the list.
    this.list[constraints.length] = this.start;
  }

  place(buffer: Buffer, index: number): void {
    this.workspace.integers[this.nextPlace++] = 8 * (this.copy.parts[buffer].start + index);
  }

  number(value: number): void {
    this.workspace.doubles[this.nextNumber++] = value;
  }
}
