// The projection of constraints/joints/project.ts, for a ball joint between two dynamic bodies.
import { ball } from "../../constraints/joints/ball";
import { REGULARISATION } from "../../constraints/joints/direction";
import { ANCHORS, COMPLIANCE, STIFFNESS } from "../../constraints/joints/joint";
import type { Kind } from "../../constraints/kind";
import { orientationAt, type System } from "../../constraints/system";
import { AXES } from "../../math/vec3";
import type { State } from "../state";
import { read, type Change, type Formula, type Place } from "./assemble";
import type { Kernel } from "./kernel";
import {
  add,
  choose,
  constant,
  cross,
  div,
  dot,
  equal,
  later,
  minus,
  mul,
  neg,
  norm,
  plus,
  scaled,
  sub,
  sum,
  times,
  unless,
  type Value,
  type Values,
} from "./lanes";

const BASIS = AXES.map((axis) => axis.map(constant));
const ZERO = [0, 0, 0].map(constant);

function conjugate(v: Values, q: Values, w: Value): Values {
  const half = cross(q, v);
  const t = plus(half, half);
  return plus(plus(v, scaled(t, w)), cross(q, t));
}

/** Zero stays zero. */
function normalise(v: Values): Values {
  const length = norm(v);
  const divisor = choose(equal(length, 0), 1, length);
  return v.map((part) => div(part, divisor));
}

/** As constraints/attachment.ts. */
class End {
  readonly point: Values;
  private readonly q: Values;
  private readonly arm: Values;
  private readonly w: Value;
  private readonly inverseInertia: Values;

  constructor(
    private readonly places: readonly Place[],
    numbers: Values,
  ) {
    [this.w, this.inverseInertia] = [numbers[0], numbers.slice(1, 4)];
    this.q = read(places[1], 4);
    this.arm = conjugate(numbers.slice(4), this.q, this.q[3]);
    this.point = plus(read(places[0], 3), this.arm);
  }

  addDisplacement(correction: Values, total: Values): Values {
    const turn = this.applyInverseInertia(cross(this.arm, correction));
    return plus(plus(total, scaled(correction, this.w)), cross(turn, this.arm));
  }

  effectiveInverseMass(n: Values): Value {
    const local = this.unrotate(cross(this.arm, n));
    return add(this.w, dot(times(local, local), this.inverseInertia));
  }

  applyCorrection(correction: Values, sign: number): Change[] {
    const [x, y, z] = this.applyInverseInertia(scaled(cross(this.arm, correction), sign / 2));
    const [qx, qy, qz, qw] = this.q;
    const turned = [
      sub(sum([qx, mul(x, qw), mul(y, qz)]), mul(z, qy)),
      sub(sum([qy, mul(y, qw), mul(z, qx)]), mul(x, qz)),
      sub(sum([qz, mul(z, qw), mul(x, qy)]), mul(y, qx)),
      sub(sub(sub(qw, mul(x, qx)), mul(y, qy)), mul(z, qz)),
    ];
    const length = later(norm(turned));
    return [
      {
        at: this.places[0],
        less: plus(ZERO, scaled(correction, mul(sign, this.w))).map((part) => neg(part)),
      },
      { at: this.places[1], less: turned.map((part, i) => neg(sub(div(part, length), this.q[i]))) },
    ];
  }

  private unrotate(v: Values): Values {
    return conjugate(v, this.q, neg(this.q[3]));
  }

  private applyInverseInertia(angular: Values): Values {
    return conjugate(times(this.unrotate(angular), this.inverseInertia), this.q, this.q[3]);
  }
}

const intoBasis = (v: Values): Values => BASIS.map((axis) => dot(v, axis));

/** As `correctionDirection`. */
function direction(residual: Values, a: End, b: End, alpha: Value): Values {
  const K = BASIS.map((axis) => intoBasis(b.addDisplacement(axis, a.addDisplacement(axis, ZERO))));
  const diagonal = later(add(alpha, mul(REGULARISATION, sum(K.map((column, i) => column[i])))));
  const columns = K.map((column, i) => column.with(i, add(column[i], diagonal)));
  const local = intoBasis(normalise(residual));
  const parts = BASIS.map((axis, i) =>
    scaled(axis, dot(cross(columns[(i + 1) % 3], columns[(i + 2) % 3]), local)),
  );
  return normalise(parts.reduce(plus));
}

const FORMULA: Formula = {
  places: 5,
  numbers: 16,
  changes([at, ...places], [gain, alpha, ...numbers]) {
    const a = new End(places.slice(0, 2), numbers.slice(0, 7));
    const b = new End(places.slice(2), numbers.slice(7));
    const residual = plus(minus(b.point, a.point), scaled(read(at, 3), neg(alpha)));
    const n = direction(residual, a, b, alpha).map(later);
    const W = add(a.effectiveInverseMass(n), b.effectiveInverseMass(n));
    const step = scaled(scaled(n, dot(residual, n)), later(unless(div(gain, add(W, alpha)), equal(W, 0))));
    return [
      { at, less: step.map((part) => neg(part)) },
      ...a.applyCorrection(step, 1),
      ...b.applyCorrection(step, -1),
    ];
  },
};

function rotates({ particleCount, inverseInertia }: System, node: number): boolean {
  return node >= particleCount && inverseInertia[3 * (node - particleCount)] > 0;
}

export function ballProjections(
  kinds: readonly Kind[],
  scaleOf: (state: State, c: number) => number,
): Kernel {
  return {
    formula: FORMULA,
    cost: 20,
    leastShare: 0.3,
    takes: ({ system }, c) =>
      kinds[system.kind[c]].project === ball.project &&
      rotates(system, system.ends[system.endStart[c]]) &&
      rotates(system, system.ends[system.endStart[c] + 1]),
    write(state, c, record) {
      const { system } = state;
      const { params, inverseInertia, h } = system;
      const p = system.paramStart[c];
      record.place("multipliers", system.multiplierStart[c]);
      record.number(scaleOf(state, c) * params[p + STIFFNESS]);
      record.number(params[p + COMPLIANCE] / (h * h));
      for (let end = 0; end < 2; end++) {
        const node = system.ends[system.endStart[c] + end];
        record.place("pose", 3 * node);
        record.place("pose", orientationAt(system, node));
        record.number(system.inverseMass[node]);
        for (let axis = 0; axis < 3; axis++)
          record.number(inverseInertia[3 * (node - system.particleCount) + axis]);
        for (let axis = 0; axis < 3; axis++) record.number(params[p + ANCHORS + 3 * end + axis]);
      }
      return 0;
    },
  };
}
