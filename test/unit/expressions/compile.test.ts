import fc from "fast-check";
import { expect, test } from "vitest";
import { compileExpression, valuesRead } from "../../../src/expressions/compile";
import { OWN_CONSTRAINT, UNRESERVED, WORDS, expressionFor, wordsOf } from "../../../src/expressions/names";
import { formatValue } from "../../../src/expressions/properties";
import { ExpressionError } from "../../../src/expressions/value";
import { Solver } from "../../../src/solver/solver";
import { modelFrom } from "../timeline/scenes";

const ODD_IDS = ["left hand", "frame", "__proto__", "点", "a.b", "true", 'say "hi"', "2nd"];

const model = modelFrom({
  builders: [{ type: "chain", id: "chain", from: [0, 0], to: [0, -8], links: 4, length: 4 }],
  particles: [
    { position: [0, 0], velocity: [1, 2] },
    { position: [3, 4] },
    ...ODD_IDS.map((id, place) => ({ id, position: [10 + place, 0] })),
  ],
  constraints: [{ type: "rope", a: "P0", b: "P1", length: 6 }],
});
const solver = new Solver(model);
const value = (text, constraint = -1) =>
  compileExpression(text, model, constraint < 0 ? undefined : OWN_CONSTRAINT).evaluate({
    state: solver,
    constraint,
  });

test.each([
  ["1 + 2 * 3 - 4 / 8", 6.5],
  ["-(2 ** 2) + 7 % 4", -1],
  ["abs(-2) + min(3, 1, 2) + max(1, 5) + sqrt(16)", 12],
  ["dist(P0, P1)", 5],
  ["P1.x + P1.y + P1.z", 7],
  ["P1.position.y", 4],
  ["chain[3].y", -6],
  ["chain[1 + 1].y", -4],
  ["chain.link[3].error", 1],
  ['id("left hand").x', 10],
  ['id("chain")[4].y', -8],
  ["c0.state", "slack"],
  ['c0.state == "slack" && !(residual < 1) || false', true],
  ["c0.error != 0 ? 1 : 2", 2],
  ["pass + substep + frame", 0],
  ["1e-3 >= .001", true],
])("%s is %s", (text, expected) => {
  expect(value(text)).toBe(expected);
});

test("in a condition, error and state are its constraint's", () => {
  expect(value('error > 0.5 && state == "active"', 0)).toBe(true);
  expect(value("error", 4)).toBe(0);
});

test.each(ODD_IDS)("the id %s can be written", (id) => {
  expect(value(`${expressionFor(id)}.x`)).toBe(10 + ODD_IDS.indexOf(id));
});

test.each([
  ["P7.x", "nothing is called P7; did you mean P0?"],
  ["residaul", "did you mean residual?"],
  ["chain[9].y", "there are chain[0] to chain[4]"],
  ["chain[2 + 9].y", "no chain[11]"],
  ["chain.link[4].error", "chain.link[0] to chain.link[3]"],
  ["P1.error", "a particle has no .error; it has x, y"],
  ["P1 + 1", "needs a number, not a particle (add .x or .y)"],
  ["error > 1", "as in c0.error"],
  ['c0.state == "slak"', 'there is no state "slak"'],
  ["c0.state == slack", 'in quotes: "slack"'],
  ["frame = 3", 'to compare, write "=="'],
  ["-P1.x ** 2", "write -(x ** 2)"],
  ["k > 0", "only Watch and the console"],
  ["1 & 2", 'did you mean "&&"'],
  ["dist(P0)", "two particles"],
  ["(1 + 2", "Unclosed ("],
  ["", "write one expression"],
  ["P0.constructor", "has no .constructor"],
  ["constructor(1)", "there is no function constructor"],
  ['id("nobody").x', "nothing is called nobody"],
  ["1+".repeat(600) + "1", "at most 1,000 characters"],
])("%s is refused", (text, message) => {
  expect(() => value(text)).toThrow(message);
});

test("an exact number parses back to the same double", () => {
  fc.assert(
    fc.property(fc.double(), (number) => Object.is(Number(formatValue(number, solver, true)), number)),
    { seed: 1 },
  );
});

test("damaged input gives a value or a message, and never a crash", () => {
  const piece = fc.constantFrom(
    ...[
      "P0",
      "chain",
      "link",
      "c0",
      "id",
      "dist",
      "min",
      "x",
      "error",
      "state",
      "frame",
      "this",
      "null",
      "1",
      "1e999",
    ],
    ...[
      ".",
      "[",
      "]",
      "(",
      ")",
      ",",
      '"',
      "'",
      "+",
      "-",
      "!",
      "==",
      "&&",
      "?",
      ":",
      "?.",
      " ",
      "\\",
      "{",
      ";",
      "__proto__",
    ],
  );
  let refused = 0;
  const attempt = (text) => {
    try {
      formatValue(value(text, 0), solver);
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      refused++;
    }
  };
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 9 }), (pieces) => attempt(pieces.join(""))),
    { seed: 5, numRuns: 5000 },
  );
  for (const deep of [
    "(".repeat(1000),
    "-".repeat(999) + "1",
    "P0" + ".x".repeat(499),
    "chain[".repeat(140) + "0" + "]".repeat(140),
  ])
    attempt(deep);
  expect(refused).toBeGreaterThan(1000);
});

test("strain is the worst link's error over its length, and a slack rope has none", () => {
  expect(["strain", "chain.link[0].strain", "c0.strain"].map((text) => value(text))).toEqual([1, 1, 0]);
});

test.each([...UNRESERVED.keys()])("an id wins over the word %s", (word) => {
  const own = modelFrom({ world: {}, particles: [{ id: word, position: [7, 0] }] });
  const scope = { state: new Solver(own), constraint: -1 };
  expect(compileExpression(word, model).type).toBe("number");
  expect(compileExpression(`${expressionFor(word)}.x`, own).evaluate(scope)).toBe(7);
  expect([expressionFor(word), wordsOf(own).has(word)]).toEqual([word, false]);
});

test("only the first release's words win over an id", () => {
  const reserved = [...WORDS.keys()].filter((word) => !UNRESERVED.has(word));
  expect(reserved).toEqual(["residual", "rms", "pass", "substep", "frame"]);
});

test("the values that an expression read are its names and calls, without those that it skipped", () => {
  const read = valuesRead("abs(chain[1 + 1].y) > P1.x || P0.x > 0", { state: solver, constraint: -1 });
  expect([...read]).toEqual([
    ["chain[1 + 1].y", -4],
    ["abs(chain[1 + 1].y)", 4],
    ["P1.x", 3],
  ]);
});
