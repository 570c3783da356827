// Remedies that change how a pass works, at the same cost.
import type { OrderName } from "../../model/choices";
import { correctionsOf } from "../../solver/methods/registry";
import { Solver } from "../../solver/solver";
import type { Facts } from "../facts";
import { traitsOf } from "../structure";
import { constraintChanges, solverChanges } from "./changes";
import { firstOf, type Alternatives, type Remedy } from "./remedy";

const ORDER_DETAILS: readonly (readonly [OrderName, string])[] = [
  ["input", "The constraints as they are written."],
  ["from-pins", "Outwards from the pins."],
  ["reverse", "The last constraint first."],
  ["colored", "Constraints that share no particle go together."],
];

/** Each fixed order that differs from the scene's, and from the others. */
export function orders({ scene: { model }, judged }: Facts): Alternatives[] {
  if (judged.rules.method.projection?.corrections !== "immediate") return [];
  const sequenceOf = (order: typeof model.solver.order): string => {
    const { schedule } = new Solver({ ...model, solver: { ...model.solver, order } });
    return `${schedule.orderOf(0).join()};${schedule.orderOf(1).join()}`;
  };
  const seen = new Set([sequenceOf(model.solver.order)]);
  const remedies = ORDER_DETAILS.filter(([order]) => seen.size < seen.add(sequenceOf(order)).size).map(
    ([order, detail]) => ({ title: `Order "${order}"`, detail, changes: solverChanges({ order }) }),
  );
  return [{ family: "order", remedies, choose: "best" }];
}

export function gaussSeidel({ scene }: Facts): Alternatives[] {
  if (correctionsOf(scene.model) === "immediate") return [];
  const detail = "Each projection sees those before it, so they cannot run in parallel.";
  return [
    firstOf("method", { title: "Gauss-Seidel", detail, changes: solverChanges({ method: "gauss-seidel" }) }),
  ];
}

/** The positional constraints whose stiffness is over 1. */
export function overstiff({ judged: { system, schedule } }: Facts): number[] {
  return [...schedule.positional].filter((c) => (traitsOf(system, c).stiffness ?? 1) > 1);
}

/** Takes away whatever makes a correction larger than the error. */
export function calm(facts: Facts): Alternatives[] {
  const { omega } = facts.scene.model.solver;
  const grows = facts.trouble !== null || (facts.rate?.value ?? 0) > 1;
  if (!grows && facts.error <= facts.tolerance) return [];
  const steps: [string, Remedy["changes"]][] = [];
  const stiff = overstiff(facts);
  if (omega > 1) steps.push(["omega 1", solverChanges({ omega: 1 })]);
  if (stiff.length > 0)
    steps.push(["stiffness 1", constraintChanges(facts.scene, stiff, () => ({ stiffness: 1 }))]);
  const plain = [...steps];
  if (correctionsOf(facts.scene.model) === "summed" && grows)
    steps.push(["averaged Jacobi", solverChanges({ method: "jacobi-averaged" })]);
  const remedies = [...(plain.length < steps.length ? [plain] : []), steps]
    .filter(({ length }) => length > 0)
    .map((taken) => ({
      title: `Use ${taken.map(([words]) => words).join(" and ")}`,
      detail: "No correction is then larger than the error.",
      changes: taken.flatMap(([, changes]) => changes),
    }));
  return [firstOf("calm", ...remedies)];
}

export function noMistakes({ scene }: Facts): Alternatives[] {
  if (scene.model.solver.mistakes.length === 0) return [];
  const changes = solverChanges({ mistakes: undefined });
  return [firstOf("mistakes", { title: "Switch the mistakes off", detail: "The correct solver.", changes })];
}
