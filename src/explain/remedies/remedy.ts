import type { Change } from "../../formats/document";
import type { Facts } from "../facts";
import { sentences, uncapitalised } from "../words";
import type { WorkLimits } from "../work";
import { distinct } from "./changes";

/** What a remedy acts on. A cause is weighed by how much of the error its family takes away. */
export type Family =
  | "mistakes"
  | "springs"
  | "calm"
  | "stiffness"
  | "compliance"
  | "steps"
  | "motors"
  | "stronger"
  | "anchor"
  | "substeps"
  | "passes"
  | "masses"
  | "order"
  | "method"
  | "setting"
  | "tuning"
  | "another-method"
  | "omega"
  | "hold"
  | "start"
  | "brace"
  | "lengths"
  | "radii"
  | "rope"
  | "tethers"
  | "combination";

export interface Remedy {
  readonly title: string;
  readonly detail: string;
  /** The change in a game loop, in no engine's words. */
  readonly code: string;
  readonly changes: readonly Change[];
  /** Whether it can move the exact pose. */
  readonly changesStatics?: boolean;
}

/** Remedies of which at most one is offered. */
export interface Alternatives {
  readonly family: Family;
  readonly remedies: readonly Remedy[];
  /** `first` stops at the first that helps, so they go from bold to careful. `best` runs them all. */
  readonly choose: "first" | "best";
}

export type Proposer = (facts: Facts, limits: WorkLimits) => Alternatives[];

export function firstOf(family: Family, ...remedies: Remedy[]): Alternatives {
  return { family, remedies, choose: "first" };
}

export function combined(remedies: readonly Remedy[]): Remedy {
  const titles = remedies.map(({ title }, place) => (place > 0 ? uncapitalised(title) : title));
  return {
    title: titles.join(", and "),
    detail: sentences(...remedies.map(({ detail }) => detail)),
    code: remedies.map(({ code }) => code).join("\n\n"),
    changes: distinct(remedies.flatMap(({ changes }) => changes)),
    changesStatics: remedies.some(({ changesStatics }) => changesStatics),
  };
}
