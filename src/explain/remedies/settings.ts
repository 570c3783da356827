// Remedies that change how a pass works, at the same cost.
import type { OrderName } from "../../model/choices";
import { correctionsOf, keysSetIn, methodOf, settingsOf } from "../../solver/methods/registry";
import { MISTAKE_NOTES } from "../../solver/mistakes/notes";
import { Solver } from "../../solver/solver";
import { takesTurns } from "../../solver/stage";
import type { Facts } from "../facts";
import { traitsOf } from "../structure";
import { constraintChanges, methodChanges, solverChanges } from "./changes";
import { stepping } from "./effort";
import { combined, firstOf, type Alternatives, type Remedy } from "./remedy";
import { FULL_STEP } from "./softness";

const ORDERS: readonly (readonly [order: OrderName, detail: string, code: string])[] = [
  ["input", "The constraints as they are written.", "for (const c of constraints) solve(c);"],
  [
    "from-pins",
    "Outwards from the pins.",
    "constraints.sort((a, b) => a.linksFromPin - b.linksFromPin); // once\nfor (const c of constraints) solve(c);",
  ],
  ["reverse", "The last constraint first.", "for (const c of constraints.toReversed()) solve(c);"],
  [
    "colored",
    "Constraints that share no particle go together.",
    "// On a chain: the even links, then the odd ones.\nfor (const batch of batches) for (const c of batch) solve(c);",
  ],
];

const AVERAGING = `for (const c of constraints) addCorrections(c, delta, 1 / mostLinksOnAnEnd(c));
for (const p of particles) p.position += delta[p]; // only now`;

/** Each fixed order that differs from the scene's, and from the others. */
export function orders({ scene: { model }, judged }: Facts): Alternatives[] {
  if (!takesTurns(judged.stages)) return [];
  const sequenceOf = (order: typeof model.solver.order): string => {
    const { schedule } = new Solver({ ...model, solver: { ...model.solver, order } });
    return `${schedule.orderOf(0).join()};${schedule.orderOf(1).join()}`;
  };
  const seen = new Set([sequenceOf(model.solver.order)]);
  const remedies = ORDERS.filter(([order]) => seen.size < seen.add(sequenceOf(order)).size).map(
    ([order, detail, code]) => ({
      title: `Order "${order}"`,
      detail,
      code,
      changes: solverChanges({ order }),
    }),
  );
  return [{ family: "order", remedies, choose: "best" }];
}

/** Contacts at the other end of a pass. A method that solves them with the constraints refuses the key. */
export function contactOrder({ scene: { model }, judged, run }: Facts): Alternatives[] {
  if (judged.schedule.positional.length === 0 || !run?.touches.lastFrame.some(Boolean)) return [];
  const order = model.solver.contactsFirst ? "last" : "first";
  const steps = ["solveConstraints();", "solveContacts();"];
  return [
    firstOf("order", {
      title: `Contacts ${order}`,
      detail: `What goes last in a pass is met best, so this trades ${order === "first" ? "strain for overlap" : "overlap for strain"}.`,
      code: ["// In each pass:", ...(order === "first" ? steps.toReversed() : steps)].join("\n"),
      changes: solverChanges({ contactOrder: order }),
    }),
  ];
}

export function gaussSeidel({ scene }: Facts): Alternatives[] {
  if ((correctionsOf(scene.model) ?? "immediate") === "immediate") return [];
  const detail = "Each constraint sees the corrections before it, so they cannot be solved in parallel.";
  const code = "for (const c of constraints) solve(c); // moves its ends at once";
  const changes = methodChanges(scene.model, "gauss-seidel");
  return [firstOf("method", { title: "Gauss-Seidel", detail, code, changes })];
}

/** Ways to favour neither end of the list. */
export function evenHanded({ bias, scene }: Facts): Alternatives[] {
  if (!bias || bias.excess < 1) return [];
  const jacobi = {
    title: "Averaged Jacobi",
    detail:
      "Every constraint sees the same pose, so the order makes no difference. It converges more slowly.",
    code: AVERAGING,
    changes: methodChanges(scene.model, "jacobi-averaged"),
  };
  const alternating = {
    title: 'Order "alternating"',
    detail: "Each pass goes the opposite way to the last.",
    code: "constraints.reverse(); // before each pass\nfor (const c of constraints) solve(c);",
    changes: solverChanges({ order: "alternating" }),
  };
  const { passes, substeps } = scene.model.solver;
  const brisker = combined([
    jacobi,
    stepping(scene.model, 4 * substeps, passes, "The shorter steps make up for that."),
  ]);
  return [
    firstOf("method", ...(correctionsOf(scene.model) ? [jacobi, brisker] : [])),
    firstOf("method", alternating),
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
  if (!grows && !facts.residual) return [];
  const steps: [words: string, code: string, changes: Remedy["changes"]][] = [];
  const stiff = overstiff(facts);
  if (omega > 1) steps.push(["omega 1", FULL_STEP, solverChanges({ omega: 1 })]);
  if (stiff.length > 0)
    steps.push(["stiffness 1", FULL_STEP, constraintChanges(facts.scene, stiff, () => ({ stiffness: 1 }))]);
  const plain = [...steps];
  if (correctionsOf(facts.scene.model) === "summed" && grows)
    steps.push(["averaged Jacobi", AVERAGING, solverChanges({ method: "jacobi-averaged" })]);
  const remedies = [...(plain.length < steps.length ? [plain] : []), steps]
    .filter(({ length }) => length > 0)
    .map((taken) => ({
      title: `Use ${taken.map(([words]) => words).join(" and ")}`,
      detail: "No correction is then larger than the error.",
      code: [...new Set(taken.map(([, code]) => code))].join("\n"),
      changes: taken.flatMap(([, , changes]) => changes),
    }));
  return [firstOf("calm", ...remedies)];
}

/** Each of the method's own keys that the scene has changed, at the values that usually work. */
export function usualSettings({ scene: { model }, lead }: Facts): Alternatives[] {
  const { settings = {} } = methodOf(model);
  const remedies = keysSetIn(model).flatMap((key) =>
    [settings[key].default, settings[key].worthTrying?.value]
      .filter((value) => typeof value === "number")
      .map((value) => ({
        title: `A "${key}" of ${value}`,
        detail: settings[key].help,
        code: `const ${key} = ${value};`,
        changes: solverChanges({ [key]: value }),
      })),
  );
  return lead ? [{ family: "setting", remedies, choose: "best" }] : [];
}

export function tunings({ scene: { model } }: Facts): Alternatives[] {
  const tuned = methodOf(model).advice?.tunings?.(settingsOf(model)) ?? [];
  return tuned.map(({ keys, ...words }) => firstOf("tuning", { ...words, changes: solverChanges(keys) }));
}

export function noMistakes({ scene }: Facts): Alternatives[] {
  const { mistakes } = scene.model.solver;
  if (mistakes.length === 0) return [];
  const code = mistakes.map((name) => `// ${MISTAKE_NOTES[name].remedy}`).join("\n");
  const changes = solverChanges({ mistakes: undefined });
  return [
    firstOf("mistakes", {
      title: "Switch the mistakes off",
      detail: "The correct solver. Where its figures are worse, the mistake was hiding an error.",
      code,
      changes,
    }),
  ];
}
