import { angle } from "./angle";
import { bodyRod } from "./body-rod";
import { ball, bodyBall } from "./joints/ball";
import { cone } from "./joints/cone";
import { bodyHinge, hinge, motorHinge } from "./joints/hinge";
import { bodySlider, motorSlider, slider } from "./joints/slider";
import { bodyWeld, weld } from "./joints/weld";
import type { Kind } from "./kind";
import { rangedBodyRod, rangedRod } from "./ranged-rod";
import { rod } from "./rod";
import { bodyRope, rope } from "./rope";
import { shapeMatch } from "./shape-match";
import { bodySpring, spring } from "./spring";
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
  angle,
  rangedRod,
  rangedBodyRod,
  motorHinge,
  motorSlider,
];

const REFINED = KINDS.map((kind) => KINDS.findIndex(({ refines }) => refines?.kind === kind));

/** The place of the kind that a constraint is of, once its keys are known. */
export function refineKind(kind: number, keys: Record<string, unknown>): number {
  return REFINED[kind] >= 0 && KINDS[REFINED[kind]].refines?.when(keys) ? REFINED[kind] : kind;
}

/** The place in `KINDS` of the kind that a `type` means between such ends, or -1. */
export function findKind(type: string, between: Kind["between"]): number {
  return KINDS.findIndex(
    (kind) => kind.between === between && (kind.name === type || kind.synonyms?.includes(type)),
  );
}

interface Refusal {
  /** What such a joint constrains. */
  readonly holds: string;
  readonly withParticles: string;
  readonly withBodies: string;
}

const PULLEY =
  'run a rope over a post instead: a chain and a pinned particle with a "radius", under "collisions": "all"';
const MOTOR = 'give a "hinge" or a "slider" with a body the key "motor": { "speed": 90, "maxForce": 100 }';
const MOVE = 'drive a particle with a "move" event instead';

/** Joints that other engines have, with what to write instead. */
const REFUSALS = new Map<string, Refusal>(
  Object.entries({
    twist: {
      holds: "rotation",
      withParticles: 'join bodies with a "hinge" and its "limit" instead',
      withBodies: 'use a "hinge" with a "limit" instead',
    },
    universal: {
      holds: "rotation",
      withParticles: 'use a "ball" joint instead',
      withBodies: 'use two "hinge" joints with a small body between them instead',
    },
    gear: {
      holds: "the ratio of two rotations",
      withParticles: MOVE,
      withBodies: 'turn a "kinematic" body with its "angularVelocity" instead',
    },
    rack: {
      holds: "the ratio of a rotation and a slide",
      withParticles: 'use a "slider" for the slide alone',
      withBodies: 'use a crank instead: a "rod" from a turning body to one on a "slider"',
    },
    pulley: {
      holds: "the ratio of two lengths, over a wheel's rotation",
      withParticles: PULLEY,
      withBodies: PULLEY,
    },
    motor: {
      holds: "the speed of a rotation",
      withParticles: `${MOVE}, or ${MOTOR}`,
      withBodies: `${MOTOR} instead`,
    },
  }),
);

export const REFUSED_TYPES: readonly string[] = [...REFUSALS.keys()];

/** Why a known `type` cannot join such ends. For one that `findKind` does not find. */
export function refusalOf(type: string, between: Kind["between"]): string | undefined {
  const refusal = REFUSALS.get(type);
  if (refusal) {
    return between === "particles"
      ? `a "${type}" joint constrains ${refusal.holds}, and particles have no rotation; ${refusal.withParticles}`
      : `a "${type}" joint constrains ${refusal.holds} in a way that Tautline does not solve; ${refusal.withBodies}`;
  }
  const kind = KINDS.find(({ name, synonyms }) => name === type || synonyms?.includes(type));
  if (!kind || kind.between === between) return undefined;
  return between === "particles"
    ? `a "${type}" joint constrains rotation, and particles have no rotation; make an end a body, or use a "ball" joint`
    : `a "${type}" constraint takes particles only; join a body to them with a "ball" joint or a "rod"`;
}
