import { sum } from "d3";
import { Lens, type Camera } from "./camera";
import { DETAIL_BUDGET } from "./crowd";
import { DrawnRun } from "./drawn-run";
import type { ErrorScale } from "./error-scale";
import { drawBackdrop, triadBox } from "./furniture/backdrop";
import { drawLegend } from "./furniture/legend";
import { drawRunTitle } from "./furniture/run-titles";
import { isFinitePoint } from "./geometry/plane";
import { drawLabels, type Label, type Lettering } from "./labels/labels";
import { chooseLabels } from "./labels/naming";
import type { Layout } from "./layout";
import { annotate, emphases } from "./notes/annotate";
import { magnification } from "./notes/arrow-field";
import type { Script } from "./script";
import type { Glyph, Pane, Picture, Shape } from "./shapes";
import { Sketch } from "./sketch";
import { ValueScale } from "./value-scale";

/** How a script is to be shown. */
export interface Setting extends Lettering {
  readonly layout: Layout;
  readonly camera: Camera;
  readonly errorScale: ErrorScale;
}

export interface Composition {
  /** The runs, then one pane over all of them for titles and the legend. */
  readonly picture: Picture;
  readonly runs: readonly DrawnRun[];
}

/** For a scene with too many items to give each an element, how many of each run may be drawn one by one. */
export function budgetFor({ subjects, playing }: Pick<Script, "subjects" | "playing">): number | null {
  const budget = playing ? DETAIL_BUDGET.moving : DETAIL_BUDGET.still;
  const items = sum(subjects, ({ topology }) => topology.nodeCount + topology.constraintCount);
  return items > budget ? budget / subjects.length : null;
}

/** The whole stage as plain geometry. */
export function compose(script: Script, setting: Setting): Composition {
  const { subjects, values } = script;
  const { layout, camera, palette, measure, errorScale } = setting;
  const overlaid = subjects.length > layout.panes.length;
  const scale = values ? new ValueScale(values.values, errorScale) : errorScale;
  const budget = budgetFor(script);
  const runs = subjects.map((subject, place) => {
    const lens = new Lens(camera, layout.panes[overlaid ? 0 : place], subjects[0].topology.yDown);
    const colouring = { scale, values: values && (place === 0 ? values.values : []) };
    return new DrawnRun(
      new Sketch(subject, lens, palette, colouring, overlaid ? place : null),
      place,
      budget,
    );
  });

  const fields = runs.map(({ sketch }) => ({ sketch, vectors: sketch.subject.moment.deltas }));
  const factor = script.lastStep && !overlaid ? magnification(fields) : null;
  const notes = runs.map((run) => annotate(run, script, factor));
  const glyphsOf = (run: DrawnRun): Glyph[] => [
    ...run.glyphs,
    ...notes[run.place].flatMap((note) => note.glyphs),
  ];
  const panes = layout.panes.map((_, place) => {
    const glyphs = overlaid ? runs.toReversed().flatMap(glyphsOf) : glyphsOf(runs[place]);
    const run = runs[place];
    const labels = [
      ...notes[place].flatMap((note) => note.labels ?? []),
      ...chooseLabels(run, place === 0 ? emphases(run, script) : [], !script.restless),
    ];
    return composePane(run, [...drawBackdrop(run.sketch), ...glyphs], labels, setting);
  });

  const keys = [
    ...new Map(notes.flat().flatMap((note) => note.keys.map((key) => [key.text, key] as const))).values(),
  ];
  const title = values ? `${values.label}${values.unit && ` (${values.unit})`}` : "error";
  const colours = subjects.some(({ topology }) => topology.constraintCount > 0) ? { title, scale } : null;
  const furniture = [
    ...layout.titles.map((strip, place) =>
      drawRunTitle(subjects[place].topology, place, strip, palette, measure),
    ),
    ...drawLegend({ colours, keys, zoom: camera.scale }, layout.legend, palette, measure),
  ];
  const [width, height] = [layout.legend.width, layout.legend.y + layout.legend.height];
  const whole = { rect: { x: 0, y: 0, width, height }, glyphs: tidy(furniture) };
  return {
    picture: { width, height, background: palette.background, font: palette.font, panes: [...panes, whole] },
    runs,
  };
}

function composePane(run: DrawnRun, glyphs: Glyph[], wanted: readonly Label[], setting: Setting): Pane {
  const drawn = tidy(glyphs);
  const { rect } = run.sketch.lens;
  const labels = wanted.map((label) => ({
    ...label,
    key: `${run.place} ${label.key}`,
  }));
  const solid = run.sketch.subject.topology.dimension === 3;
  const reserved = [...setting.reserved, ...(solid ? [triadBox(rect)] : [])];
  return { rect, glyphs: [...drawn, ...drawLabels(labels, drawn, rect, { ...setting, reserved })] };
}

/** Puts glyphs in drawing order, without shapes that are empty or hold a NaN. An item keeps its glyph regardless. */
function tidy(glyphs: readonly Glyph[]): Glyph[] {
  return glyphs
    .map((glyph) => ({ ...glyph, shapes: glyph.shapes.filter(isSound).map(withFewDashes) }))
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
function isSound(shape: Shape): boolean {
  if ("coordinates" in shape) return shape.coordinates.length > 0;
  if ("points" in shape) return shape.points.length > 1 && shape.points.every(isFinitePoint);
  return isFinitePoint(shape.at) && (shape.type === "text" || Number.isFinite(shape.radius));
}
