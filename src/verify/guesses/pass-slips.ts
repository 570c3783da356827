// Slips in a pass over rods and ropes, and in a spring's force. They are too many, or too plain, to be classic mistakes.
import { currentLength } from "../../constraints/link";
import { KINDS } from "../../constraints/registry";
import { rod } from "../../constraints/rod";
import { ConstraintState, eachCoordinate, type System } from "../../constraints/system";
import { formatNumber as show } from "../../math/format";
import { subtract, vectorAt } from "../../math/vec3";
import type { Model } from "../../model/model";
import type { Rules } from "../../solver/method";
import { wrapForces, wrapLinks, wrapProjections } from "../../solver/mistakes/wrap";
import type { Change, Dial } from "./guess";

type Link = Readonly<Record<"c" | "dist" | "length" | "error" | "stiffness" | "wA" | "wB" | "W", number>>;

function linkAt(system: System, c: number): Link {
  const { length = 0, stiffness = 1 } = rod.traits(system, c);
  const [wA, wB] = [0, 1].map((end) => system.inverseMass[system.ends[system.endStart[c] + end]]);
  const dist = currentLength(system, c);
  return { c, dist, length, error: dist - length, stiffness, wA, wB, W: wA + wB };
}

/** Each correction is ours times a factor. */
function times(factor: (link: Link) => number): (rules: Rules) => Rules {
  return (rules) =>
    wrapLinks(
      rules,
      (project) => (system, c, from, to, scale) =>
        project(system, c, from, to, scale * factor(linkAt(system, c))),
    );
}

/** Each end moves towards the other by its own share of the error. */
function shares(of: (link: Link) => [number, number]): (rules: Rules) => Rules {
  return (rules) =>
    wrapLinks(rules, (project) => (system, c, from, to, scale) => {
      const state = project(system, c, from, to, 0);
      if (state !== ConstraintState.active) return state;
      const link = linkAt(system, c);
      const [a, b] = system.ends.subarray(system.endStart[c]);
      const [ofA, ofB] = of(link).map((share) => (share * scale * link.stiffness * link.error) / link.dist);
      subtract(vectorAt(from, b), vectorAt(from, a)).forEach((d, axis) => {
        to[3 * a + axis] += d * ofA;
        to[3 * b + axis] -= d * ofB;
      });
      return state;
    });
}

const slip = (title: string, says: string, rules: Change["rules"]): Change => ({
  title,
  says,
  rules,
  of: title,
});

const SQUARED =
  "Your correction grows with the error squared, so a small error hardly shrinks. Multiply by the error only once.";

const FORMULAS: readonly Change[] = [
  slip(
    "No division by wA + wB",
    "Each correction is wA + wB times ours: the division by wA + wB is missing. An end's share is w / (wA + wB).",
    times(({ W }) => W),
  ),
  slip(
    "No division by dist",
    "Each correction is dist times ours: the division by dist is missing. The direction is d / dist, of length 1.",
    times(({ dist }) => dist),
  ),
  slip(
    "Divided by the length",
    "Each correction is dist / length times ours: you divide by the rest length, where the direction is d / dist.",
    times(({ dist, length }) => dist / length),
  ),
  slip(
    "Divided by dist twice",
    "Each correction is 1 / dist times ours: you divide by dist twice, or by its square. The direction is d / dist.",
    times(({ dist }) => 1 / dist),
  ),
  ...[({ dist }: Link) => dist, ({ length }: Link) => length, () => 1].flatMap((unit) => [
    slip(
      "Error squared",
      SQUARED,
      times((link) => link.error / unit(link)),
    ),
    slip(
      "Error squared",
      SQUARED,
      times((link) => Math.abs(link.error) / unit(link)),
    ),
  ]),
  slip(
    "No square root",
    "You take (dist² - length²) / (dist² + length²) for error / dist. That saves a square root, but is right only near the rest length.",
    times(({ dist, length }) => (dist * (dist + length)) / (dist * dist + length * length)),
  ),
  slip(
    "Rod as rope",
    "Your rods pull but never push. Only a rope is skipped while dist <= length.",
    times(({ error }) => (error < 0 ? 0 : 1)),
  ),
  slip(
    "Error without its sign",
    "A squeezed rod pulls its ends together: the error has lost its sign. It is dist - length, with no abs.",
    times(({ error }) => (error < 0 ? -1 : 1)),
  ),
  slip(
    "No stiffness",
    "Your pass leaves out each constraint's stiffness. Multiply its correction by that.",
    times(({ stiffness }) => 1 / stiffness),
  ),
  slip(
    "No compliance",
    "Your pass treats a compliant link as rigid. Its step is (error - α λ) / (wA + wB + α), with α = compliance / h².",
    shares(({ wA, wB, W }) => [wA / W, wB / W]),
  ),
  ...[
    ({ wA, wB, W }: Link): [number, number] => [wB / W, wA / W],
    ({ wA, wB, W }: Link): [number, number] => (wA * wB === 0 ? [wA / W, wB / W] : [wB / W, wA / W]),
  ].map((swapped) =>
    slip(
      "Shares swapped",
      "The ends' shares are swapped, so the heavy end moves further. Each takes its own w / (wA + wB), where w is 1 / mass.",
      shares(swapped),
    ),
  ),
  slip(
    "No shares",
    "Each free end takes the whole correction, so a link overshoots. An end's share is w / (wA + wB).",
    shares(({ wA, wB }) => [Math.sign(wA), Math.sign(wB)]),
  ),
  slip(
    "Direction taken twice",
    "You work out d again for b, after a has moved, so b's move is a little off. Take d once, before either end moves.",
    shares(({ wA, wB, W, error, dist }) => [wA / W, (wB / W) * (1 - (error / dist) * (wA / W))]),
  ),
  ...(["a", "b"] as const).flatMap((end) => {
    const onEnd = (factor: number): Change["rules"] =>
      shares(({ wA, wB, W }) => (end === "a" ? [(factor * wA) / W, wB / W] : [wA / W, (factor * wB) / W]));
    return [
      slip("One end stays", `The end ${end} of each link never moves. Both ends take their share.`, onEnd(0)),
      slip(
        "One end's sign",
        `The end ${end} of each link moves in the wrong direction. The ends move opposite ways: add for a, and subtract for b.`,
        onEnd(-1),
      ),
    ];
  }),
];

function linksOf({ constraints }: Model): number[] {
  return [...constraints.kind.keys()].filter(
    (c) => constraints.enabled[c] && KINDS[constraints.kind[c]].project,
  );
}

function onlyConstraint(rules: Rules, chosen: number | undefined, factor: number): Rules {
  return wrapProjections(
    rules,
    (project) => (system, c, from, to, scale) =>
      project(system, c, from, to, c === chosen ? factor * scale : scale),
  );
}

/** The loop is one short, at either end. */
function skippedEnds(model: Model): Change[] {
  const links = linksOf(model);
  return (links.length > 1 ? [-1, 0] : []).map((place) => ({
    title: `${place ? "Last" : "First"} constraint skipped`,
    of: "one constraint",
    says: `Your pass skips ${model.constraints.names.at(links.at(place) ?? 0)}, the ${place ? "last" : "first"} constraint. Check where its loop ${place ? "ends" : "starts"}.`,
    rules: (rules, scene) => onlyConstraint(rules, linksOf(scene).at(place), 0),
  }));
}

/** The loop around the pass is inside it. */
function manyInOne(count: number): Change {
  return {
    title: "Many passes in one",
    of: "repeats",
    says: `One pass of yours is ${count} of ours. Go over the constraints once: the loop around that is not part of a pass.`,
    rules: (rules) => ({
      ...rules,
      beforePass({ system, schedule, model }) {
        for (let pass = 1; pass < count; pass++) {
          for (const c of schedule.positional)
            rules.kinds[system.kind[c]].project?.(system, c, system.pose, system.pose, model.solver.omega);
        }
      },
    }),
  };
}

export function passSlips(model: Model): Change[] {
  const repeats = new Set([2, 3, 4, 5, 8, 10, 15, 20, Math.min(model.solver.passes, 100)]);
  return [...FORMULAS, ...skippedEnds(model), ...[...repeats].filter((count) => count > 1).map(manyInOne)];
}

/** A constant factor is over-relaxation only to an author who has written of that. */
export function everyCorrection({ solver }: Model, isModule: boolean, namesOmega: boolean): Dial {
  const at = (omega: number): Change => {
    const isSetting = omega > 0 && omega <= 2 && (namesOmega || solver.omega !== 1);
    if (isSetting) return { title: "Other omega", of: "omega", settings: { omega } };
    const factor = omega / solver.omega;
    const inPlace = isModule ? " projectPass must change the particles' x, y and z in place." : "";
    const [title, says] =
      factor === 0
        ? ["Nothing moves", `Your pass moved nothing.${inPlace}`]
        : show(factor) === "-1"
          ? [
              "Wrong sign",
              "Each correction is the right size, in the wrong direction. Check its sign: a stretched link pulls a towards b.",
            ]
          : [
              `${show(factor)} times ours`,
              `Each correction is ${describeFactor(factor)}. Look for a constant factor in it.`,
            ];
    const scaled = omega > 1 && omega < 2 ? { settings: { omega } } : { rules: times(() => factor) };
    return { title, says, of: "omega", ...scaled };
  };
  return { of: "omega", usual: solver.omega, at };
}

export function oneCorrection(model: Model, c: number): Dial {
  const name = model.constraints.names.at(c);
  const at = (factor: number): Change => ({
    title: "One constraint differs",
    lastResort: true,
    of: "one constraint",
    says:
      factor === 0
        ? `Your pass skips ${name}, and solves the other constraints as ours does.`
        : `Your correction for ${name} is ${describeFactor(factor)}. The other constraints are solved as in ours.`,
    rules: (rules, scene) => (scene === model ? onlyConstraint(rules, c, factor) : rules),
  });
  return { of: "one constraint", usual: 1, at };
}

export function everyForce(isModule: boolean): Dial {
  const at = (factor: number): Change => ({
    title: factor === 0 ? "No force" : show(factor) === "-1" ? "Wrong sign" : `${show(factor)} times ours`,
    of: "force",
    says:
      factor === 0
        ? `Your springs' force is zero.${isModule ? " Is springForce still empty?" : ""}`
        : show(factor) === "-1"
          ? "Your springs' force has the wrong sign: it is the force on b. A stretched spring pulls a towards b."
          : `Your springs' force is ${describeFactor(factor)}.`,
    rules: (rules) =>
      wrapForces(rules, (force) => (system, c, forces) => {
        const before: number[] = [];
        eachCoordinate(system, c, (place) => before.push(forces[place]));
        const state = force(system, c, forces);
        let next = 0;
        eachCoordinate(
          system,
          c,
          (place) => (forces[place] = factor * forces[place] + (1 - factor) * before[next++]),
        );
        return state;
      }),
  });
  return { of: "force", usual: 1, at };
}

function describeFactor(factor: number): string {
  return `${show(Math.abs(factor))} times ours${factor < 0 ? ", in the wrong direction" : ""}`;
}
