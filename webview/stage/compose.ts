import { sum } from "d3";
import { sameItemIn } from "../view-data";
import { annotate, emphases } from "./annotations/annotate";
import { dueEndMark } from "./annotations/due-end";
import { impulseScale } from "./annotations/impulses";
import { nextFields } from "./annotations/steps";
import { turnColours, turnMarks } from "./annotations/turns";
import { magnification } from "./annotations/vector-field";
import { drawBackdrop, triadBox } from "./backdrop";
import { Viewport, type Camera } from "./camera";
import { ValueScale, type ErrorScale } from "./colour-scales";
import { DrawContext } from "./draw-context";
import type { DrawInput } from "./draw-input";
import { DrawnRun } from "./drawn-run";
import { isFinitePoint, type Rect } from "./geometry/plane";
import { chooseLabels } from "./labels/choose-labels";
import { drawLabels, type Label, type LabelOptions } from "./labels/labels";
import type { PaneLayout } from "./layout";
import { drawLegend } from "./legend";
import { DETAIL_BUDGET } from "./level-of-detail";
import { drawReadouts } from "./readout";
import { drawRunTitle } from "./run-titles";
import type { Glyph, Pane, Picture, Shape } from "./shapes";
import { measureStretches } from "./stretch";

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
  /** For each run, the room that is left for a link to Explain. */
  readonly whys: readonly (Rect | undefined)[];
}

/** For a scene with too many items to give each an element, how many of each run may be drawn one by one. */
export function budgetFor({ runFrames, playing }: Pick<DrawInput, "runFrames" | "playing">): number | null {
  const budget = playing ? DETAIL_BUDGET.playing : DETAIL_BUDGET.paused;
  const items = sum(runFrames, ({ topology }) => topology.nodeCount + topology.constraintCount);
  return items > budget ? budget / runFrames.length : null;
}

/** The whole stage as plain geometry. */
export function compose(drawInput: DrawInput, drawOptions: DrawOptions): Composition {
  const { runFrames, values, inspected = 0 } = drawInput;
  const { layout, camera, palette, measure, errorScale } = drawOptions;
  const overlaid = runFrames.length > layout.panes.length;
  const byTurn = drawInput.colouring === "order" && !values;
  const scale = values ? new ValueScale(values.values, errorScale, values.limit) : errorScale;
  const budget = budgetFor(drawInput);
  const runs = runFrames.map((runFrame, index) => {
    const viewport = new Viewport(camera, layout.panes[overlaid ? 0 : index], runFrames[0].topology.yDown);
    const colourMap = {
      scale,
      values: values && (index === (drawInput.run ?? 0) ? values.values : []),
      turns: byTurn ? turnColours(runFrame, palette) : undefined,
    };
    const context = new DrawContext(runFrame, viewport, palette, colourMap, overlaid ? index : null);
    return new DrawnRun(context, index, budget);
  });
  /** The run that each pane speaks of. */
  const leads = overlaid ? [runs[inspected]] : runs;
  const stretches = measureStretches(runFrames).map((stretch, run) =>
    leads.includes(runs[run]) ? stretch : null,
  );

  const calm = runs.filter(({ index }) => !drawInput.wild?.[index]);
  const made = calm.map(({ context }) => ({ context, vectors: context.runFrame.buffers.deltas }));
  const coming = drawInput.inMotion ? [] : calm.filter((run) => leads.includes(run));
  const factors = {
    last: drawInput.lastStep && !overlaid ? magnification(made) : null,
    next: magnification(coming.flatMap(({ context }) => nextFields(context))),
    impulses: impulseScale(coming.map(({ context }) => context)),
  };
  const annotations = runs.map((run) => [
    dueEndMark(run, stretches[run.index], run.index === inspected),
    ...annotate(
      run,
      shareOf(drawInput, run.index, leads.includes(run)),
      calm.includes(run) ? factors : { last: null, next: null, impulses: null },
    ),
    ...(byTurn && leads.includes(run) ? [turnMarks(run, measure)] : []),
  ]);

  const title = values ? `${values.label}${values.unit && ` (${values.unit})`}` : "error";
  const hasColours = !byTurn && runFrames.some(({ topology }) => topology.constraintCount > 0);
  const legendOf = (explained: (typeof annotations)[number]): ReturnType<typeof drawLegend> => {
    const entries = new Map(explained.flatMap(({ legend }) => legend.map((entry) => [entry.text, entry])));
    const colours = hasColours ? { title, scale } : null;
    return drawLegend(
      { colours, entries: [...entries.values()], zoom: camera.scale },
      layout.legend,
      palette,
      measure,
    );
  };
  // Where the keys of several methods would lie on the scene, the inspected run's will do.
  const ofAll = legendOf(annotations.flat());
  const legend = ofAll.spills.length > 0 ? legendOf(annotations[inspected]) : ofAll;

  const glyphsOf = (run: DrawnRun): Glyph[] => [
    ...run.glyphs,
    ...annotations[run.index].flatMap((annotation) => annotation.glyphs),
  ];
  const labelOptions = { ...drawOptions, reserved: [...drawOptions.reserved, ...legend.spills] };
  const panes = leads.map((run) => {
    const glyphs = overlaid ? runs.toReversed().flatMap(glyphsOf) : glyphsOf(run);
    const emphasised = emphases(run, shareOf(drawInput, run.index, true));
    const chosen = chooseLabels(run, emphasised, !drawInput.inMotion);
    // Every pane has the same names, so only one prints them.
    const labels = [
      ...chosen.slice(0, emphasised.length).map((label) => ({ ...label, needed: run.index === inspected })),
      ...annotations[run.index].flatMap((annotation) => annotation.labels ?? []),
      ...chosen.slice(emphasised.length).filter(({ detail }) => run.index === inspected || detail),
    ];
    return composePane(run, [...drawBackdrop(run.context), ...glyphs], labels, labelOptions);
  });

  const measured = layout.readouts.flatMap((strip, pane) => {
    const [run, stretch] = [leads[pane].index, stretches[leads[pane].index]];
    return stretch ? [{ run, stretch, strip }] : [];
  });
  const readouts = drawReadouts(measured, palette, measure);
  const around = [
    ...runs
      .slice(0, layout.titles.length)
      .map(({ index, context }) =>
        drawRunTitle(context.runFrame.topology, index, index === inspected, drawOptions),
      ),
    ...readouts.map(({ glyph }) => glyph),
    ...legend.glyphs,
  ];
  const [width, height] = [layout.legend.width, layout.legend.y + layout.legend.height];
  const whole = { rect: { x: 0, y: 0, width, height }, glyphs: tidy(around) };
  return {
    picture: { width, height, background: palette.background, font: palette.font, panes: [...panes, whole] },
    runs,
    whys: runs.map(({ index }) => readouts.find(({ run }) => run === index)?.why),
  };
}

/** What concerns one run. What is pointed at shows in every pane, and each has its own next work. */
function shareOf(drawInput: DrawInput, index: number, hasPane: boolean): DrawInput {
  const { runFrames, peakForce, ghosts, highlighted, run = 0, inspected = 0 } = drawInput;
  const isInspected = index === inspected;
  return {
    ...drawInput,
    ...(index > 0 && { breakpoints: [], rubberBand: null }),
    inMotion: drawInput.inMotion || !hasPane,
    selection: isInspected ? drawInput.selection : null,
    hover: sameItemIn(runFrames[index].topology, drawInput.hover, runFrames[inspected].topology),
    peakForce: drawInput.wild?.[index] ? 0 : peakForce,
    ghosts: ghosts?.filter((ghost) => (ghost.run ?? 0) === index),
    highlighted: run === index ? highlighted : [],
    values: run === index ? drawInput.values : undefined,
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
  const nodes = (run.batched ? [] : run.nodes)
    .filter((node) => !run.context.runFrame.isBody(node))
    .map((node) => ({ at: run.context.at(node), clearance: run.context.radius(node) }));
  const solid = run.context.runFrame.topology.dimension === 3;
  const reserved = [...drawOptions.reserved, ...(solid ? [triadBox(rect)] : [])];
  return {
    rect,
    glyphs: [...drawn, ...drawLabels(labels, drawn, rect, { ...drawOptions, reserved }, nodes)],
  };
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
