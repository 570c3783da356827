import { norm } from "../../../src/math/vec3";
import type { Topology } from "../../../src/protocol";
import { numberText } from "../../numbers";
import type { Moment } from "../../part";
import type { Column, Rows } from "./columns";
import { rankNames } from "./sorting";

export function nodeTableLabel({ bodies }: Topology): string {
  return bodies.length > 0 ? "Bodies" : "Particles";
}

/** The particles, and after them the bodies. */
export function nodeRows({ topology, run, nodeNames }: Moment): Rows {
  const { nodeCount, particleCount, dimension, inverseMass, mass, world, bodies } = topology;
  const size = (buffer: Float64Array, index: number): number =>
    norm(buffer[3 * index], buffer[3 * index + 1], buffer[3 * index + 2]);
  const numbers = (
    name: string,
    tooltip: string,
    value: (row: number) => number,
    more?: Partial<Column>,
  ): Column => ({
    name,
    tooltip,
    width: "minmax(48px, 1fr)",
    numeric: true,
    text: (row) => numberText(value(row)),
    keys: () => value,
    ...more,
  });
  const spin = (row: number): number =>
    row < particleCount ? 0 : size(run.velocity, nodeCount + row - particleCount);
  const weight = (row: number): number => (inverseMass[row] === 0 ? Infinity : mass[row]);
  const fixedText = (row: number): string =>
    row < particleCount ? "pinned" : bodies[row - particleCount].motion;
  const largest = { largestFirst: true };

  const columns: (Column | false)[] = [
    {
      name: "id",
      tooltip: "Its id",
      width: "minmax(56px, 1.2fr)",
      fixed: true,
      text: (row) => nodeNames.at(row),
      keys() {
        const ranks = rankNames(nodeNames);
        return (row) => ranks[row];
      },
    },
    ...["x", "y", "z"]
      .slice(0, dimension)
      .map((name, axis) => numbers(name, "Its position", (row) => run.pose[3 * row + axis])),
    numbers("moved", "How far the last step moved it", (row) => size(run.deltas, row), largest),
    world !== null && numbers("speed", "The size of its velocity", (row) => size(run.velocity, row), largest),
    world !== null &&
      bodies.length > 0 &&
      numbers("spin", "Radians a second", spin, {
        ...largest,
        text: (row) => (row < particleCount ? "–" : numberText(spin(row))),
      }),
    numbers("mass", "Its mass", weight, {
      ...largest,
      fixed: true,
      text: (row) => (inverseMass[row] === 0 ? fixedText(row) : numberText(mass[row])),
    }),
  ];
  return {
    count: nodeCount,
    columns: columns.filter((column) => column !== false),
    sort: "node",
    itemCount: nodeCount,
    next: -1,
    empty: "This scene has no particles.",
    idle: () => false,
  };
}
