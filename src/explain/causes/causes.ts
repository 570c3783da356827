import { nameOf } from "../../model/model";
import type { Cause, CauseCode } from "../explanation";
import type { Facts } from "../facts";
import type { Trials } from "../remedies/try-remedies";
import type { Detector } from "./finding";
import { contactConflict, floppy, limit } from "./holding";
import { energyLoss, jam, motion, slowFrame, startError } from "./motion";
import { badSetting, softness } from "./settings";
import { degenerate, elastic, impossible, slack, taut } from "./shape";
import { lowStiffness, massRatio, order, orderBias, tooFewPasses } from "./slowness";
import { energyGain, mistake, overshoot, unstableSpring } from "./stability";
import { stalled, unheld } from "./unheld";

/** Of two with the same weight, the earlier comes first. */
const DETECTORS: readonly Detector[] = [
  mistake,
  unstableSpring,
  overshoot,
  badSetting,
  contactConflict,
  unheld,
  stalled,
  startError,
  impossible,
  degenerate,
  floppy,
  limit,
  slowFrame,
  jam,
  motion,
  taut,
  slack,
  elastic,
  softness,
  massRatio,
  lowStiffness,
  order,
  orderBias,
  energyLoss,
];

/** Whether it is what the scene asked for, and no fault. */
export function isIntended({ code }: { readonly code: CauseCode }): boolean {
  return code === "slack" || code === "elastic";
}

/** Weightiest first. */
export function findCauses(facts: Facts, trials: Trials): Cause[] {
  let findings = DETECTORS.map((detect) => detect(facts, trials)).filter((finding) => finding !== null);
  // To an exact solve, spheres with no room are one more set of lengths that cannot hold.
  if (findings.some(({ code }) => code === "contact-conflict"))
    findings = findings.filter(({ code }) => !["impossible", "motion", "degenerate"].includes(code));
  // These two get what the others leave unexplained.
  for (const detect of [energyGain, tooFewPasses]) {
    const finding = detect(
      facts,
      trials,
      findings.filter((other) => !isIntended(other)),
    );
    if (finding) findings.push(finding);
  }
  return findings
    .sort((a, b) => b.weight - a.weight)
    .map(({ code, message, items }) => ({
      code,
      message,
      ids: items.map((item) => nameOf(facts.scene.model, item)),
      items,
    }));
}
