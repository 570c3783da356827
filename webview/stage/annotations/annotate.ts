import type { AnyItem } from "../../../src/protocol";
import type { DrawInput } from "../draw-input";
import type { DrawnRun } from "../drawn-run";
import { between } from "../geometry/plane";
import { cross } from "../geometry/symbols";
import type { Emphasis } from "../labels/choose-labels";
import type { LegendEntry } from "../legend";
import { mix } from "../marks/lighting";
import { Layer, line, type Glyph } from "../shapes";
import { NO_ANNOTATION, type Annotation } from "./annotation";
import { contactMarks, markedContacts } from "./contacts";
import { driveMarks } from "./drives";
import { beneath, breakpointDot, glowOf, outlineOf } from "./emphasis";
import { forceArrows } from "./forces";
import { namedGhosts } from "./ghost";
import { impulseArrows, type ImpulseScale } from "./impulses";
import { lastStep, itemAtWork, nextWork } from "./steps";
import { valueBars } from "./value-bars";

const MOST_MARKED = 2000;
const MOST_HIGHLIGHT_LABELS = 4;

/** How much the arrows of the last step and of the next are enlarged, in every pane alike. Null draws none. */
export interface Factors {
  readonly last: number | null;
  readonly next: number | null;
  readonly impulses: ImpulseScale | null;
}

/** All the annotations of one run. `drawInput` is its own share. */
export function annotate(run: DrawnRun, drawInput: DrawInput, factors: Factors): Annotation[] {
  const picked = emphases(run, drawInput).flatMap(({ item }) =>
    item.sort === "constraint" ? [item.index] : [],
  );
  return [
    factors.last !== null && drawInput.lastStep
      ? lastStep(run, factors.last, drawInput.lastStep)
      : NO_ANNOTATION,
    drawInput.inMotion ? NO_ANNOTATION : nextWork(run, factors.next),
    drawInput.inMotion ? NO_ANNOTATION : impulseArrows(run.context, factors.impulses),
    forceArrows(run, drawInput.peakForce, picked),
    ...namedGhosts(run, drawInput.ghosts ?? []),
    valueBars(run, drawInput.values),
    nonFiniteNodes(run),
    ...driveMarks(run.context),
    contactMarks(run.context),
    interactionMarks(run, drawInput),
  ];
}

/** The items that must have a label, whatever the size of the scene. */
export function emphases(
  { context }: DrawnRun,
  { selection, highlighted = [], inMotion }: DrawInput,
): Emphasis[] {
  const [{ palette }, { next }] = [context, context.runFrame.buffers];
  const some = highlighted.length <= MOST_HIGHLIGHT_LABELS ? highlighted : highlighted.slice(0, 1);
  return [
    ...(next && !inMotion
      ? [{ item: itemAtWork(context.runFrame.buffers), color: palette.next, prefix: "next: " }]
      : []),
    ...(selection ? [{ item: selection, color: palette.selection }] : []),
    ...some.map((item) => ({ item, color: palette.foreground })),
  ].filter(({ item }) => context.isDrawable(item));
}

function interactionMarks(
  run: DrawnRun,
  { selection, hover, highlighted = [], breakpoints = [], rubberBand }: DrawInput,
): Annotation {
  const { context } = run;
  const { palette } = context;
  const drawable = (items: readonly (AnyItem | null | undefined)[]): AnyItem[] =>
    items.slice(0, MOST_MARKED).filter((item): item is AnyItem => item != null && context.isDrawable(item));
  const ring = (role: string, item: AnyItem, color: string, width: number): Glyph =>
    beneath(
      run,
      item,
      outlineOf(run, item, color, width),
      { role, of: context.runFrame.info.nameOf(item) },
      true,
    );
  // One breakpoint may be on all the points at which two touch.
  const stops = breakpoints.flatMap((item): AnyItem[] =>
    item.sort !== "contact" || context.isDrawable(item)
      ? [item]
      : markedContacts(context)
          .map(({ id }) => ({ sort: item.sort, index: id }))
          .filter((point) => context.runFrame.info.isCovered(point, item)),
  );
  // Not see-through, so that the glows of neighbouring links run together with no blotches.
  const pale = mix(palette.background, palette.force, 0.35);
  const band = rubberBand
    ? [
        line([context.at(rubberBand.node), rubberBand.to], {
          stroke: palette.selection,
          width: 2,
          dash: [5, 5],
        }),
      ]
    : [];
  return {
    glyphs: [
      ...drawable([hover]).map((item) => ring("hover", item, palette.muted, 1.2)),
      ...drawable([selection]).map((item) => ring("selection", item, palette.selection, 2)),
      ...drawable(highlighted).map((item) => beneath(run, item, glowOf(run, item, pale, 1), { role: "lit" })),
      {
        layer: Layer.arrow,
        shapes: drawable(stops).map((item) => breakpointDot(run, item)),
        data: { role: "breakpoints" },
      },
      { layer: Layer.arrow, shapes: band },
    ],
    legend: [],
  };
}

function nonFiniteNodes({ context: { runFrame, palette } }: DrawnRun): Annotation {
  if (runFrame.pose === runFrame.buffers.pose || runFrame.buffers.pose.every(Number.isFinite))
    return NO_ANNOTATION;
  const sample: LegendEntry["sample"] = (from, to) => [
    cross(between(from, to, 0.5), 4, { stroke: palette.invalid, width: 2 }),
  ];
  return { glyphs: [], legend: [{ text: "not a number", width: 10, sample }] };
}
