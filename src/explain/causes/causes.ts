import { nameOf } from "../../model/model";
import type { Cause } from "../explanation";
import type { Facts } from "../facts";
import type { Trials } from "../remedies/try-remedies";
import type { Detector } from "./finding";
import { degenerate, elastic, impossible, slack, taut } from "./shape";
import { lowStiffness, massRatio, order, tooFewPasses } from "./slowness";
import { mistake, overshoot, unstableSpring } from "./stability";

/** Of two with the same weight, the earlier comes first. */
const DETECTORS: readonly Detector[] = [
  mistake,
  unstableSpring,
  overshoot,
  impossible,
  degenerate,
  taut,
  slack,
  elastic,
  massRatio,
  lowStiffness,
  order,
];

/** Weightiest first. */
export function findCauses(facts: Facts, trials: Trials): Cause[] {
  const findings = DETECTORS.map((detect) => detect(facts, trials)).filter((finding) => finding !== null);
  return [...findings, tooFewPasses(facts, findings)]
    .filter((finding) => finding !== null)
    .sort((a, b) => b.weight - a.weight)
    .map(({ code, message, items }) => ({
      code,
      message,
      ids: items.map((item) => nameOf(facts.scene.model, item)),
      items,
    }));
}
