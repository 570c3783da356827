// Reads a formula as a student would, with arithmetic of its own. What it cannot read, it throws on.

/** A number, a vector, or a quaternion x, y, z, w. */
export type Value = number | number[];
/** A matrix such as IA⁻¹ is the function that multiplies by it. */
export type Lookup = (name: string) => Value | ((vector: number[]) => number[]) | undefined;

const isVector = (value, size = 3) => Array.isArray(value) && value.length === size;
const isNumber = (value) => typeof value === "number";
const refuse = (what) => {
  throw new Error(`cannot read ${what}`);
};

export const dot = (a, b) => a.reduce((sum, part, axis) => sum + part * b[axis], 0);
export const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];
export const size = (a) => (isNumber(a) ? Math.abs(a) : Math.sqrt(dot(a, a)));
export const minus = (a, b) => plus(a, times(-1, b));

export function plus(a, b) {
  if (isNumber(a) !== isNumber(b)) refuse("a number plus a vector");
  return isNumber(a) ? a + b : a.map((part, axis) => part + b[axis]);
}

export function times(a, b) {
  if (isNumber(a)) return isNumber(b) ? a * b : b.map((part) => a * part);
  return isNumber(b) ? times(b, a) : refuse("a vector times a vector");
}

export const inverse = ([x, y, z, w]) => [-x, -y, -z, w];

/** A quaternion times another, or applied to a vector. */
export function turn(q, other) {
  if (isVector(other)) return turn(turn(q, [...other, 0]), inverse(q)).slice(0, 3);
  const [u, v] = [q.slice(0, 3), other.slice(0, 3)];
  return [...plus(plus(times(q[3], v), times(other[3], u)), cross(u, v)), q[3] * other[3] - dot(u, v)];
}

/** From a rotation vector, or an angle about z. */
export function quaternionOf(rotation) {
  const vector = isNumber(rotation) ? [0, 0, rotation] : rotation;
  const angle = size(vector);
  return [...times(angle && Math.sin(angle / 2) / angle, vector), Math.cos(angle / 2)];
}

export const unit = (vector) => times(size(vector) && 1 / size(vector), vector);
const angleBetween = (a, b) => Math.atan2(size(cross(a, b)), dot(a, b));

function turnBetween(from, to) {
  if (isVector(from)) return times(angleBetween(from, to), unit(cross(from, to)));
  const q = turn(to, inverse(from));
  const axis = times(q[3] < 0 ? -1 : 1, q.slice(0, 3));
  return times(2 * Math.atan2(size(axis), Math.abs(q[3])), unit(axis));
}

const ofVectors = (operation) => (a, b) =>
  isVector(a) && isVector(b) ? operation(a, b) : refuse("a product of vectors with a number in it");

const SUMS = { "+": plus, "−": minus };
const VECTOR_PRODUCTS = { "∙": ofVectors(dot), "×": ofVectors(cross) };
const PRODUCTS = {
  "·": times,
  "/": (a, b) => (isNumber(b) ? times(1 / b, a) : refuse("a division by a vector")),
  "∗": turn,
  "turned by": (vector, rotation) => turn(quaternionOf(rotation), vector),
};
const FUNCTIONS = { max: Math.max, clamp: (value, low, high) => Math.min(Math.max(value, low), high) };
const SPANS = { "turn from": turnBetween, "angle from": angleBetween };

const TOKEN =
  /\{[^{}]+\}|(?:turn|angle) from|turned by|direction of|\(\w \+ \{α\}\)⁻¹|\p{L}+(?:⁻¹)?|\d+|\.y|\S/gu;

/** `lookup` gets a term's name in its braces, and any other symbol bare. */
export function evaluate(formula: string, lookup: Lookup): Value {
  const tokens: string[] = formula.match(TOKEN) ?? [];
  const take = (token) => tokens[0] === token && tokens.shift();
  const before = (closing, value) =>
    take(closing) ? value : refuse(`"${tokens[0]}" in place of "${closing}"`);

  const chain = (operators, operand) => () => {
    let value = operand();
    while (Object.hasOwn(operators, tokens[0])) value = operators[tokens.shift()!](value, operand());
    return value;
  };
  const product = chain(PRODUCTS, factor);
  const sum = chain(SUMS, chain(VECTOR_PRODUCTS, product));

  function factor() {
    const value = atom();
    if (take("²")) return times(value, value);
    return take(".y") ? value[1] : value;
  }

  function atom() {
    const token = tokens.shift() ?? refuse("a formula that ends early");
    if (/^\d/.test(token)) return Number(token);
    if (token === "−") return times(-1, factor());
    if (token === "√") return Math.sqrt(factor());
    if (token === "(") return before(")", sum());
    if (token === "|") return size(before("|", sum()));
    if (token === "direction of") return unit(product());
    if (Object.hasOwn(SPANS, token)) return SPANS[token](before("to", product()), product());
    if (Object.hasOwn(FUNCTIONS, token) && take("(")) {
      const values = [sum()];
      while (take(",")) values.push(sum());
      return FUNCTIONS[token](...before(")", values));
    }
    const value = lookup(token) ?? refuse(`"${token}"`);
    return typeof value === "function" ? value(factor()) : value;
  }

  const value = sum();
  return tokens.length === 0 ? value : refuse(`"${tokens[0]}"`);
}
