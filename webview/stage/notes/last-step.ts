import type { DrawnRun } from "../drawn-run";
import { arrow } from "../geometry/figures";
import { Layer } from "../shapes";
import { factorText, layArrows } from "./arrow-field";
import { drawGhost } from "./ghost";
import type { Note } from "./note";

/** Where everything just was, and an arrow for each move. `name` says what the step was. */
export function lastStep(run: DrawnRun, factor: number, name: string): Note {
  const { sketch } = run;
  const { palette, subject } = sketch;
  const { pose, deltas } = subject.moment;
  const faint = { stroke: palette.muted, width: 1.1, opacity: palette.highContrast ? 0.8 : 0.5 };
  const ghost = run.crowded
    ? []
    : drawGhost(
        run,
        pose.map((value, i) => value - deltas[i]),
        faint,
      );
  const weight = sketch.spacing < 25 ? 0.8 : 1;
  const arrows = layArrows({ sketch, vectors: deltas }, factor, "made").flatMap(([from, to]) =>
    arrow(from, to, palette.delta, palette.background, weight),
  );
  return {
    glyphs: [
      { layer: Layer.ghost, shapes: ghost, data: { role: "previous" } },
      { layer: Layer.arrow, shapes: arrows, data: { role: "deltas", factor: String(factor) } },
    ],
    keys: [
      {
        text: `${name} ${factorText(factor)}`,
        sample: (from, to) => arrow(from, to, palette.delta, palette.background),
      },
    ],
  };
}
