import type { DrawnRun } from "../drawn-run";
import { direction, offset, type Point } from "../geometry/plane";
import { Layer, line, type Path } from "../shapes";
import { dueEnd, type Stretch } from "../stretch";
import { NO_ANNOTATION, type Annotation } from "./annotation";

/** A chain that is off by fewer pixels than this has no room for a mark. */
const VISIBLE = 4;
const REACH = 12;
/** In a narrower pane, the legend names the mark. */
const NAMED_FROM = 170;
/** From this width on, the name says whose end it is. */
const IN_FULL_FROM = 260;

/** A bar across a chain, where it would end if it had its length. */
export function dueEndMark({ context }: DrawnRun, stretch: Stretch | null, named: boolean): Annotation {
  const { runFrame, viewport, palette } = context;
  const found =
    stretch?.chain &&
    Math.abs(stretch.excess) * viewport.scale >= VISIBLE &&
    dueEnd(runFrame, stretch.chain, stretch.excess);
  if (!found) return NO_ANNOTATION;
  const [at, from, to] = context.project([found.at, ...found.on]);
  const along = direction(from, to);
  const ends = [-REACH, REACH].map((across) => offset(at, along, 0, across));
  const bar = (points: readonly Point[]): Path[] => [
    line(points, { stroke: palette.background, width: 4.5 }),
    line(points, { stroke: palette.foreground, width: 2 }),
  ];
  const side: Point = along[0] + along[1] > 0 ? [along[1], -along[0]] : [-along[1], along[0]];
  const whose = viewport.rect.width >= IN_FULL_FROM ? "chain " : "";
  const text = stretch?.elastic ? "end with no load" : `${whose}should end here`;
  const label = {
    key: "due end",
    at,
    clearance: REACH,
    side,
    needed: true,
    text,
    color: palette.foreground,
  };
  const hasRoom = viewport.rect.width >= NAMED_FROM;
  return {
    glyphs: [{ layer: Layer.arrow, shapes: bar(ends), data: { role: "due-end" } }],
    legend: hasRoom
      ? []
      : [
          {
            text,
            width: 8,
            sample: ([x, y]) =>
              bar([
                [x + 4, y - 5],
                [x + 4, y + 5],
              ]),
          },
        ],
    labels: named && hasRoom ? [label] : [],
  };
}
