import { KINDS } from "../constraints/registry";
import { ConstraintState, STATE_NAMES, type StateName } from "../constraints/system";
import { formatNumber, formatVector } from "../math/format";
import { vectorAt } from "../math/vec3";
import { measure, measureResidual, type Residual } from "../solver/measure";
import type { Solver } from "../solver/solver";

/** The output of `run --json`. Scripts depend on it: keys may be added, never changed. */
export interface Report {
  readonly residual: Residual;
  readonly particles: readonly { id: string; position: number[]; velocity: number[] }[];
  readonly bodies: readonly {
    id: string;
    position: number[];
    orientation: number[];
    velocity: number[];
    angularVelocity: number[];
  }[];
  readonly constraints: readonly {
    id: string;
    type: string;
    state: StateName;
    error: number;
    force: number;
    forceOnA?: number[];
  }[];
}

export function reportOf(solver: Solver): Report {
  const { model, system } = solver;
  const { pose, velocity, nodeCount, particleCount } = system;
  const vector = (buffer: Float64Array, index: number): number[] =>
    vectorAt(buffer, index).slice(0, model.dimension);
  const forces = new Float64Array(velocity.length);
  const forceOnA = (c: number): number[] => {
    const a = system.ends[system.endStart[c]];
    forces.fill(0, 3 * a, 3 * a + 3);
    if (solver.state.life[c] === ConstraintState.active) KINDS[system.kind[c]].force?.(system, c, forces);
    return vector(forces, a);
  };
  return {
    residual: measureResidual(solver),
    particles: Array.from({ length: particleCount }, (_, node) => ({
      id: model.nodes.names.at(node),
      position: vector(pose, node),
      velocity: vector(velocity, node),
    })),
    bodies: model.nodes.bodies.map((_, body) => ({
      id: model.nodes.names.at(particleCount + body),
      position: vector(pose, particleCount + body),
      orientation: [...pose.subarray(3 * nodeCount + 4 * body, 3 * nodeCount + 4 * body + 4)],
      velocity: vector(velocity, particleCount + body),
      angularVelocity: vector(velocity, nodeCount + body),
    })),
    constraints: Array.from({ length: system.count }, (_, c) => {
      const kind = KINDS[system.kind[c]];
      const { state, error, force } = measure(solver, c);
      const id = model.constraints.names.at(c);
      return {
        id,
        type: kind.name,
        state: STATE_NAMES[state],
        error,
        force,
        ...(kind.force && { forceOnA: forceOnA(c) }),
      };
    }),
  };
}

const DIGITS = 10;
const WIDEST_PADDED_ID = 32;

/** The residual and the positions, for people. */
export function formatReport({ residual, particles, bodies }: Report): string {
  const number = (value: number): string => formatNumber(value, DIGITS);
  const rows = [
    ...particles.map(({ id, position }) => [id, formatVector(position, position.length, number)]),
    ...bodies.map(({ id, position, orientation }) => [
      id,
      `${formatVector(position, 3, number)}  orientation ${formatVector(orientation, 4, number)}`,
    ]),
  ];
  const width = Math.min(
    WIDEST_PADDED_ID,
    rows.reduce((widest, [id]) => Math.max(widest, id.length), 0),
  );
  return [
    `residual: max ${number(residual.max)}, rms ${number(residual.rms)}`,
    ...rows.map(([id, place]) => `${id.padEnd(width)}  ${place}`),
  ].join("\n");
}
