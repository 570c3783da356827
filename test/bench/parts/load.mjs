import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../../support/temporary-folder.mjs";
import { inFreshProcess } from "../lib/fresh-process.mjs";
import { collect, inTurn, median, milliseconds, peakMegabytes } from "../lib/measure.mjs";
import { atMost, figure, table } from "../lib/report.mjs";
import { modelOf, writtenOut } from "../lib/scenes.mjs";

const RODS = 82_000;
const READERS = { "JSON.parse": JSON.parse, "Tautline's reader": modelOf };

export function readOnce(reader, path) {
  const text = readFileSync(path, "utf8");
  return { time: milliseconds(() => READERS[reader](text)), peak: peakMegabytes() };
}

/** From the text to a checked model with its source ranges. */
export default async function load() {
  const path = join(temporaryFolder(), "large.scene.json");
  writeFileSync(path, writtenOut(RODS));
  const text = readFileSync(path, "utf8");
  const names = Object.keys(READERS);
  const warm = inTurn(names.map((name) => () => READERS[name](text)));
  const rounds = await collect(9, () =>
    collect(2, (i) => inFreshProcess(import.meta.url, "readOnce", names[i], path)),
  );
  const [cold, peak] = ["time", "peak"].map((key) =>
    names.map((_, i) => median(rounds.map((round) => round[i][key]))),
  );
  table([
    [`${figure(text.length / 1e6)} MB`, "first read, ms", "later reads, ms", "the process's peak, MB"],
    ...names.map((name, i) => [name, cold[i], warm[i], peak[i]]),
  ]);
  return [
    atMost("First read of 10 MB, against JSON.parse", cold[1] / cold[0], 4, "times"),
    atMost("Later reads of 10 MB, against JSON.parse", warm[1] / warm[0], 4, "times"),
    atMost("Peak memory while reading 10 MB", peak[1], 300, "MB"),
  ];
}
