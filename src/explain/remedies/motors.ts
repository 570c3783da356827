// Remedies in a motor's `maxForce`.
import { pathOf } from "../../compile/source-map";
import { endsOf } from "../../constraints/system";
import type { Change } from "../../formats/document";
import type { Fall } from "../assessment";
import { maxForceOf, motorsOf, runningMotors } from "../drives";
import type { Facts } from "../facts";
import { ampleForce } from "../trials/blocks";
import { entryOf, rounded } from "./changes";
import { mostSubsteps } from "./effort";
import { combined, firstOf, type Alternatives, type Remedy } from "./remedy";

const FACTORS = [2, 4, 16];

function setMaxForce({ scene }: Facts, c: number, force: number): Change {
  return {
    path: [...pathOf(entryOf(scene, { sort: "constraint", index: c })), "motor", "maxForce"],
    set: force,
  };
}

function strengthened(facts: Facts, motors: readonly number[], factor: number): Remedy {
  return {
    title: `A "maxForce" ${factor} times as large`,
    detail: "The motor then carries its load.",
    code: `motor.maxForce *= ${factor};`,
    changes: motors.map((c) => setMaxForce(facts, c, rounded(factor * maxForceOf(facts.scene.model, c)))),
  };
}

export function strongerMotors(facts: Facts, { nodes }: Fall): Remedy[] {
  const { system, model } = facts.judged;
  const motors = motorsOf(model).filter(
    (c) => maxForceOf(model, c) < Infinity && endsOf(system, c).some((node) => nodes.includes(node)),
  );
  return FACTORS.map((factor) => strengthened(facts, motors, factor));
}

/** A motor that runs may strain what a stalled one did not, so each force is tried with substeps too. */
export function unstalling(facts: Facts): Alternatives[] {
  const { model } = facts.scene;
  const motors = (facts.symptoms.find(({ sort }) => sort === "stall")?.items ?? [])
    .map(({ index }) => index)
    .filter((c) => maxForceOf(model, c) > 0 && maxForceOf(model, c) < Infinity);
  if (motors.length === 0) return [];
  const ample = rounded(Math.max(...motors.map((c) => ampleForce(model, c) / maxForceOf(model, c))), 1);
  const large = Math.max(ample, 100);
  const stronger = [...FACTORS, large, 100 * large].map((factor) => strengthened(facts, motors, factor));
  const finer = mostSubsteps(facts).flatMap(({ remedies }) => remedies.slice(0, 1));
  const both = finer.flatMap((steps) => stronger.map((remedy) => combined([remedy, steps])));
  return [firstOf("stronger", ...stronger, ...both)];
}

export function unboundedMotors({ scene: { model } }: Facts): number[] {
  return runningMotors(model).filter((c) => maxForceOf(model, c) === Infinity);
}

/** So much that only a jam stalls it. */
export function boundedMotors(facts: Facts): Alternatives[] {
  const { model } = facts.scene;
  const motors = unboundedMotors(facts);
  const forces = motors.map((c) => rounded(ampleForce(model, c), 1));
  if (!facts.lead || !forces[0]) return [];
  return [
    firstOf("motors", {
      title: `A "maxForce" of ${forces[0]} on ${model.constraints.names.at(motors[0])}`,
      detail: `The motor then stalls when it is blocked.${motors.length > 1 ? " The other motors get one too." : ""}`,
      code: `// The motor's impulse, summed over a step's passes:\ntotal = clamp(total + impulse, -${forces[0]} * h, ${forces[0]} * h);`,
      changes: motors.map((c, place) => setMaxForce(facts, c, forces[place])),
    }),
  ];
}
