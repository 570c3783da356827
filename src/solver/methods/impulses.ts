/**
 * Sequential impulses (Catto 2005), as Box2D 2.4 has them. It solves velocities first, and only then moves.
 *
 *   accelerate        v = (v + h (g + w F)) / (1 + drag h)
 *   warm start        P = warmStart P                      v -= w Jᵀ P
 *   velocity passes   ΔP = (J v + β C / h - α P) / (W + α)     P += ΔP     v -= w Jᵀ ΔP
 *   integrate         p += h v
 *   position passes   p -= w Jᵀ C / W                      which leaves v alone, and so adds no energy
 *
 * C is a constraint's error, J its gradient, and W = J w Jᵀ. P is its impulse in this substep, which starts from
 * the last one's: that is why a heavy load stretches a chain so little. α = compliance / h². β is `baumgarte` for a
 * rigid rod. It is 1 for a compliant one, and for a slack rope, which may close its gap but no more.
 *
 * Box2D also caps a position correction at 0.2 and stops those passes at an error of 0.005. Both are in metres, and
 * a scene's units are its own, so neither is here.
 */
import { showFactor } from "../../constraints/derivation";
import type { Derivation } from "../../constraints/kind";
import { KINDS } from "../../constraints/registry";
import { Rows } from "../../constraints/rows";
import { ConstraintState, endsOf } from "../../constraints/system";
import { addScaled } from "../../math/dense";
import { ZERO, scaled } from "../../math/vec3";
import { Role } from "../cursor";
import { measure } from "../measure";
import type { Method } from "../method";
import type { ItemSweep, SystemStep } from "../stage";
import type { State } from "../state";

export const impulses: Method<"positionPasses" | "warmStart" | "baumgarte"> = {
  name: "impulses",
  title: "Sequential impulses",
  help: "Box2D's: passes on the velocities, starting from the last substep's impulses, then a few on the positions.",
  settings: {
    positionPasses: {
      default: 3,
      least: 0,
      most: 1e6,
      whole: true,
      help: "Passes on the positions, after those on the velocities.",
    },
    warmStart: {
      default: 1,
      least: 0,
      most: 1,
      help: "The share of the last substep's impulses that this one starts from.",
    },
    baumgarte: {
      default: 0,
      least: 0,
      most: 1,
      help: "The share of the error that a substep removes by velocity.",
    },
  },
  lacks: ["still solves", "contacts", "bodies", "mistakes"],
  refuses(system, c) {
    const kind = KINDS[system.kind[c]];
    if (kind.force) return undefined;
    if (kind.multipliers !== 1 || !("a" in kind.keys.shape)) return `a ${kind.name}`;
    return kind.traits(system, c).stiffness === 1
      ? undefined
      : 'a "stiffness", which is a share of a projection';
  },
  stages: ({ passes }, { positionPasses, warmStart, baumgarte }) => [
    { role: Role.prepare, name: "prepare", sweeps: [accelerate, warmStarting(warmStart)] },
    { role: Role.solve, name: "velocity pass", passes, sweeps: [solvingVelocities(baumgarte)] },
    { role: Role.integrate, name: "integrate", sweeps: [integrate] },
    { role: Role.stabilise, name: "position pass", passes: positionPasses, sweeps: [solvePositions] },
    { role: Role.finish, name: "finish", phrase: "the end of the substep", sweeps: [finish] },
  ],
};

const accelerate: SystemStep = {
  over: "system",
  name: "accelerate",
  run({ model: { world }, system, forces, life }) {
    const { velocity, inverseMass, h } = system;
    const { gravity = ZERO, drag = 0 } = world ?? {};
    for (let i = 0; i < velocity.length; i++) {
      const w = inverseMass[Math.floor(i / 3)];
      if (w > 0) velocity[i] = (velocity[i] + h * (gravity[i % 3] + w * forces[i])) / (1 + drag * h);
    }
    forces.fill(0);
    // One that is enabled again later starts cold.
    for (let c = 0; c < system.count; c++)
      if (life[c] !== ConstraintState.active)
        system.multipliers.fill(0, system.multiplierStart[c], system.multiplierStart[c + 1]);
  },
  describe({ model, system }, derivation) {
    derivation.term("h", system.h);
    derivation.term("g", model.world?.gravity ?? ZERO);
    derivation.term("drag", model.world?.drag ?? 0);
    return "Forces change the velocities, and nothing moves yet: v = (v + h · (g + w · F)) / (1 + drag · h).";
  },
};

function warmStarting(share: number): ItemSweep {
  return overRows("velocity", ({ P }, _, derivation) => {
    derivation?.term("warmStart", share);
    derivation?.term("P", P);
    derivation?.term("impulse", share * P, "{warmStart} · {P}");
    return { amount: share * P, P: share * P };
  });
}

function solvingVelocities(baumgarte: number): ItemSweep {
  return overRows(
    "velocity",
    ({ error, speed, W, alpha, pullsOnly, P }, { model, system: { h } }, derivation) => {
      const { omega } = model.solver;
      const beta = alpha > 0 || (pullsOnly && error < 0) ? 1 : baumgarte;
      const wanted = (omega * (speed + (beta * error) / h - alpha * P)) / (W + alpha);
      const impulse = pullsOnly ? Math.max(-P, wanted) : wanted;
      if (derivation) {
        const input = (name: string, value: number): string => (derivation.term(name, value), `{${name}}`);
        derivation.term("speed", speed, "(vB − vA) ∙ {n}");
        const total = pullsOnly || alpha > 0 ? input("P", P) : "";
        const bias = beta > 0 ? ` + ${showFactor(derivation, "β", beta)}{error} / ${input("h", h)}` : "";
        const soft = alpha > 0 ? [` − ${input("α", alpha)} · ${total}`, " + {α}"] : ["", ""];
        const share = `${showFactor(derivation, "ω", omega)}${bias ? `({speed}${bias}${soft[0]})` : "{speed}"} / ({wA} + {wB}${soft[1]})`;
        derivation.term("impulse", impulse, pullsOnly ? `max(−${total}, ${share})` : share);
      }
      return pullsOnly && P === 0 && impulse === 0 ? null : { amount: impulse, P: P + impulse };
    },
  );
}

const integrate: SystemStep = {
  over: "system",
  run: ({ system: { pose, velocity, h } }) => addScaled(pose, velocity, h),
  describe({ system }, derivation) {
    derivation.term("h", system.h);
    return "Everything moves by the velocity that the passes left: p = p + h · v.";
  },
};

const solvePositions = overRows(
  "pose",
  ({ error, W, alpha, pullsOnly }, { model: { solver } }, derivation) => {
    if (pullsOnly && error <= 0) return null;
    // The stretch of a compliant link is no error: its force rests on it.
    if (alpha > 0) return { amount: 0 };
    const step = (solver.omega * error) / W;
    derivation?.term("step", step, `${showFactor(derivation, "ω", solver.omega)}{error} / ({wA} + {wB})`);
    return { amount: step };
  },
);

const finish: SystemStep = {
  over: "system",
  run() {},
  describe: () =>
    "The velocities stay as they are, whatever the position passes did. Damping and breaking follow.",
};

/** A constraint's one row of the Jacobian, as things stand. */
interface Row {
  readonly error: number;
  /** J v. */
  readonly speed: number;
  readonly W: number;
  readonly alpha: number;
  readonly pullsOnly: boolean;
  readonly P: number;
}

/** Null if the constraint is slack. `to` changes by -w Jᵀ `amount`, and `P` is the constraint's new total. */
type RowSolver = (row: Row, state: State, derivation?: Derivation) => { amount: number; P?: number } | null;

function overRows(changes: "pose" | "velocity", solveRow: RowSolver): ItemSweep {
  const rows = new Rows();
  return {
    over: "constraints",
    changes,
    solve(state, c, to, derivation) {
      const { system } = state;
      const { h, inverseMass, multipliers, velocity } = system;
      const own = system.multiplierStart[c];
      const [error, W] = [rows.readOne(system, c).value[0], rows.inverseMassOf(0, system)];
      const [wA, wB] = Array.from(derivation ? endsOf(system, c) : [], (node) => inverseMass[node]);
      const n = derivation && rows.gradientAt(0, endsOf(system, c)[1]);
      if (n) for (const [name, value] of Object.entries({ wA, wB, n, error })) derivation.term(name, value);
      if (W === 0) return measure(state, c).state;

      // Every method keeps λ = force h², which is P h.
      const row = {
        error,
        speed: rows.along(0, velocity),
        W,
        alpha: rows.compliance[0] / (h * h),
        pullsOnly: rows.oneSided[0],
        P: multipliers[own] / h,
      };
      const { amount, P } = solveRow(row, state, derivation) ?? {};
      if (amount === undefined) return ConstraintState.slack;
      if (P !== undefined) multipliers[own] = P * h;
      rows.applyImpulse(0, -amount, system, to);
      if (n && changes === "velocity") {
        derivation.term("ΔvA", scaled(n, amount * wA), "{impulse} · {wA} · {n}");
        derivation.term("ΔvB", scaled(n, -amount * wB), "−{impulse} · {wB} · {n}");
      }
      return ConstraintState.active;
    },
  };
}
