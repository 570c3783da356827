import { tautline } from "../engines/tautline.mjs";
import { inTurn, repeat } from "../lib/measure.mjs";
import { atMost, table } from "../lib/report.mjs";
import { cloth, modelOf, solvedWith } from "../lib/scenes.mjs";

const PLAIN = cloth(100, "top");
const GROUNDED = { ...PLAIN, world: { ground: { y: -9.9 } } };

/** Each with the most that it may take, as a multiple of the plain cloth's time. */
const VARIANTS = [
  [
    "with a box on a ball joint",
    {
      ...PLAIN,
      bodies: [{ id: "box", position: [5.1, -10.1, 0.1], shape: { box: [0.5, 0.5, 0.5] } }],
      constraints: [{ type: "ball", a: "cloth[9950]", b: "box" }],
    },
    1.5,
  ],
  ["in alternating order", solvedWith(PLAIN, { order: "alternating" }), 1.5],
  ["with averaged Jacobi", solvedWith(PLAIN, { method: "jacobi-averaged" }), 2],
  // At an omega of 1 it blows up.
  ["with Jacobi", solvedWith(PLAIN, { method: "jacobi", omega: 0.3 }), 2],
  ["in random order", solvedWith(PLAIN, { order: "random" }), 6],
  ["with its hem on the ground", GROUNDED],
  ["the same with contacts first", solvedWith(GROUNDED, { contactOrder: "first" })],
];

/** What one step off the plainest path costs. */
export default function variants() {
  const models = [PLAIN, ...VARIANTS.map(([, scene]) => scene)].map(modelOf);
  const [plain, ...times] = inTurn(
    models.map((model) => tautline.build(null, model).frame),
    { rounds: 151, warmUp: 30 },
  );
  for (const model of models) {
    const world = tautline.build(null, model);
    repeat(5, world.frame);
    world.verify();
  }
  table([
    ["100 by 100 cloth", "ms per frame", "ratio"],
    ["plain", plain, 1],
    ...VARIANTS.map(([name], i) => [name, times[i], times[i] / plain]),
  ]);
  return VARIANTS.flatMap(([name, , most], i) =>
    most ? [atMost(`The cloth ${name}`, times[i] / plain, most, "times")] : [],
  );
}
