import { blowsUp, type Assessment, type Measured } from "../assessment";
import type { Facts } from "../facts";
import { symptomsOf } from "../symptoms";
import { assess } from "../trials/assess";
import { runOn } from "../trials/real-run";
import { foreseenWork, type Meter, type WorkLimits } from "../work";
import { changedScene } from "./changes";
import type { Family, Remedy } from "./remedy";

/** A remedy, and what the scene did with it. */
export interface Trial {
  readonly family: Family;
  readonly remedy: Remedy;
  readonly result: Assessment;
}

/** Runs remedies on a scene, each text once, for as long as the work lasts. */
export class Bench {
  /** The titles of those that the work did not stretch to. */
  readonly untried: string[] = [];
  private readonly results = new Map<string, Assessment>();
  private readonly lasting = new Map<Assessment, Assessment>();
  private left: number;

  constructor(
    private readonly facts: Facts,
    private readonly limits: WorkLimits,
  ) {
    this.left = limits.trials;
  }

  /** Null if it changes nothing, if the scene's format cannot say it, or if it would take too much work. */
  run(remedy: Remedy, meter: Meter): Assessment | null {
    const { facts, limits } = this;
    const scene = changedScene(facts.scene, remedy.changes);
    if (!scene || scene.text === facts.scene.text) return null;
    const known = this.results.get(scene.text);
    if (known) return known;
    const foreseen = foreseenWork(facts.scene.model, facts.work, scene.model);
    if (foreseen > this.left) {
      this.untried.push(remedy.title);
      return null;
    }
    const result = assess(scene, {
      limits: { ...limits, run: Math.max(Math.min(limits.run, this.left), foreseen) },
      meter: meter.part(0, 1, `Trying: ${remedy.title}`),
      isTrial: true,
      before: facts,
      sameStatics: remedy.changesStatics ? undefined : facts,
    });
    this.left -= result.work;
    this.results.set(scene.text, result);
    return result;
  }

  /** From here on there are only alternatives to find, and a large scene is not kept waiting for those. */
  hasCure(): void {
    this.left = Math.min(this.left, this.limits.afterCure);
  }

  /** The result after a longer run. One that has died down needs none, unless it is to cure an instability. */
  endured(result: Assessment, meter: Meter): Assessment {
    const { run } = result;
    const known = this.lasting.get(result);
    if (known || !run || result.stableFor || !(run.energy.isLively || blowsUp(this.facts)))
      return known ?? result;
    const { frames, failed } = runOn(run, this.limits, meter);
    const trouble = failed?.ending === "diverges" ? "diverges" : "gains-energy";
    const measured: Measured = failed
      ? { ...result, run: failed, trouble }
      : { ...result, stableFor: frames };
    const endured = { ...measured, symptoms: symptomsOf(measured) };
    this.lasting.set(result, endured);
    return endured;
  }
}
