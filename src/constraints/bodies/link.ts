import { Vector } from "../../math/vector";
import type { JacobianRows, Traits } from "../kind";
import { AttachmentPair } from "../pair";
import { ConstraintState, type System } from "../system";

const ANCHOR_COUNT = 6;

/** A rod, rope or spring between anchors, which follow the parameters that it has between particles. */
export class AnchoredLink extends AttachmentPair {
  /** pB - pA, its length, and its direction (zero where it has none). */
  readonly d = new Vector();
  dist = 0;
  readonly n = new Vector();

  load(system: System, c: number, pose = system.pose): this {
    this.loadEnds(system, c, pose, system.paramStart[c + 1] - system.paramStart[c] - ANCHOR_COUNT);
    this.dist = this.gap(this.d).length();
    this.n.copy(this.d).normalise();
    return this;
  }

  /** Why it can do nothing, or `active`. */
  linkState(): ConstraintState {
    if (this.isFixed) return ConstraintState.pinned;
    if (this.dist === 0) return ConstraintState.coincident;
    return this.effectiveInverseMass(this.n) === 0 ? ConstraintState.pinned : ConstraintState.active;
  }

  jacobian(rows: JacobianRows, { length = 0, compliance = 0, oneSided = false }: Traits): void {
    rows.row(this.dist - length, compliance, oneSided);
    this.addGapGradient(rows, this.n);
  }

  points(): number[] {
    return [...this.a.point.toVec3(), ...this.b.point.toVec3()];
  }
}
