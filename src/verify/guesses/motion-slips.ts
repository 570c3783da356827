// Slips around the passes: in gravity, the time step and the velocities. Only a trace can have them.
import { formatNumber, formatVector } from "../../math/format";
import { ZERO, magnitude, scaled } from "../../math/vec3";
import { substepLength, type Ground, type Model, type World } from "../../model/model";
import { Role } from "../../solver/cursor";
import type { Rules } from "../../solver/method";
import type { Stage, SystemStep } from "../../solver/stage";
import type { State } from "../../solver/state";
import type { Change, Dial } from "./guess";

const withWorld =
  (keys: Partial<World>) =>
  (model: Model): Model => ({ ...model, world: model.world && { ...model.world, ...keys } });

/** Something more is done to each coordinate just before the prediction. */
function beforePredict(
  change: (state: State, i: number, w: number, g: number) => void,
): (rules: Rules) => Rules {
  return (rules) => {
    const run = (state: State): void => {
      const { inverseMass, particleCount } = state.system;
      const gravity = state.model.world?.gravity ?? ZERO;
      for (let i = 0; i < 3 * particleCount; i++)
        change(state, i, inverseMass[Math.floor(i / 3)], gravity[i % 3]);
      rules.predict.run(state);
    };
    return { ...rules, predict: { ...rules.predict, run } };
  };
}

function mirrored(model: Model): Model {
  const flip = (buffer: Float64Array): Float64Array =>
    buffer.map((value, i) => (i % 3 === 1 ? -value : value));
  const [x, y, z] = model.world?.gravity ?? ZERO;
  const nodes = { ...model.nodes, pose: flip(model.nodes.pose), velocity: flip(model.nodes.velocity) };
  return withWorld({ gravity: [x, -y, z] })({ ...model, nodes });
}

const FLIPPED_Y: Change = {
  title: "Flipped y",
  says: "Your y points the other way: your run is the mirror image of ours. Print -y, or write the scene in your own axes.",
  model: mirrored,
};

const IN_MOTION: readonly Change[] = [
  {
    title: "Pins fall",
    says: "Your pins fall: the prediction gives them gravity too. Skip a particle whose w is 0.",
    rules: beforePredict(({ system }, i, w, g) => w === 0 && (system.velocity[i] += system.h * g)),
  },
  {
    title: "Gravity as a force",
    of: "gravity",
    says: "Your gravity is divided by the mass, so heavy particles fall more slowly. It is an acceleration: add h g to v as it is.",
    rules: beforePredict(({ system }, i, w, g) => w > 0 && (system.velocity[i] += system.h * g * (w - 1))),
  },
  {
    title: "No velocity is kept",
    of: "velocity",
    says: "Each substep starts from rest, as if previous were always equal to p. Is it the same object or array? Copy the numbers, before the prediction.",
    rules: (rules) => ({
      ...rules,
      deriveVelocities: { formula: "v = 0", run: ({ system }) => system.velocity.fill(0) },
    }),
  },
  {
    title: "Previous is saved late",
    of: "velocity",
    says: "Your velocity holds only what the passes did: previous is saved after the prediction. Save it before.",
    rules: (rules) => ({
      ...rules,
      predict: {
        ...rules.predict,
        run(state) {
          rules.predict.run(state);
          state.previous.set(state.system.pose);
        },
      },
    }),
  },
];

/** The usual ground: after each pass, whatever is below it is put back on it, and that is all. */
function plainGround({ y, friction, restitution }: Ground): Change {
  const clamp: SystemStep = {
    over: "system",
    describe: () => "What is below the ground is put back on it.",
    run({ model: { nodes, yDown }, system: { pose, inverseMass, particleCount } }) {
      for (let node = 0; node < particleCount; node++) {
        const [at, radius] = [3 * node + 1, nodes.radius[node]];
        if (inverseMass[node] > 0)
          pose[at] = yDown ? Math.min(pose[at], y - radius) : Math.max(pose[at], y + radius);
      }
    },
  };
  const harmless = friction === 0 && restitution === 0;
  const ours = harmless
    ? "ours also takes back a push that proves too large, and stops the bounce that a push gives"
    : "the scene's also has friction or restitution";
  const withClamp = (stage: Stage): Stage =>
    stage.role === Role.solve ? { ...stage, sweeps: [...stage.sweeps, clamp] } : stage;
  return {
    title: "Plain ground",
    of: "ground",
    says: `Your ground only puts particles back on it; ${ours}.`,
    harmless,
    model: withWorld({ ground: null }),
    rules: ({ method, ...rules }) => ({
      ...rules,
      method: { ...method, stages: (...given) => method.stages(...given).map(withClamp) },
    }),
  };
}

const NO_GROUND: Change = {
  title: "No ground",
  of: "ground",
  says: "Your particles fall through the scene's ground.",
  model: withWorld({ ground: null }),
};

export function motionSlips({ world, nodes }: Model): Change[] {
  return [
    ...(nodes.bodies.length === 0 ? [FLIPPED_Y] : []),
    ...(world ? IN_MOTION : []),
    ...(world?.ground ? [plainGround(world.ground), NO_GROUND] : []),
  ];
}

export function motionDials(model: Model): Dial[] {
  const { world } = model;
  if (!world) return [];
  const falls = magnitude(world.gravity) > 0;
  return [
    ...(falls ? [gravity(model, world)] : []),
    timeStep(model),
    damping(model, world, false),
    damping(model, world, true),
  ];
}

function gravity(model: Model, { gravity: ours }: World): Dial {
  const [usual, h] = [magnitude(ours), substepLength(model)];
  const at = (strength: number): Change => {
    const factor = strength / usual;
    const theirs = scaled(ours, factor);
    const is = (wanted: number): boolean => Math.abs(factor / wanted - 1) < 1e-3;
    const hint = is(0.5)
      ? " That is half: a substep adds g h² to the position, and not g h² / 2."
      : is(1 / h)
        ? " That is 1 / h times as much: a substep adds g h² to the position, and not g h."
        : model.solver.substeps > 1 && is(model.solver.substeps)
          ? ` That is ${model.solver.substeps} times as much: a substep adds g h to the velocity, and not g dt.`
          : "";
    const [yours, scenes] = [theirs, ours].map((vector) => formatVector(vector, model.dimension));
    return {
      title: strength === 0 ? "No gravity" : "Other gravity",
      of: "gravity",
      says:
        strength === 0
          ? `Your solver has no gravity, but the scene has ${scenes}.`
          : `Your solver moves as if gravity were ${yours}, but the scene has ${scenes}.${hint}`,
      model: withWorld({ gravity: theirs }),
    };
  };
  return { of: "gravity", usual, at };
}

function timeStep(model: Model): Dial {
  const { substeps } = model.solver;
  const usual = substepLength(model);
  const show = (h: number): string =>
    Math.abs(1 / h - Math.round(1 / h)) < 1e-6 && h < 0.5 ? `1/${Math.round(1 / h)}` : formatNumber(h);
  const at = (h: number): Change => ({
    title: "Other time step",
    of: "step",
    says: `Your solver moves as if a step took ${show(Math.abs(h))} s, but the scene's ${substeps > 1 ? "dt / substeps" : "dt"} is ${show(usual)} s.`,
    model: withWorld({ dt: Math.abs(h) * substeps }),
  });
  return { of: "step", usual, allows: (h) => Math.abs(h) > usual / 1000, at };
}

/** v is multiplied by a factor in each substep: before gravity is added, as in Verlet's code, or after. */
function damping(model: Model, { drag }: World, afterGravity: boolean): Dial {
  const h = substepLength(model);
  const usual = 1 / (1 + drag * h);
  const at = (kept: number): Change => {
    const scenes =
      drag > 0
        ? `the scene's drag of ${formatNumber(drag)} multiplies it by ${formatNumber(usual, 6)}`
        : "the scene has no drag";
    const asDrag =
      kept > 0.5 && kept < 1 && !afterGravity
        ? ` If that is meant, give the scene's world "drag": ${formatNumber((1 / kept - 1) / h, 6)}.`
        : "";
    return {
      title: "Other damping",
      of: "velocity",
      says:
        kept === 1
          ? `Your solver has no drag, but the scene has ${formatNumber(drag)}: divide v by 1 + drag h before you add gravity.`
          : `Your solver multiplies the velocity by ${formatNumber(kept, 6)} in each substep${afterGravity ? ", after it adds gravity" : ""}, but ${scenes}.${asDrag}`,
      model: withWorld({ drag: 0 }),
      rules: beforePredict(({ system: { velocity } }, i, w, g) => {
        if (w > 0) velocity[i] = kept * velocity[i] + (afterGravity ? (kept - 1) * h * g : 0);
      }),
    };
  };
  const allows = (kept: number): boolean =>
    afterGravity ? kept > 0.5 && kept < 1 && kept === Number(kept.toFixed(4)) : kept > 0;
  return { of: "velocity", usual, allows, at };
}
