import type jsep from "jsep";
import { drain } from "../base/slices";
import { nearest } from "../base/words";
import { ConstraintState, STATE_NAMES } from "../constraints/system";
import { timeAfter } from "../model/clock";
import { findAny, type AnyItem } from "../model/contact-ids";
import { findItem, type Model } from "../model/model";
import { lambdaOf } from "../solver/contacts/shown";
import { measureEnergy, measureResidual } from "../solver/measure";
import type { RunState } from "../solver/run-source";
import { worstStrain } from "../solver/strain";
import { measureVelocityError } from "../solver/velocity-error";
import { CONSTRAINT_PROPERTIES, CONTACT_PROPERTIES, requireTold } from "./properties";
import { ExpressionError, type Expression, type Scope, type Value } from "./value";

export interface Context {
  readonly model: Model;
  readonly locals: ReadonlyMap<string, Expression>;
  /** Gives what takes the place of each part, once that is compiled. */
  readonly watch?: (syntax: jsep.Expression, part: Expression) => Expression;
}

/** A name for something of the whole scene. */
export interface Word extends Expression {
  /** In Markdown. */
  readonly help: string;
  /** Set if it says nothing of a still solve. */
  readonly ofMotion?: true;
  /** Set if it is worth listing only where passes work on the velocities. */
  readonly ofVelocityPasses?: true;
}

function word(help: string, read: (state: RunState) => number): Word {
  return { type: "number", help, evaluate: ({ state }) => read(state) };
}

function motionWord(help: string, read: (state: RunState) => number): Word {
  return { ...word(help, read), ofMotion: true };
}

/** These win over ids, which `id("frame")` still reaches. */
const RESERVED: ReadonlyMap<string, Word> = new Map([
  ["residual", word("The largest residual, as a length.", (state) => measureResidual(state).max)],
  ["rms", word("The root mean square of the residuals.", (state) => measureResidual(state).rms)],
  ["pass", word("How many passes of this substep, or still solve, are finished.", ({ at }) => at.pass)],
  ["substep", word("How many substeps of this frame are finished.", ({ at }) => at.substep)],
  ["frame", word("How many frames are finished: at the end of frame 5 it is 5.", ({ at }) => at.frame)],
]);

/** Every new word goes here. Scenes may have used it as an id, so an id wins over it. */
export const UNRESERVED: ReadonlyMap<string, Word> = new Map([
  [
    "strain",
    word(
      "The worst link's error as a share of its length: 0.05 is 5%.",
      (state) => worstStrain(state).strain,
    ),
  ],
  [
    "energy",
    motionWord("Kinetic and elastic energy, plus that of gravity, which is 0 at the start.", (state) => {
      const { kinetic, potential } = measureEnergy(state);
      return kinetic + potential;
    }),
  ],
  ["kinetic", motionWord("The energy of motion, spin included.", (state) => measureEnergy(state).kinetic)],
  [
    "velocityError",
    {
      ...motionWord(
        "The fastest that a rigid constraint's error is changing, as a speed.",
        (state) => drain(measureVelocityError(state)).max,
      ),
      ofVelocityPasses: true,
    },
  ],
  [
    "velocityRms",
    {
      ...motionWord(
        "The root mean square of the speeds at which the rigid constraints' errors are changing.",
        (state) => drain(measureVelocityError(state)).rms,
      ),
      ofVelocityPasses: true,
    },
  ],
  [
    "time",
    motionWord(
      "The seconds that the finished frames and substeps cover. It is 0 in a still solve.",
      ({ at, model }) => timeAfter(model, at.frame + at.substep / model.solver.substeps),
    ),
  ],
]);

export const WORDS: ReadonlyMap<string, Word> = new Map([...RESERVED, ...UNRESERVED]);

/** The words that this scene's ids leave. */
export function wordsOf(model: Model): Map<string, Word> {
  return new Map([...WORDS].filter(([name]) => RESERVED.has(name) || !findItem(model, name)));
}

/** As its projection has them: the error of one that is apart is below 0. */
function readNextContact(state: RunState, name: string): Value {
  const { contacts, nextContact } = state;
  if (name === "force") return lambdaOf(state, contacts, nextContact) / (state.system.h * state.system.h);
  if (name === "error") return contacts.pointOf(nextContact).depth;
  return STATE_NAMES[state.tryNext()?.state ?? ConstraintState.slack];
}

/** The names that a breakpoint's condition has for its own constraint. */
export const OWN_CONSTRAINT: ReadonlyMap<string, Expression> = new Map(
  [...CONSTRAINT_PROPERTIES]
    .filter(([name]) => ["error", "force", "state"].includes(name))
    .map(([name, property]) => [
      name,
      {
        type: property.type,
        evaluate({ state, constraint, contact }) {
          if (contact !== undefined) return CONTACT_PROPERTIES.get(name)?.read(state, contact) ?? NaN;
          if (constraint >= 0) {
            if (state.model.engine) requireTold(state, { sort: "constraint", index: constraint }, name);
            return property.read(state, constraint);
          }
          if (state.nextContact >= 0) return readNextContact(state, name);
          throw new ExpressionError(`no constraint is being solved; name one, as in c0.${name}`);
        },
      },
    ]),
);

/** Ids win over the terms of a projection, and those over the words that are not reserved. */
export function variable(name: string, { model, locals }: Context): Expression | null {
  const yielding = locals.get(name) ?? UNRESERVED.get(name) ?? null;
  return RESERVED.get(name) ?? (OWN_CONSTRAINT.has(name) || !findItem(model, name) ? yielding : null);
}

/** A chain such as `chain.link[frame % 10]`, which may spell an id. */
export interface Path {
  /** The id, with 0 for each index that is not a plain number. */
  readonly example: string;
  /** Null if the id is always `example`. */
  readonly spell: ((scope: Scope) => string) | null;
}

export function pathOf(
  syntax: jsep.Expression,
  compileIndex: (index: jsep.Expression) => (scope: Scope) => number,
): Path | null {
  const node = syntax as jsep.CoreExpression;
  if (node.type === "Identifier") return { example: node.name, spell: null };
  if (node.type === "CallExpression") {
    const id = node.callee.name === "id" && node.arguments.length === 1 ? node.arguments[0].value : null;
    return typeof id === "string" ? { example: id, spell: null } : null;
  }
  if (node.type !== "MemberExpression") return null;
  const owner = pathOf(node.object, compileIndex);
  if (!owner) return null;
  const spellOwner = owner.spell ?? ((): string => owner.example);
  if (node.computed && node.property.type !== "Literal") {
    const index = compileIndex(node.property);
    return { example: `${owner.example}[0]`, spell: (scope) => `${spellOwner(scope)}[${index(scope)}]` };
  }
  const suffix = node.computed
    ? `[${(node.property as jsep.Literal).raw}]`
    : `.${(node.property as jsep.Identifier).name}`;
  return {
    example: owner.example + suffix,
    spell: owner.spell && ((scope): string => spellOwner(scope) + suffix),
  };
}

export function itemAt({ example, spell }: Path, model: Model): Expression | null {
  const found = findAny(model, example);
  if (!found) return null;
  if (!spell) return { type: found.sort, evaluate: () => found };
  return {
    type: found.sort,
    evaluate(scope): AnyItem {
      const item = findAny(model, spell(scope));
      if (item?.sort !== found.sort) throw unknownName(spell(scope), { model, locals: new Map() });
      return item;
    },
  };
}

export function whyNoContact({ world, engine }: Model): string {
  if (engine) return "a game's contacts are not recorded";
  if (world?.collisions === "all")
    return "write the ids of two particles, bodies or links, or one and ground";
  if (world?.collisions)
    return 'write the ids of two particles, or one and ground; links need "collisions": "all"';
  return `this scene has no "collisions"${world?.ground ? ", so write one id and ground" : ' and no "ground"'}`;
}

const COMMON_TERMS = ["d", "dist", "k", "step", "deltaA", "deltaB"];

export function unknownName(name: string, { model, locals }: Context): ExpressionError {
  if (OWN_CONSTRAINT.has(name)) return new ExpressionError(`say whose ${name}, as in c0.${name}`);
  if (COMMON_TERMS.includes(name) && (!model.engine || name.startsWith("delta"))) {
    return new ExpressionError(
      `${name} is a term of a projection: only Watch and the console have it, while that projection is next`,
    );
  }
  if (STATE_NAMES.some((state) => state === name))
    return new ExpressionError(`write a state in quotes: "${name}"`);
  if (name.includes("~")) return new ExpressionError(`there is no contact ${name}: ${whyNoContact(model)}`);
  const groups = [...model.nodes.names.groups, ...model.constraints.names.groups];
  for (const group of groups) {
    if ("ids" in group || (name !== group.prefix && !name.startsWith(`${group.prefix}[`))) continue;
    return new ExpressionError(
      `no ${name}; there are ${group.prefix}[0] to ${group.prefix}[${group.count - 1}]`,
    );
  }
  const ids = groups.flatMap((group) => ("ids" in group ? group.ids : group.prefix));
  const candidates = [...wordsOf(model).keys(), ...locals.keys(), ...ids];
  // In `chian[3]` the slip is in the builder's id.
  const stem = name.replace(/\[\d+\]$/, "");
  const builder =
    stem === name
      ? undefined
      : nearest(
          stem,
          groups.flatMap((group) => ("ids" in group ? [] : group.prefix)),
        );
  const [written, meant] = builder ? [stem, builder] : [name, nearest(name, candidates)];
  if (!meant) return new ExpressionError(`nothing is called ${name}`);
  const slip = { written, meant: WORDS.has(meant) ? meant : expressionFor(meant) };
  return new ExpressionError(
    `nothing is called ${name}; did you mean ${meant}${name.slice(written.length)}?`,
    undefined,
    slip,
  );
}

/** How to write an id in an expression. */
export function expressionFor(id: string): string {
  const plain = /^[\p{L}_$][\p{L}\d_$]*(\.[\p{L}_$][\p{L}\d_$]*|\[(0|[1-9]\d*)\])*$/u.test(id);
  const reserved = RESERVED.has(id) || OWN_CONSTRAINT.has(id) || /^(true|false|null|this)\b/.test(id);
  return plain && !reserved ? id : `id(${JSON.stringify(id)})`;
}
