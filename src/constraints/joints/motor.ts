/**
 * A motor on a hinge or a slider. In each substep it aims `speed` h further than in the last, and pulls the joint
 * there with a force of at most `maxForce`. It comes before the rest of its joint, so a limit has the last word.
 *
 *   goal = last + speed h        lead = reached - goal        most = maxForce h²
 *   drive = clamp(λ + omega * lead / W, -most, most) - λ      A gets that along or about the axis, and B the opposite
 *
 * What the passes leave of `lead` is carried on, so that few passes do not slow it. But no more is carried than one
 * projection at full force would mend, or a motor that has been held back would race to catch up.
 */
import * as z from "zod";
import { toDegrees, toRadians, wrapAngle } from "../../math/trig";
import { showFactor } from "../derivation";
import { key } from "../keys";
import type { Derivation, InitialState, JacobianRows, Kind } from "../kind";
import type { System } from "../system";
import { Joint } from "./joint";

/** Where its λ stands among the joint's multipliers. */
export const MOTOR_SLOT = 6;
/** In radians. An angle is known only to within a turn. */
const MOST_LEAD = 1;

/** The one freedom that a joint leaves. */
export interface Axle {
  readonly isAngle: boolean;
  position(joint: Joint): number;
  /** W. It is asked before the other two. */
  inverseMass(joint: Joint): number;
  correct(joint: Joint, step: number): void;
  addGradient(joint: Joint, rows: JacobianRows): void;
}

/** For a joint that is loaded. Its last two parameters are the speed and the most force. */
export class Motor {
  private speed = 0;
  private maxForce = 0;
  private goal = 0;
  private reached = 0;

  constructor(private readonly axle: Axle) {}

  project(system: System, c: number, joint: Joint, omega: number, derivation?: Derivation): void {
    const { multipliers, multiplierStart, h } = system;
    const lead = this.load(system, c, joint);
    const W = this.axle.inverseMass(joint);
    if (!system.moving || W === 0) return;
    const lambda = multipliers[multiplierStart[c] + MOTOR_SLOT];
    const most = this.maxForce * h * h;
    const total = clamp(lambda + (omega * lead) / W, most);
    if (derivation) {
      derivation.term("last", system.goals[c]);
      derivation.term("speed", this.speed);
      derivation.term("h", h);
      derivation.term("goal", this.goal, "{last} + {speed} · {h}");
      derivation.term("reached", this.reached);
      derivation.term("Wm", W);
      const free = `${showFactor(derivation, "ω", omega)}({reached} − {goal}) / {Wm}`;
      if (most < Infinity) {
        derivation.term("maxForce", this.maxForce);
        derivation.term("most", most, "{maxForce} · {h}²");
        derivation.term("λm", lambda);
      }
      derivation.term(
        "drive",
        total - lambda,
        most < Infinity ? `clamp({λm} + ${free}, −{most}, {most}) − {λm}` : free,
      );
    }
    multipliers[multiplierStart[c] + MOTOR_SLOT] = total;
    this.axle.correct(joint, total - lambda);
    joint.update();
  }

  jacobian(system: System, c: number, joint: Joint, rows: JacobianRows): void {
    if (!system.moving) return;
    rows.row(this.load(system, c, joint), 0, false);
    rows.drives?.(this.speed, this.maxForce);
    this.axle.inverseMass(joint);
    this.axle.addGradient(joint, rows);
  }

  readonly members: NonNullable<Kind["motor"]> = {
    aim: (system, c, ran) => {
      const { axle } = this;
      const lead = this.load(system, c, idle.load(system, c, system.pose));
      const most = ran ? this.maxForce * system.h * system.h * axle.inverseMass(idle) || 0 : 0;
      const goal = axle.position(idle) - clamp(lead, Math.min(most, axle.isAngle ? MOST_LEAD : Infinity));
      // With no bound on its force, only a limit keeps it from aiming ever further.
      system.goals[c] = most < Infinity ? goal : idle.clamp(goal);
    },
    read: ({ params, paramStart, multipliers, multiplierStart, h }, c) => {
      const [speed, maxForce] = params.subarray(paramStart[c + 1] - 2);
      const force = 0 - multipliers[multiplierStart[c] + MOTOR_SLOT] / (h * h);
      return { speed: this.axle.isAngle ? toDegrees(speed) : speed, maxForce, force };
    },
  };

  /** Returns the lead. */
  private load({ params, paramStart, goals, h }: System, c: number, joint: Joint): number {
    this.speed = params[paramStart[c + 1] - 2];
    this.maxForce = params[paramStart[c + 1] - 1];
    const position = this.axle.position(joint);
    this.goal = (goals[c] ?? position) + this.speed * h;
    this.reached = this.axle.isAngle ? this.goal + wrapAngle(position - this.goal) : position;
    return this.reached - this.goal;
  }
}

const idle = new Joint();

function clamp(value: number, most: number): number {
  return Math.min(Math.max(value, -most), most);
}

const motorKeys = z.object({
  speed: key(
    z.number(),
    "How fast it drives `b`: in degrees a second on a hinge, and lengths a second on a slider. At 0 it is a brake.",
    "motorSpeed",
  ),
  maxForce: key(
    z.number().min(0).optional(),
    "The most that it gives: a torque in N m on a hinge, and a force in N on a slider. Unlimited by default.",
    "maxTorque",
    "maxMotorTorque",
    "maxMotorForce",
  ),
});

export const motorKey = key(
  motorKeys.optional().meta({ added: true }),
  'Drives `b` along or about the axis: `{ "speed": 90, "maxForce": 100 }`.',
);

type Motorised = { readonly motor?: z.output<typeof motorKeys> };

/** After a slip in its keys, which is only a warning, a motor has no speed and is left out. */
export function hasMotor({ motor }: Motorised): boolean {
  return motor?.speed !== undefined;
}

export function compileMotor({ motor }: Motorised, start: InitialState, isAngle: boolean): number[] {
  const { speed = 0, maxForce = Infinity } = motor ?? {};
  if (!start.moving)
    start.report(
      "warning",
      ["motor"],
      'a scene without "world" has no time, so this motor never runs; add "world": {}',
    );
  else if (isAngle && Math.abs(speed) * start.h >= 120) {
    const message =
      "this turns a third of a turn or more in one substep, which can read as another speed; use more substeps";
    start.report("warning", ["motor", "speed"], message);
  }
  return [isAngle ? toRadians(speed) : speed, maxForce];
}
