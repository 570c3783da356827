/**
 * Soft Step (Catto 2024, "Solver2D"), as Box2D 3 has it. Every rigid row stands in as a stiff spring with a damper,
 * which pulls the error out by velocity. After the move, that speed is taken away again, so it adds no energy.
 *
 *   accelerate      v = v / (1 + drag h) + h (g + w F)
 *   warm start      P = warmStart P                                              v -= M⁻¹ Jᵀ P
 *   soft passes     ΔP = massScale K⁻¹ (J v + β C / h) - impulseScale P          v -= M⁻¹ Jᵀ ΔP
 *   integrate       p += h v
 *   relax passes    ΔP = K⁻¹ J v                                                 v -= M⁻¹ Jᵀ ΔP
 *
 * C is a constraint's error, J its gradient, K = J M⁻¹ Jᵀ, and P its impulse in this substep. The three factors are one
 * implicit Euler step of a spring with the angular frequency Ω = 2π hertz and the damping ratio ζ, whatever the mass:
 *
 *   a = h Ω (2 ζ + h Ω)      β = h Ω / (2 ζ + h Ω)      massScale = a / (1 + a)      impulseScale = 1 / (1 + a)
 *
 * So the spring's stiffness is Ω² K⁻¹: that of the two ends alone, not of the load that hangs from them.
 *
 * Where it departs from Box2D:
 * - Box2D makes one pass of each sort in each of 4 substeps. Here `passes` and `substeps` are the scene's own.
 * - It finds contacts, and bounces, once a frame. Here both are done in every substep.
 * - It pushes an overlap out at 3 m/s at the most. A scene's units are its own, so that is not here.
 * - It solves a joint's own spring again while it relaxes. Here a compliant row is left alone then.
 * - It solves a weld's angle and its gap in turn. Here they are one block.
 */
import { formatNumber } from "../../math/format";
import {
  EXACT,
  UNBIASED,
  isClear,
  solvingVelocities,
  type Softness,
  type SoftnessOf,
} from "../blocks/sweeps";
import { GROUND } from "../../model/contact-ids";
import { Role } from "../cursor";
import { linkVelocities } from "../kernel/link-rows";
import { inKernel } from "../kernel/whole-passes";
import { repeating, withContacts, type Method, type Rules } from "../method";
import type { Sweep } from "../stage";
import {
  BY_ROWS,
  INTEGRATE,
  VELOCITY_BASED,
  WARM_START,
  finishing,
  preparing,
  type Acceleration,
} from "./velocity-based";

/** A spring needs this many substeps to a period. One that is asked to be stiffer is held to that. */
const SUBSTEPS_A_PERIOD = 4;
/** The ground does not give way as a second sphere would, so its contacts have this many times the frequency. */
const ON_GROUND = 2;

const DRAG_FIRST: Acceleration = {
  formula: "v = v / (1 + drag · h) + h · (g + w · F)",
  apply: (velocity, gain, slowing) => velocity / slowing + gain,
};

function mostHertz(h: number): number {
  return 1 / (SUBSTEPS_A_PERIOD * h);
}

/** At 0 hertz nothing pulls an error out. */
function spring(hertz: number, dampingRatio: number, h: number, factor = 1): Softness {
  if (hertz === 0) return UNBIASED;
  const angle = 2 * Math.PI * factor * Math.min(hertz * h, 1 / SUBSTEPS_A_PERIOD);
  const a = angle * (2 * dampingRatio + angle);
  return { beta: angle / (2 * dampingRatio + angle), massScale: a / (1 + a), impulseScale: 1 / (1 + a) };
}

function everyRow(rules: Rules, softnessOf: SoftnessOf): Sweep[] {
  return withContacts(
    rules,
    [inKernel(rules, linkVelocities(softnessOf))],
    solvingVelocities("contacts", softnessOf),
  );
}

type Setting =
  "hertz" | "dampingRatio" | "contactHertz" | "contactDampingRatio" | "relaxPasses" | "warmStart";

export const softStep: Method<Setting> = {
  ...VELOCITY_BASED,
  name: "soft-step",
  title: "Soft step",
  help: "Box2D 3's: each constraint is a stiff spring, and after the move its push is relaxed away. Best with substeps.",
  settings: {
    hertz: {
      default: 60,
      least: 0,
      most: 1e9,
      help: "The frequency of the spring that stands for a rigid constraint. It is capped at a quarter of the substep rate.",
    },
    dampingRatio: { default: 2, least: 0, most: 1e6, help: "That spring's damping: 1 is critical." },
    contactHertz: {
      default: 30,
      least: 0,
      most: 1e9,
      help: "The frequency of a contact's spring, held as `hertz` is. On the ground it is doubled.",
    },
    contactDampingRatio: {
      default: 10,
      least: 0,
      most: 1e6,
      help: "The damping of a contact's spring: 1 is critical.",
    },
    relaxPasses: {
      default: 1,
      least: 0,
      most: 1e6,
      whole: true,
      help: "Passes after the move, which take out the speed that the springs added.",
    },
    warmStart: WARM_START,
  },
  heldTo: (key, hertz, h) =>
    (key === "hertz" || key === "contactHertz") && hertz > 1.01 * mostHertz(h)
      ? { most: mostHertz(h), h: 1 / (SUBSTEPS_A_PERIOD * hertz) }
      : undefined,
  advice: {
    slowness: "Each impulse undoes part of its neighbours' work",
    softness: ({ hertz, contactHertz }, h, ofContacts) =>
      `Each ${ofContacts ? "contact" : "rigid constraint"} stands in as a spring of ${formatNumber(Math.min(ofContacts ? contactHertz : hertz, mostHertz(h)), 3)} Hz on its own two ends, so it gives under a load whatever the passes. A stiffer one needs a shorter step.`,
    pass: "solveVelocities(springs);",
    substep: (passes, { hertz, contactHertz, relaxPasses }) => [
      "applyForces(h);",
      "applyLastImpulses(); // the warm start",
      `const springs = softness(h, { hertz: ${hertz}, contactHertz: ${contactHertz} });`,
      passes,
      "movePositions(h);",
      repeating(relaxPasses, "solveVelocities(); // relax, with no springs"),
    ],
    keysAt(h, { hertz, contactHertz }, { world }) {
      const most = Math.round(mostHertz(h));
      const touches = Boolean(world?.ground ?? world?.collisions);
      return {
        ...(most > hertz && { hertz: most }),
        ...(touches && most / ON_GROUND > contactHertz && { contactHertz: most / ON_GROUND }),
      };
    },
  },
  stages(rules, { hertz, dampingRatio, contactHertz, contactDampingRatio, relaxPasses, warmStart }) {
    const soft: SoftnessOf = (rows, r, { system: { h }, contacts }) => {
      if (rows.compliance[r] > 0 || isClear(rows, r)) return EXACT;
      if (rows.contact < 0) return spring(hertz, dampingRatio, h);
      return spring(
        contactHertz,
        contactDampingRatio,
        h,
        contacts.sideOf(rows.contact, 1) === GROUND ? ON_GROUND : 1,
      );
    };
    const relaxed: SoftnessOf = (rows, r) =>
      rows.compliance[r] > 0 ? null : isClear(rows, r) ? EXACT : UNBIASED;
    return [
      preparing(rules, DRAG_FIRST, warmStart),
      {
        role: Role.solve,
        name: "soft pass",
        passes: rules.passes,
        cost: BY_ROWS,
        sweeps: everyRow(rules, soft),
      },
      INTEGRATE,
      {
        role: Role.stabilise,
        name: "relax pass",
        passes: relaxPasses,
        cost: BY_ROWS,
        sweeps: everyRow(rules, relaxed),
      },
      finishing("The velocities stay as the last pass left them."),
    ];
  },
};
