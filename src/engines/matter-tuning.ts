// The remedies that Explain tries on a matter-js game.
import { listOf } from "../base/words";
import { formatCount } from "../math/format";
import {
  BASE_RATE,
  SPRING,
  allIn,
  scalesWithStep,
  softLinksOf,
  isSpring,
  type MatterEngine,
} from "./matter-world";
import { effort, evenerMasses, moreInertia, repeated, rope, secondsCode, type Tuning } from "./tuning";

const IN_EACH_SUBSTEP =
  "Collisions and the engine's events run in each substep, and a force lasts for only one.";
const EACH_CONSTRAINT = "for (const constraint of Matter.Composite.allConstraints(engine.world))";
const eachJointed = (statement: string): string =>
  `for (const body of new Set(Matter.Composite.allConstraints(engine.world).flatMap((c) => [c.bodyA, c.bodyB])))\n  ${statement}`;

/** Matter scales a stiffness by the step's share of 1/60 s, so a shorter step needs this one to be rigid. */
function rigidStiffness(engine: MatterEngine, dt: number, substeps: number): number {
  if (!scalesWithStep(engine)) return 1;
  return Math.max(1, Number((substeps / (BASE_RATE * dt)).toPrecision(6)));
}

export const tuning: Tuning<MatterEngine> = {
  variable: "engine",
  library: { name: "Matter", clause: "Matter" },
  notes(engine) {
    const soft = softLinksOf(engine);
    const springs = allIn(engine.world, "constraints").filter((each) => isSpring(engine, each));
    return [
      soft.length > 0 &&
        `The constraints with a stiffness of ${listOf(soft.map(String), "or")} make a rope or a cloth, so they are judged as links. If it is meant to be stretchy, as a jelly is, their strain is no fault.`,
      springs.length > 0 &&
        `${soft.length > 0 ? "Any other" : "A"} constraint with a stiffness of ${SPRING} or less counts as a spring, which is meant to stretch. If yours are meant to keep their lengths, give them a stiffness of 1, and explain again.`,
    ].filter((note) => note !== false);
  },
  levers(engine, rigging) {
    const { dt, substeps } = rigging.settings;
    const rigid = rigidStiffness(engine, dt, substeps);
    const iterations = engine.constraintIterations;
    const soft = allIn(engine.world, "constraints").filter(
      (each) => !isSpring(engine, each) && each.stiffness < rigid,
    );
    const tests = [`> ${SPRING}`, ...softLinksOf(engine).map((stiffness) => `=== ${stiffness}`)];
    const eachLink = `${EACH_CONSTRAINT}\n  if (${tests.map((test) => `constraint.stiffness ${test}`).join(" || ")})`;
    const stiffest = {
      title: `A stiffness of ${rigid}`,
      detail: "Links no longer give on purpose. Springs stay as they are.",
      fact: `A constraint with a stiffness under ${rigid} takes out only a share of its error in each iteration, and the game has ${soft.length}.`,
      cost: 1,
      lines: `${eachLink} constraint.stiffness = ${rigid};`,
    };
    const reversed = {
      title: "The constraints in the opposite order",
      detail: "Code that finds a constraint by its place in a list will find another.",
      fact: "With so few iterations it matters which constraint goes last.",
      cost: 1,
      lines: `for (const part of [engine.world, ...Matter.Composite.allComposites(engine.world)]) {
  part.constraints.reverse();
  Matter.Composite.setModified(part, true);
}`,
    };
    const fact = `matter-js has ${formatCount(iterations, "iteration")} for its constraints, twice in each update, and stops whether they are met or not.`;
    return [
      { family: "stiffness", steps: soft.length > 0 ? [stiffest] : [] },
      evenerMasses(rigging, (mass) =>
        eachJointed(`if (body && !body.isStatic && body.mass < ${mass}) Matter.Body.setMass(body, ${mass});`),
      ),
      moreInertia((factor) =>
        eachJointed(`if (body && !body.isStatic) Matter.Body.setInertia(body, ${factor} * body.inertia);`),
      ),
      rope(rigging, ({ pin, load, length }) => {
        const [from, to] = [pin, load].map(({ end }) => "AB"[end]);
        return `const constraints = Matter.Composite.allConstraints(engine.world);
const [first, last] = [constraints[${pin.joint}], constraints[${load.joint}]];
const rope = Matter.Constraint.create({
  bodyA: first.body${from}, pointA: first.body${from} ? { ...first.point${from} } : first.point${from},
  bodyB: last.body${to}, pointB: { ...last.point${to} },
  length: ${length}, render: { visible: false },
});
Matter.Composite.add(engine.world, rope);
// A constraint also pushes, so it is switched off while it is slack.
Matter.Events.on(engine, "beforeSolve", () => {
  rope.stiffness = Matter.Constraint.currentLength(rope) > rope.length ? first.stiffness : 0;
});`;
      }),
      { family: "order", steps: [reversed] },
      effort((factor) => ({
        title: `${factor * iterations} constraint iterations`,
        detail:
          "Only the constraints take longer. Each iteration also pulls on springs, so those get stiffer.",
        fact,
        lines: `engine.constraintIterations = ${factor * iterations};`,
      })),
      {
        ...effort((factor) => {
          const scale = Number((rigidStiffness(engine, dt, factor * substeps) / rigid).toPrecision(6));
          const settings = { substeps: factor * substeps };
          if (scale === 1)
            return {
              title: `${factor * substeps} substeps`,
              detail:
                IN_EACH_SUBSTEP +
                (scalesWithStep(engine)
                  ? ""
                  : ` In this version a velocity and frictionAir are per update, so divide those that you set by ${factor}. The figures are without that.`),
              fact,
              settings,
            };
          return {
            title: `${factor * substeps} substeps and a stiffness to match`,
            detail: `matter-js weakens a constraint as the step gets shorter, so substeps alone gain nothing. A stiffness over 1 makes up for that, and is safe only at this step: give a Runner { delta: ${secondsCode(dt, 1000)} / ${factor * substeps} }. ${IN_EACH_SUBSTEP}`,
            fact,
            lines: `${eachLink} constraint.stiffness *= ${scale};`,
            settings,
          };
        }),
        ...(rigging.isPushed && {
          refusal:
            "would weaken the forces that beforeFrame applies, as matter-js clears them after one substep",
        }),
      },
    ];
  },
  loop: ({ dt, substeps }) =>
    repeated(substeps, `Matter.Engine.update(engine, ${secondsCode(dt, 1000)} / ${substeps});`),
  halt(engine) {
    for (const body of allIn(engine.world, "bodies").filter(({ isStatic }) => !isStatic)) {
      Object.assign(body.positionPrev, body.position);
      Object.assign(body, { anglePrev: body.angle });
    }
  },
  isPushed: (engine) =>
    allIn(engine.world, "bodies").some(({ force, torque }) => force.x || force.y || torque),
  reset(library) {
    const { Common, Body } = library as Record<"Common" | "Body", object>;
    Object.assign(Common, { _nextId: 0, _seed: 0 });
    Object.assign(Body, { _nextCollidingGroupId: 1, _nextNonCollidingGroupId: -1, _nextCategory: 1 });
  },
};
