import type { Model } from "../../model/model";
import { projectionsOf, type Cost } from "../../solver/cost";
import { Solver } from "../../solver/solver";
import { canStrain } from "../../solver/strain";
import type { Assessment, Symptom } from "../assessment";
import type { Figure } from "../explanation";
import type { Facts } from "../facts";
import { isAllOrNothing, isPastLimit, isResidual } from "../symptoms";
import type { Trial } from "./bench";
import { shareLeft } from "./objection";

/** Figures under this share of their limit are too small to tell apart. */
const NEGLIGIBLE = { strain: 1e-4, other: 0.05 };
const NEARLY_ALL = 0.1;

/** The symptom that the fixes are ranked by. Strain stands in for one that is either cured or not. */
export function rankedBy({ lead, symptoms, still, scene }: Facts): Figure {
  if (lead && !isAllOrNothing(lead)) return lead;
  const hasLinks = canStrain(scene.model);
  const [strain] = symptoms
    .filter(({ sort }) => sort === "strain" || (sort === "overlap" && !hasLinks))
    .sort((a, b) => b.excess - a.excess);
  return (
    (lead?.sort !== "unstable" && strain) || {
      label: still ? "strain" : "peak strain",
      value: null,
      unit: "%",
    }
  );
}

/** Contacts come and go, so they count only where there is nothing else. */
export function projectionsIn({ run }: Facts, solver: Solver): Cost {
  return projectionsOf(solver, solver.schedule.positional.length === 0 && run?.touches.possible);
}

/** Projections per frame, over those of the scene. */
export function costOf(facts: Facts, changed: Model): number {
  const projections = (model: Model): number => {
    const perSubstep = projectionsIn(facts, new Solver(model)).perSubstep || 1;
    return perSubstep * (model.world ? model.solver.substeps : 1);
  };
  return projections(changed) / projections(facts.scene.model);
}

/** Those that mend what the report opens with come first, and those that keep the method. Then the least error, and of equal errors the least cost. */
export function rankCures(facts: Facts, cures: readonly Trial[]): Trial[] {
  const { lead } = facts;
  const figure = rankedBy(facts);
  const isStrain = figure.label.includes("strain");
  // Where strain only stands in, any that is within its limits will do.
  const least = lead && isAllOrNothing(lead) ? 1 : NEGLIGIBLE[isStrain ? "strain" : "other"];
  // A remedy may only move an error, from rest to the peak or from a limit to a link, so the worst of them counts.
  const counts = (symptom: Symptom): boolean =>
    isStrain
      ? symptom.sort === "strain"
      : symptom.label === figure.label || (lead !== null && isResidual(lead) && isResidual(symptom));
  const excessIn = ({ symptoms }: Assessment): number =>
    Math.max(least, ...symptoms.filter(counts).map(({ excess }) => excess));
  const ranked = cures
    .map((cure) => ({
      cure,
      // Compliance takes the strain away by calling it elastic, and leaves the stretch.
      isAside: Number(cure.family === "compliance" || (lead !== null && shareLeft(lead, cure.result) >= 1)),
      isRewrite: Number(cure.family === "another-method"),
      excess: excessIn(cure.result),
      isFlawed: Number(cure.result.symptoms.some(isPastLimit)),
      cost: costOf(facts, cure.result.scene.model),
    }))
    .sort(
      (a, b) =>
        a.isAside - b.isAside ||
        a.isRewrite - b.isRewrite ||
        a.excess - b.excess ||
        a.isFlawed - b.isFlawed ||
        a.cost - b.cost,
    )
    .map(({ cure }) => cure);
  // One rope is the smallest change. It goes before a rope to everything, and first if it does nearly all that can be done.
  const [rope, tethers] = ["rope", "tethers"].map((family) =>
    ranked.findIndex((cure) => cure.family === family),
  );
  const place = rope >= 0 && lead && shareLeft(lead, ranked[rope].result) <= NEARLY_ALL ? 0 : tethers;
  if (place >= 0 && rope > place) ranked.splice(place, 0, ...ranked.splice(rope, 1));
  return ranked;
}
