import { norm, vectorAt, type Vec3 } from "../math/vec3";
import { requireTold } from "./properties";
import { ExpressionError, isItem, type Expression, type Scope, type ValueType } from "./value";

const TYPE_WORDS: Record<ValueType, string> = {
  number: "a number",
  boolean: "true or false",
  string: "text",
  vector: "a vector (add .x or .y)",
  node: "a particle (add .x or .y)",
  constraint: "a constraint (add .error or .force)",
  contact: "a contact (add .error or .force)",
};

export function describeType(type: ValueType): string {
  return TYPE_WORDS[type];
}

export function asNumber(expression: Expression, user: string): (scope: Scope) => number {
  if (expression.type === "number") return expression.evaluate as (scope: Scope) => number;
  throw new ExpressionError(`${user} needs a number, not ${describeType(expression.type)}`);
}

/** A number counts as true unless it is 0 or NaN. */
export function asCondition(expression: Expression, user: string): (scope: Scope) => boolean {
  if (expression.type === "boolean" || expression.type === "number")
    return (scope) => !!expression.evaluate(scope);
  throw new ExpressionError(`${user} needs true or false, not ${describeType(expression.type)}`);
}

function asPoint(expression: Expression): (scope: Scope) => Vec3 {
  if (expression.type !== "node" && expression.type !== "vector") {
    throw new ExpressionError(`dist needs two particles, not ${describeType(expression.type)}`);
  }
  return (scope) => {
    const value = expression.evaluate(scope);
    if (!isItem(value)) return value as Vec3;
    requireTold(scope.state, value, "position");
    return vectorAt(scope.state.system.pose, value.index);
  };
}

const ARITHMETIC = new Map<string, (a: number, b: number) => number>([
  ["+", (a, b) => a + b],
  ["-", (a, b) => a - b],
  ["*", (a, b) => a * b],
  ["/", (a, b) => a / b],
  ["%", (a, b) => a % b],
  ["**", (a, b) => a ** b],
]);

const ORDERINGS = new Map<string, (a: number, b: number) => boolean>([
  ["<", (a, b) => a < b],
  ["<=", (a, b) => a <= b],
  [">", (a, b) => a > b],
  [">=", (a, b) => a >= b],
]);

export const EQUALITY = /^[=!]==?$/;

export function binary(operator: string, left: Expression, right: Expression): Expression {
  const user = `"${operator}"`;
  const calculate = ARITHMETIC.get(operator) ?? ORDERINGS.get(operator);
  if (calculate) {
    const [a, b] = [asNumber(left, user), asNumber(right, user)];
    return {
      type: ARITHMETIC.has(operator) ? "number" : "boolean",
      evaluate: (scope) => calculate(a(scope), b(scope)),
    };
  }
  if (operator === "&&" || operator === "||") {
    const [a, b] = [asCondition(left, user), asCondition(right, user)];
    return {
      type: "boolean",
      evaluate: (scope) => (operator === "&&" ? a(scope) && b(scope) : a(scope) || b(scope)),
    };
  }
  if (!EQUALITY.test(operator)) {
    const meant = new Map([
      ["&", "&&"],
      ["|", "||"],
      ["^", "**"],
    ]).get(operator);
    throw new ExpressionError(`there is no operator ${user}${meant ? `; did you mean "${meant}"?` : ""}`);
  }
  if (left.type !== right.type || !["number", "boolean", "string"].includes(left.type)) {
    throw new ExpressionError(
      `${user} cannot compare ${describeType(left.type)} with ${describeType(right.type)}`,
    );
  }
  const wanted = operator.startsWith("=");
  return {
    type: "boolean",
    evaluate: (scope) => (left.evaluate(scope) === right.evaluate(scope)) === wanted,
  };
}

export function unary(operator: string, operand: Expression): Expression {
  if (operator === "!") {
    const holds = asCondition(operand, '"!"');
    return { type: "boolean", evaluate: (scope) => !holds(scope) };
  }
  if (operator === "~") throw new ExpressionError('there is no operator "~"; did you mean "!"?');
  const value = asNumber(operand, `"${operator}"`);
  return { type: "number", evaluate: (scope) => (operator === "-" ? -value(scope) : value(scope)) };
}

const NUMERIC_FUNCTIONS = new Map<string, { apply: (...values: number[]) => number; many: boolean }>([
  ["abs", { apply: Math.abs, many: false }],
  ["sqrt", { apply: Math.sqrt, many: false }],
  ["min", { apply: Math.min, many: true }],
  ["max", { apply: Math.max, many: true }],
]);

export const FUNCTION_NAMES = [...NUMERIC_FUNCTIONS.keys(), "dist", "id"];

export function call(name: string, operands: readonly Expression[]): Expression {
  if (name === "dist") {
    if (operands.length !== 2) throw new ExpressionError("dist takes two particles, as in dist(P0, P1)");
    const [from, to] = operands.map(asPoint);
    return {
      type: "number",
      evaluate(scope) {
        const [a, b] = [from(scope), to(scope)];
        return norm(b[0] - a[0], b[1] - a[1], b[2] - a[2]);
      },
    };
  }
  const known = NUMERIC_FUNCTIONS.get(name);
  if (!known)
    throw new ExpressionError(`there is no function ${name}; there are ${FUNCTION_NAMES.join(", ")}`);
  if (known.many ? operands.length === 0 : operands.length !== 1) {
    throw new ExpressionError(`${name} takes ${known.many ? "at least " : ""}one number`);
  }
  const values = operands.map((operand) => asNumber(operand, name));
  return { type: "number", evaluate: (scope) => known.apply(...values.map((value) => value(scope))) };
}
