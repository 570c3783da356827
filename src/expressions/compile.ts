import type jsep from "jsep";
import { STATE_NAMES } from "../constraints/system";
import { formatCount } from "../math/format";
import type { Vec3 } from "../math/vec3";
import type { AnyItem } from "../model/contact-ids";
import type { Model } from "../model/model";
import { OWN_CONSTRAINT, itemAt, pathOf, unknownName, variable, type Context } from "./names";
import { EQUALITY, asCondition, asNumber, binary, call, describeType, unary } from "./operators";
import { parse, spanOf } from "./parse";
import { propertiesOf, requireTold, whyNeverTold } from "./properties";
import { ExpressionError, type Expression, type Scope, type Value } from "./value";

export const MOST_CHARACTERS = 1000;

/**
 * Parses an expression, and checks its names and types against a model. Nothing is given to `eval`.
 * `locals` are further names, such as the terms of the projection that is next.
 */
export function compileExpression(
  text: string,
  model: Model,
  locals: Context["locals"] = new Map(),
): Expression {
  if (text.length > MOST_CHARACTERS) {
    throw new ExpressionError(`an expression may have at most ${formatCount(MOST_CHARACTERS, "character")}`);
  }
  return compile(parse(text), { model, locals });
}

function compile(syntax: jsep.Expression, context: Context): Expression {
  try {
    const compiled = compilePart(syntax, context);
    return context.watch?.(syntax, compiled) ?? compiled;
  } catch (error) {
    if (error instanceof ExpressionError) error.span ??= spanOf(syntax);
    throw error;
  }
}

/** Evaluates an expression, and gives each name and call that it read, as written, with its value. */
export function valuesRead(text: string, scope: Scope): Map<string, Value> {
  const values = new Map<string, Value>();
  const watch: Context["watch"] = (syntax, { type, evaluate }) => {
    const span = ["Identifier", "MemberExpression", "CallExpression"].includes(syntax.type) && spanOf(syntax);
    if (!span) return { type, evaluate };
    return {
      type,
      evaluate(given): Value {
        const value = evaluate(given);
        values.set(text.slice(span.start, span.end), value);
        return value;
      },
    };
  };
  compile(parse(text), { model: scope.state.model, locals: new Map(), watch }).evaluate(scope);
  return values;
}

function compilePart(syntax: jsep.Expression, context: Context): Expression {
  const node = syntax as jsep.CoreExpression;
  const part = (child: jsep.Expression): Expression => compile(child, context);
  const named = node.type === "Identifier" ? variable(node.name, context) : null;
  if (named && named === OWN_CONSTRAINT.get("force")) refuseUntold(context.model, "force");
  if (named) return named;
  const path = pathOf(node, (index) => asNumber(part(index), "an index"));
  const item = path && itemAt(path, context.model);
  if (item) return item;

  switch (node.type) {
    case "Literal":
      return literal(node);
    case "Identifier":
      throw unknownName(node.name, context);
    case "MemberExpression":
      if (node.computed)
        throw path ? unknownName(path.example, context) : new ExpressionError("only a builder takes [ ]");
      return member(part(node.object), (node.property as jsep.Identifier).name, context.model);
    case "CallExpression":
      if (path) throw unknownName(path.example, context);
      if (node.callee.name === "id")
        throw new ExpressionError('id takes one id in quotes, as in id("left hand")');
      if (node.callee.type !== "Identifier") throw new ExpressionError("only a function can be called");
      return call((node.callee as jsep.Identifier).name, node.arguments.map(part));
    case "UnaryExpression":
      return unary(node.operator, part(node.argument));
    case "BinaryExpression":
      if (EQUALITY.test(node.operator)) checkStateName(node);
      // The parser binds the sign first, where mathematics binds the power.
      if (node.operator === "**" && node.left.type === "UnaryExpression") {
        throw new ExpressionError('a sign before "**" can be read two ways; write -(x ** 2) or abs(x) ** 2');
      }
      return binary(node.operator, part(node.left), part(node.right));
    case "ConditionalExpression":
      return choice(part(node.test), part(node.consequent), part(node.alternate));
    default:
      if (node.type === "Compound" && node.body[1]?.operator === "~")
        throw new ExpressionError('write a contact in quotes, as in id("ball~ground").force');
      throw new ExpressionError("write one expression, such as P1.x or c0.error > 0.01");
  }
}

function literal({ value }: jsep.Literal): Expression {
  if (value === null || value instanceof RegExp) throw new ExpressionError("there is no null here");
  return { type: typeof value as "number" | "boolean" | "string", evaluate: () => value };
}

function refuseUntold(model: Model, name: string): void {
  const why = whyNeverTold(model, name);
  if (why) throw new ExpressionError(why);
}

function member(owner: Expression, name: string, model: Model): Expression {
  if (owner.type === "vector") {
    const axis = ["x", "y", "z"].indexOf(name);
    if (axis < 0) throw new ExpressionError(`a vector has no .${name}; it has x, y, z`);
    return { type: "number", evaluate: (scope) => (owner.evaluate(scope) as Vec3)[axis] };
  }
  if (owner.type !== "node" && owner.type !== "constraint" && owner.type !== "contact") {
    throw new ExpressionError(`${describeType(owner.type)} has no .${name}`);
  }
  const properties = propertiesOf(owner.type, model);
  const property = properties.get(name);
  if (!property) {
    const sort = owner.type === "node" ? "particle" : owner.type;
    throw new ExpressionError(`a ${sort} has no .${name}; it has ${[...properties.keys()].join(", ")}`);
  }
  refuseUntold(model, name);
  return {
    type: property.type,
    evaluate(scope): Value {
      const item = owner.evaluate(scope) as AnyItem;
      requireTold(scope.state, item, name);
      return property.read(scope.state, item.index);
    },
  };
}

function choice(test: Expression, yes: Expression, no: Expression): Expression {
  const holds = asCondition(test, '"?"');
  if (yes.type !== no.type) throw new ExpressionError('both sides of ":" must be of one type');
  return { type: yes.type, evaluate: (scope) => (holds(scope) ? yes : no).evaluate(scope) };
}

/** A misspelt state would make a condition that never holds, and never says why. */
function checkStateName({ left, right }: jsep.BinaryExpression): void {
  const isState = (side: jsep.Expression): boolean =>
    ((side.property ?? side) as jsep.Identifier).name === "state";
  const other = isState(left) ? right : isState(right) ? left : null;
  if (other?.type !== "Literal" || STATE_NAMES.some((name) => name === other.value)) return;
  throw new ExpressionError(
    `there is no state ${(other as jsep.Literal).raw}; there are "${STATE_NAMES.join('", "')}"`,
  );
}
