import { ball, hinge, weld } from "./ball";
import { bodyBall } from "./bodies/ball";
import { cone } from "./bodies/cone";
import { bodyHinge } from "./bodies/hinge";
import { bodyRod, bodyRope } from "./bodies/rod";
import { bodySlider } from "./bodies/slider";
import { bodySpring } from "./bodies/spring";
import { bodyWeld } from "./bodies/weld";
import type { Kind } from "./kind";
import { rod } from "./rod";
import { rope } from "./rope";
import { shapeMatch } from "./shape-match";
import { slider } from "./slider";
import { spring } from "./spring";
import { volume } from "./volume";

/** Every kind. A constraint's `kind` column holds a place in this list. */
export const KINDS: readonly Kind[] = [
  rod,
  rope,
  spring,
  ball,
  hinge,
  weld,
  slider,
  shapeMatch,
  volume,
  bodyRod,
  bodyRope,
  bodySpring,
  bodyBall,
  bodyHinge,
  bodyWeld,
  bodySlider,
  cone,
];

/** The place in `KINDS` of the kind that a `type` means between such ends, or -1. */
export function findKind(type: string, between: Kind["between"]): number {
  return KINDS.findIndex(
    (kind) => kind.between === between && (kind.name === type || kind.synonyms?.includes(type)),
  );
}
