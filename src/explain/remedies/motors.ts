// Remedies in a motor's `maxForce`.
import { pathOf } from "../../compile/source-map";
import { KINDS } from "../../constraints/registry";
import { endsOf, type System } from "../../constraints/system";
import type { Change } from "../../formats/document";
import type { Fall } from "../assessment";
import { motorsOf, runningMotors } from "../drives";
import type { Facts } from "../facts";
import { sizeOf } from "../structure";
import { totalWeight } from "../trials/energy";
import { entryOf, rounded } from "./changes";
import { firstOf, type Alternatives, type Remedy } from "./remedy";

function maxForceOf(system: System, c: number): number {
  return KINDS[system.kind[c]].motor?.read(system, c).maxForce ?? Infinity;
}

function setMaxForce({ scene }: Facts, c: number, force: number): Change {
  return {
    path: [...pathOf(entryOf(scene, { sort: "constraint", index: c })), "motor", "maxForce"],
    set: force,
  };
}

export function strongerMotors(facts: Facts, { nodes }: Fall): Remedy[] {
  const { system, model } = facts.judged;
  const motors = motorsOf(model).filter(
    (c) => maxForceOf(system, c) < Infinity && endsOf(system, c).some((node) => nodes.includes(node)),
  );
  return [2, 4, 16].map((factor) => ({
    title: `A "maxForce" ${factor} times as large`,
    detail: "The motor then carries its load.",
    code: `motor.maxForce *= ${factor};`,
    changes: motors.map((c) => setMaxForce(facts, c, rounded(factor * maxForceOf(system, c)))),
  }));
}

export function unboundedMotors({ judged: { system, model } }: Facts): number[] {
  return runningMotors(model).filter((c) => maxForceOf(system, c) === Infinity);
}

/** Enough to lift everything twice over, so that only a jam stalls it. */
export function boundedMotors(facts: Facts): Alternatives[] {
  const { system, model } = facts.judged;
  const motors = unboundedMotors(facts);
  const forces = motors.map((c) =>
    rounded(2 * totalWeight(model) * (KINDS[system.kind[c]].name === "hinge" ? sizeOf(model) : 1), 1),
  );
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
