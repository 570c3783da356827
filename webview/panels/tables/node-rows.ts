import { norm } from "../../../src/math/vec3";
import type { Topology } from "../../../src/protocol";
import { motionOf } from "../../names";
import { numberText } from "../../numbers";
import type { ViewData } from "../../view-data";
import { NUMBER_WIDTH, idLength, textWidth, type Column, type Rows } from "./columns";
import { rankNames } from "./sorting";

export function nodeTableLabel({ bodies }: Topology): string {
  return bodies.length > 0 ? "Bodies" : "Particles";
}

/** The particles, and after them the bodies. */
export function nodeRows({ topology, run, nodeNames }: ViewData): Rows {
  const { nodeCount, particleCount, dimension, mass, world, bodies, engine } = topology;
  const { inverseMass } = run.current ?? topology;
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
    width: NUMBER_WIDTH,
    priority: 0,
    numeric: true,
    text: (row) => numberText(value(row)),
    keys: () => value,
    ...more,
  });
  const spin = (row: number): number =>
    row < particleCount ? 0 : size(run.velocity, nodeCount + row - particleCount);
  const weight = (row: number): number => (inverseMass[row] === 0 ? Infinity : mass[row]);
  const fixedText = (row: number): string => (row < particleCount ? "pinned" : motionOf(topology, run, row));
  const extra = (priority: number): Partial<Column> => ({ largestFirst: true, priority });

  const columns: (Column | false)[] = [
    {
      name: "id",
      tooltip: "Its id",
      width: textWidth(idLength(nodeNames) + 1),
      priority: 0,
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
    numbers("moved", "How far the last step moved it", (row) => size(run.deltas, row), extra(2)),
    world !== null &&
      numbers("speed", "The size of its velocity", (row) => size(run.velocity, row), extra(3)),
    world !== null &&
      bodies.length > 0 &&
      numbers(
        "spin",
        engine && engine.speedScale !== 1 ? "In the engine's own unit" : "Radians a second",
        spin,
        {
          ...extra(4),
          text: (row) => (row < particleCount ? "–" : numberText(spin(row))),
        },
      ),
    numbers("mass", "Its mass", weight, {
      ...extra(1),
      width: textWidth(9),
      fixed: true,
      text: (row) => (inverseMass[row] === 0 ? fixedText(row) : numberText(mass[row])),
    }),
  ];
  return {
    count: nodeCount,
    columns: columns.filter((column) => column !== false),
    sort: "node",
    itemCount: nodeCount,
    itemAt: (index) => ({ sort: "node", index }),
    rowOf: ({ sort, index }) => (sort === "node" ? index : -1),
    next: run.next?.node ?? -1,
    empty: engine ? "The world has no bodies at this moment." : "This scene has no particles.",
    absent: run.absent?.subarray(0, nodeCount),
    idle: () => false,
  };
}
