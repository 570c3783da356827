import { inTurn } from "../lib/measure.mjs";
import { figure, table } from "../lib/report.mjs";
import { modelOf, product } from "../lib/scenes.mjs";

const { Solver, projectionsOf, startOfFrame, worstStrain } = product;

const SOLVERS = [
  { passes: 10 },
  { passes: 1, substeps: 10 },
  { passes: 10, warmStart: 0.5 },
  { passes: 10, method: "jacobi-averaged" },
  { passes: 10, method: "jacobi-averaged", chebyshev: "auto" },
  { passes: 8, method: "impulses" },
  { passes: 1, method: "soft-step", substeps: 4 },
  { passes: 10, method: "avbd" },
  { passes: 3, method: "direct" },
];
const BUILDERS = {
  chain: { type: "chain", id: "chain", from: [0, 0], to: [10, 0], links: 20, endMass: 100 },
  cloth: { type: "cloth", id: "cloth", columns: 12, rows: 12, spacing: 0.1, pin: "top" },
};
const FRAMES = 3600;
const TIMED_FRAMES = 200;

const percent = (share) => (share < 1e-6 ? "0" : `${Number((100 * share).toPrecision(2))}%`);

/** The largest strain in a minute, and at its end. */
function strainsOf(model) {
  const solver = new Solver(model);
  let peak = 0;
  for (let frame = 1; frame <= FRAMES; frame++) {
    solver.advance(startOfFrame(frame));
    peak = Math.max(peak, worstStrain(solver).strain);
  }
  return [peak, worstStrain(solver).strain].map(percent);
}

export default function methods() {
  for (const [name, builder] of Object.entries(BUILDERS)) {
    const models = SOLVERS.map((solver) => modelOf({ solver, world: { drag: 0.5 }, builders: [builder] }));
    const costs = models.map((model) => model.solver.substeps * projectionsOf(new Solver(model)).perSubstep);
    const times = inTurn(
      models.map((model) => () => new Solver(model).advance(startOfFrame(TIMED_FRAMES))),
      { rounds: 5 },
    );
    table([
      [name, "peak strain", "at rest", "cost", "time here"],
      ...SOLVERS.map((solver, i) => [
        JSON.stringify(solver),
        ...strainsOf(models[i]),
        costs[i] / costs[0],
        figure(times[i] / times[0]),
      ]),
    ]);
  }
  return [];
}
