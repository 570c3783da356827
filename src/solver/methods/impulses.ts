/**
 * Sequential impulses (Catto 2005), as Box2D 2.4 has them. It solves velocities first, and only then moves.
 *
 *   accelerate        v = (v + h (g + w F)) / (1 + drag h)
 *   warm start        P = warmStart P                                       v -= M⁻¹ Jᵀ P
 *   velocity passes   ΔP = (K + α)⁻¹ (J v + β C / h - α P)     P += ΔP      v -= M⁻¹ Jᵀ ΔP
 *   integrate         p += h v
 *   position passes   p -= M⁻¹ Jᵀ K⁻¹ C                        which leaves v alone, and so adds no energy
 *
 * C is a constraint's error, J its gradient, and K = J M⁻¹ Jᵀ. P is its impulse in this substep, which starts from
 * the last one's: that is why a heavy load stretches a chain so little. α = compliance / h². β is `baumgarte` for a
 * rigid row. It is 1 for a compliant one, and for one that is clear, which may close its gap but no more.
 *
 * Where it departs from Box2D:
 * - Box2D caps a position correction at 0.2, leaves 0.005 of overlap, and stops those passes at that error. All
 *   three are in metres, and a scene's units are its own, so none is here.
 * - Box2D lets a contact overlap and then winds time back to the impact. Here it is solved while it is still clear,
 *   as a rope is, so it bounces at the end of the substep in which it lands.
 * - A box's corners are solved one by one, not in pairs, and contacts have the same place in both sorts of pass.
 */
import { formatCount } from "../../math/format";
import {
  EXACT,
  UNBIASED,
  isClear,
  solvingPositions,
  solvingVelocities,
  type SoftnessOf,
} from "../blocks/sweeps";
import { Role } from "../cursor";
import { linkPositions, linkVelocities } from "../kernel/link-rows";
import { inKernel } from "../kernel/whole-passes";
import { repeating, withContacts, type Method } from "../method";
import {
  BY_ROWS,
  INTEGRATE,
  VELOCITY_BASED,
  WARM_START,
  finishing,
  preparing,
  type Acceleration,
} from "./velocity-based";

/** The share of an overlap that a position pass removes. All of it would rock a box from corner to corner. */
const CONTACT_SHARE = 0.2;

const DRAG_LAST: Acceleration = {
  formula: "v = (v + h · (g + w · F)) / (1 + drag · h)",
  apply: (velocity, gain, slowing) => (velocity + gain) / slowing,
};

const positionLoop = (passes: number): string => repeating(passes, "solvePositions();");

export const impulses: Method<"positionPasses" | "warmStart" | "baumgarte"> = {
  ...VELOCITY_BASED,
  name: "impulses",
  title: "Sequential impulses",
  help: "Box2D 2.4's: passes on the velocities, starting from the last substep's impulses, then a few on the positions.",
  settings: {
    positionPasses: {
      default: 3,
      least: 0,
      most: 1e6,
      whole: true,
      help: "Passes on the positions, after those on the velocities.",
    },
    warmStart: WARM_START,
    baumgarte: {
      default: 0,
      least: 0,
      most: 1,
      help: "The share of the error that a substep removes by velocity.",
    },
  },
  advice: {
    slowness: "Each impulse undoes part of its neighbours' work",
    softness: ({ positionPasses }) =>
      `The velocity passes only keep an error from growing, and ${formatCount(positionPasses, "position pass", "position passes")} cannot correct what a step adds.`,
    pass: "solveVelocities();",
    substep: (passes, { positionPasses }) => [
      "applyForces(h);",
      "applyLastImpulses(); // the warm start",
      passes,
      "movePositions(h);",
      positionLoop(positionPasses),
    ],
    tunings({ positionPasses }) {
      const count = 4 * Math.max(1, positionPasses);
      const detail = "They correct the error after the move, and add no speed.";
      return [
        {
          title: `${count} position passes`,
          detail,
          code: positionLoop(count),
          keys: { positionPasses: count },
        },
      ];
    },
    offer: {
      passes: 8,
      detail: "Each constraint keeps its impulse from step to step, and so learns its load.",
    },
  },
  stages(rules, { positionPasses, warmStart, baumgarte }) {
    const rigid = { ...UNBIASED, beta: baumgarte };
    const softnessOf: SoftnessOf = (rows, r) => (rows.compliance[r] > 0 || isClear(rows, r) ? EXACT : rigid);
    return [
      preparing(rules, DRAG_LAST, warmStart),
      {
        role: Role.solve,
        name: "velocity pass",
        passes: rules.passes,
        cost: BY_ROWS,
        // Friction first: not sinking in matters more, and so has the last word.
        sweeps: withContacts(
          rules,
          [inKernel(rules, linkVelocities(softnessOf))],
          solvingVelocities("contacts", softnessOf, "first"),
        ),
      },
      INTEGRATE,
      {
        role: Role.stabilise,
        name: "position pass",
        passes: positionPasses,
        cost: BY_ROWS,
        sweeps: withContacts(
          rules,
          [inKernel(rules, linkPositions())],
          solvingPositions("contacts", CONTACT_SHARE),
        ),
      },
      finishing("The velocities stay as they are, whatever the position passes did."),
    ];
  },
};
