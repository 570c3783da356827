import fc from "fast-check";
import { expect, test } from "vitest";
import { colored, fromPins } from "../../../src/solver/orders";

/** Few nodes and many constraints, so that some nodes need more colours than a number has bits. */
const graph = fc.integer({ min: 3, max: 40 }).chain((nodes) =>
  fc.record({
    inverseMass: fc.array(fc.constantFrom(0, 1, 1, 1, 1), { minLength: nodes, maxLength: nodes }),
    links: fc.array(
      fc.record({
        ends: fc.uniqueArray(fc.nat(nodes - 1), { minLength: 2, maxLength: 3 }),
        live: fc.constantFrom(true, true, true, false),
      }),
      { maxLength: 150, size: "max" },
    ),
  }),
);

function holds(check) {
  const property = fc.property(graph, ({ inverseMass, links }) => {
    const endStart = links.reduce((starts, { ends }) => [...starts, starts.at(-1) + ends.length], [0]);
    const table = {
      count: links.length,
      ends: Int32Array.from(links.flatMap(({ ends }) => ends)),
      endStart: Int32Array.from(endStart),
    };
    const live = [...links.keys()].filter((c) => links[c].live);
    check({ table, live, inverseMass, endsOf: (c) => links[c].ends });
  });
  fc.assert(property, { seed: 4, numRuns: 200 });
}

test("colored gives each the first colour that no earlier neighbour has, and goes colour by colour", () => {
  let most = 0;
  holds(({ table, live, inverseMass, endsOf }) => {
    const colors = new Map();
    for (const c of live) {
      const neighbours = [...colors].filter(([other]) =>
        endsOf(other).some((node) => endsOf(c).includes(node)),
      );
      let color = 0;
      while (neighbours.some(([, taken]) => taken === color)) color++;
      colors.set(c, color);
      most = Math.max(most, color);
    }
    const wanted = live.toSorted((a, b) => colors.get(a) - colors.get(b));
    expect([...colored(table, inverseMass.length, Int32Array.from(live))]).toEqual(wanted);
  });
  expect(most).toBeGreaterThan(64);
});

test("from-pins goes breadth first from the pins, and then takes the rest in input order", () => {
  holds(({ table, live, inverseMass, endsOf }) => {
    const nodes = new Set([...inverseMass.keys()].filter((node) => inverseMass[node] === 0));
    const wanted = new Set();
    for (const node of nodes) {
      for (const c of live.filter((c) => endsOf(c).includes(node))) {
        wanted.add(c);
        for (const end of endsOf(c)) nodes.add(end);
      }
    }
    const order = fromPins(table, Float64Array.from(inverseMass), Int32Array.from(live));
    expect([...order]).toEqual([...new Set([...wanted, ...live])]);
  });
});
