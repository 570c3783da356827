import { expect, test } from "vitest";
import { example, glyphs, open } from "./support";

const chain = { type: "chain", from: [0, 0], to: [10, 0], links: 5, length: 5 };

async function inOrder(order) {
  const stage = await open({ solver: { order }, builders: [chain] });
  stage.state.chosenColouring = "order";
  return stage;
}

/** From left to right. */
const numbers = (picture, run = 0) =>
  glyphs(picture, "role", "turns")
    .at(run)
    .shapes.filter(({ type }) => type === "text")
    .toSorted((a, b) => a.at[0] - b.at[0])
    .map(({ text }) => Number(text));
const headings = (picture) =>
  new Set(
    glyphs(picture, "role", "sweep")
      .flatMap(({ shapes }) => shapes)
      .map(({ points }) => Math.sign(points[1][0] - points[0][0])),
  );
const colours = ({ runs: [{ context }] }) => [0, 1, 2, 3, 4].map((c) => context.errorStyle(c).color);

test("links are numbered and coloured by their turn, and arrowheads point the way of the sweep", async () => {
  const [forward, backward] = [(await inOrder("input")).draw(), (await inOrder("reverse")).draw()];
  expect([numbers(forward.picture), headings(forward.picture)]).toEqual([[1, 2, 3, 4, 5], new Set([1])]);
  expect([numbers(backward.picture), headings(backward.picture)]).toEqual([[5, 4, 3, 2, 1], new Set([-1])]);
  expect(new Set(colours(forward)).size).toBe(5);
  expect(colours(backward)).toEqual(colours(forward).reverse());
});

test("an order that changes is shown for the pass that is next", async () => {
  const stage = await inOrder("alternating");
  await stage.step("pass");
  expect(numbers(stage.draw().picture)).toEqual([5, 4, 3, 2, 1]);
});

test("colored shows its classes, and has no direction on a chain", async () => {
  const drawn = (await inOrder("colored")).draw();
  const [red, black] = colours(drawn);
  expect([red === black, colours(drawn)]).toEqual([false, [red, black, red, black, red]]);
  expect([numbers(drawn.picture), headings(drawn.picture)]).toEqual([[1, 4, 2, 5, 3], new Set()]);
});

test("the order is on show from the start where compared runs differ in it", async () => {
  const compared = await open({ builders: [chain], compare: [{ solver: { order: "reverse" } }] });
  expect(numbers(compared.draw().picture, 1)).toEqual([5, 4, 3, 2, 1]);
  expect(glyphs((await open(example("two-rods"))).draw().picture, "role", "turns")).toEqual([]);
});
