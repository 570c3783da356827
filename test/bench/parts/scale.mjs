import { inFreshProcess } from "../lib/fresh-process.mjs";
import { collect, median, megabytes, milliseconds, repeat } from "../lib/measure.mjs";
import { atMost, table } from "../lib/report.mjs";
import { cloth, modelOf, product } from "../lib/scenes.mjs";

const { Run, drain, startOfFrame } = product;
const SIDES = [101, 318, 1004];
const FRAMES = 8;

function openAndPlay(side) {
  let run;
  const open = milliseconds(() => (run = Run.of(modelOf(cloth(side)))));
  const play = milliseconds(() => drain(run.travel(startOfFrame(FRAMES))));
  return { run, open, frame: play / FRAMES };
}

/** The compiler is warmed first: its fixed cost would flatter the ratios. */
export function measureCloth(side) {
  repeat(20, () => openAndPlay(40));
  const before = megabytes();
  const { run, open, frame } = openAndPlay(side);
  const memory = megabytes() - before;
  return [run.model.constraints.count, open, frame, memory];
}

export default async function scale() {
  const rounds = await collect(5, () =>
    collect(SIDES.length, (i) => inFreshProcess(import.meta.url, "measureCloth", SIDES[i])),
  );
  const rows = SIDES.map((_, i) =>
    rounds[0][i].map((_, column) => median(rounds.map((round) => round[i][column]))),
  );
  table([["constraints", "opening, ms", "a frame, ms", "memory, MB"], ...rows]);
  const growth = (column) => Math.max(...rows.slice(1).map((row, i) => row[column] / rows[i][column]));
  return ["time to open", "time for a frame", "memory"].map((what, i) =>
    atMost(`Ten times the constraints: ${what}`, growth(i + 1), 12, "times"),
  );
}
