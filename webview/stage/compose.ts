import { sum } from "d3";
import { annotate, emphases } from "./annotations/annotate";
import { magnification } from "./annotations/vector-field";
import { drawBackdrop, triadBox } from "./backdrop";
import { Viewport, type Camera } from "./camera";
import { ValueScale, type ErrorScale } from "./colour-scales";
import { DrawContext } from "./draw-context";
import type { DrawInput } from "./draw-input";
import { DrawnRun } from "./drawn-run";
import { isFinitePoint } from "./geometry/plane";
import { chooseLabels } from "./labels/choose-labels";
import { drawLabels, type Label, type LabelOptions } from "./labels/labels";
import type { PaneLayout } from "./layout";
import { drawLegend } from "./legend";
import { DETAIL_BUDGET } from "./level-of-detail";
import { drawRunTitle } from "./run-titles";
import type { Glyph, Pane, Picture, Shape } from "./shapes";

/** Where and how a `DrawInput` is drawn. */
export interface DrawOptions extends LabelOptions {
  readonly layout: PaneLayout;
  readonly camera: Camera;
  readonly errorScale: ErrorScale;
}

export interface Composition {
  /** The runs, then one pane over all of them for titles and the legend. */
  readonly picture: Picture;
  readonly runs: readonly DrawnRun[];
}

/** For a scene with too many items to give each an element, how many of each run may be drawn one by one. */
export function budgetFor({ runFrames, playing }: Pick<DrawInput, "runFrames" | "playing">): number | null {
  const budget = playing ? DETAIL_BUDGET.playing : DETAIL_BUDGET.paused;
  const items = sum(runFrames, ({ topology }) => topology.nodeCount + topology.constraintCount);
  return items > budget ? budget / runFrames.length : null;
}

/** The whole stage as plain geometry. */
export function compose(drawInput: DrawInput, drawOptions: DrawOptions): Composition {
  const { runFrames, values } = drawInput;
  const { layout, camera, palette, measure, errorScale } = drawOptions;
  const overlaid = runFrames.length > layout.panes.length;
  const scale = values ? new ValueScale(values.values, errorScale) : errorScale;
  const budget = budgetFor(drawInput);
  const runs = runFrames.map((runFrame, index) => {
    const viewport = new Viewport(camera, layout.panes[overlaid ? 0 : index], runFrames[0].topology.yDown);
    const colourMap = { scale, values: values && (index === (drawInput.run ?? 0) ? values.values : []) };
    return new DrawnRun(
      new DrawContext(runFrame, viewport, palette, colourMap, overlaid ? index : null),
      index,
      budget,
    );
  });

  const fields = runs
    .filter(({ index }) => !drawInput.wild?.[index])
    .map(({ context }) => ({ context, vectors: context.runFrame.buffers.deltas }));
  const factor = drawInput.lastStep && !overlaid ? magnification(fields) : null;
  const annotations = runs.map((run) =>
    annotate(run, shareOf(drawInput, run.index), drawInput.wild?.[run.index] ? null : factor),
  );
  const glyphsOf = (run: DrawnRun): Glyph[] => [
    ...run.glyphs,
    ...annotations[run.index].flatMap((annotation) => annotation.glyphs),
  ];
  const panes = layout.panes.map((_, index) => {
    const glyphs = overlaid ? runs.toReversed().flatMap(glyphsOf) : glyphsOf(runs[index]);
    const run = runs[index];
    const labels = [
      ...annotations[index].flatMap((annotation) => annotation.labels ?? []),
      ...chooseLabels(run, emphases(run, shareOf(drawInput, index)), !drawInput.inMotion),
    ];
    return composePane(run, [...drawBackdrop(run.context), ...glyphs], labels, drawOptions);
  });

  const entries = [
    ...new Map(
      annotations
        .flat()
        .flatMap((annotation) => annotation.legend.map((entry) => [entry.text, entry] as const)),
    ).values(),
  ];
  const title = values ? `${values.label}${values.unit && ` (${values.unit})`}` : "error";
  const colours = runFrames.some(({ topology }) => topology.constraintCount > 0) ? { title, scale } : null;
  const titlesAndLegend = [
    ...layout.titles.map((strip, index) =>
      drawRunTitle(runFrames[index].topology, index, strip, palette, measure),
    ),
    ...drawLegend({ colours, entries, zoom: camera.scale }, layout.legend, palette, measure),
  ];
  const [width, height] = [layout.legend.width, layout.legend.y + layout.legend.height];
  const whole = { rect: { x: 0, y: 0, width, height }, glyphs: tidy(titlesAndLegend) };
  return {
    picture: { width, height, background: palette.background, font: palette.font, panes: [...panes, whole] },
    runs,
  };
}

/** What concerns one run. Only the scene's own has a selection, breakpoints and work that is next. */
function shareOf(drawInput: DrawInput, index: number): DrawInput {
  const { runFrames, peakForce, lastStep, inMotion, ghosts, highlighted, run = 0 } = drawInput;
  return {
    ...(index === 0 ? drawInput : { runFrames, lastStep, inMotion }),
    peakForce: drawInput.wild?.[index] ? 0 : peakForce,
    ghosts: ghosts?.filter((ghost) => (ghost.run ?? 0) === index),
    highlighted: run === index ? highlighted : [],
  };
}

function composePane(
  run: DrawnRun,
  glyphs: Glyph[],
  wanted: readonly Label[],
  drawOptions: DrawOptions,
): Pane {
  const drawn = tidy(glyphs);
  const { rect } = run.context.viewport;
  const labels = wanted.map((label) => ({
    ...label,
    key: `${run.index} ${label.key}`,
  }));
  const solid = run.context.runFrame.topology.dimension === 3;
  const reserved = [...drawOptions.reserved, ...(solid ? [triadBox(rect)] : [])];
  return { rect, glyphs: [...drawn, ...drawLabels(labels, drawn, rect, { ...drawOptions, reserved })] };
}

/** Puts glyphs in drawing order, without shapes that are empty or hold a NaN. An item keeps its glyph regardless. */
function tidy(glyphs: readonly Glyph[]): Glyph[] {
  return glyphs
    .map((glyph) => ({ ...glyph, shapes: glyph.shapes.filter(isFiniteShape).map(withFewDashes) }))
    .filter((glyph) => glyph.item || glyph.shapes.length > 0)
    .sort((a, b) => a.layer - b.layer || (a.depth ?? 0) - (b.depth ?? 0) || 0);
}

const FARTHEST_DASH = 20_000;

/** Zoomed far in, a dashed line would be cut into a million pieces that nobody sees. */
function withFewDashes(shape: Shape): Shape {
  if (shape.type === "text" || !shape.dash) return shape;
  const numbers =
    "points" in shape ? shape.points.flat() : "at" in shape ? [shape.radius] : Array.from(shape.coordinates);
  return numbers.some((value) => Math.abs(value) > FARTHEST_DASH) ? { ...shape, dash: undefined } : shape;
}

/** The strokes of a batch are checked as they are drawn. */
function isFiniteShape(shape: Shape): boolean {
  if ("coordinates" in shape) return shape.coordinates.length > 0;
  if ("points" in shape) return shape.points.length > 1 && shape.points.every(isFinitePoint);
  return isFinitePoint(shape.at) && (shape.type === "text" || Number.isFinite(shape.radius));
}
