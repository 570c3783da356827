import type { DrawnRun } from "../drawn-run";
import { arrow } from "../geometry/symbols";
import { Layer } from "../shapes";
import type { Annotation } from "./annotation";
import { drawGhost } from "./ghost";
import { factorText, layArrows } from "./vector-field";

/** Where everything just was, and an arrow for each move. `name` says what the step was. */
export function lastStep(run: DrawnRun, factor: number, name: string): Annotation {
  const { context } = run;
  const { palette, runFrame } = context;
  const { pose, deltas } = runFrame.buffers;
  const faint = { stroke: palette.muted, width: 1.1, opacity: palette.highContrast ? 0.8 : 0.5 };
  const ghost = run.batched
    ? []
    : drawGhost(
        run,
        pose.map((value, i) => value - deltas[i]),
        faint,
      );
  const weight = context.spacing < 25 ? 0.8 : 1;
  const arrows = layArrows({ context, vectors: deltas }, factor, "made").flatMap(([from, to]) =>
    arrow(from, to, palette.delta, palette.background, weight),
  );
  return {
    glyphs: [
      { layer: Layer.ghost, shapes: ghost, data: { role: "previous" } },
      { layer: Layer.arrow, shapes: arrows, data: { role: "deltas", factor: String(factor) } },
    ],
    legendEntries: [
      {
        text: `${name} ${factorText(factor)}`,
        sample: (from, to) => arrow(from, to, palette.delta, palette.background),
      },
    ],
  };
}
