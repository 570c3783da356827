import type { Item } from "../../../src/protocol";
import type { Script } from "../script";
import type { DrawnRun } from "../drawn-run";
import { cross } from "../geometry/figures";
import { between } from "../geometry/plane";
import type { Emphasis } from "../labels/naming";
import { mix } from "../marks/lighting";
import { Layer, line, type Glyph } from "../shapes";
import { contactTacks } from "./contacts";
import { beneath, breakpointDot, glowOf, outlineOf } from "./emphasis";
import { forceArrows } from "./forces";
import { namedGhosts } from "./ghost";
import { lastStep } from "./last-step";
import { nextWork } from "./next-work";
import { NO_NOTE, type Key, type Note } from "./note";

const MOST_MARKED = 2000;
const MOST_LIT_LABELS = 4;

/** All that is said about one run. Only the scene's own has a selection, breakpoints and ghosts. */
export function annotate(run: DrawnRun, script: Script, deltaFactor: number | null): Note[] {
  const own = run.place === 0;
  const picked = own
    ? emphases(run, script).flatMap(({ item }) => (item.sort === "constraint" ? [item.index] : []))
    : [];
  const ghosts = own ? (script.ghosts ?? []) : [];
  return [
    deltaFactor !== null && script.lastStep ? lastStep(run, deltaFactor, script.lastStep) : NO_NOTE,
    script.restless ? NO_NOTE : nextWork(run, own ? (script.next ?? null) : null),
    forceArrows(run, script.peakForce, picked),
    ...namedGhosts(run, ghosts),
    lostNodes(run),
    contactTacks(run.sketch),
    own ? pickings(run, script) : NO_NOTE,
  ];
}

/** The items that must have a label, whatever the size of the scene. */
export function emphases({ sketch }: DrawnRun, { next, selection, lit = [], restless }: Script): Emphasis[] {
  const { palette } = sketch;
  const upcoming: Item = { sort: "constraint", index: next && !restless ? next.constraint : -1 };
  const some = lit.length <= MOST_LIT_LABELS ? lit : lit.slice(0, 1);
  return [
    { item: upcoming, color: palette.next, prefix: "next: " },
    ...(selection ? [{ item: selection, color: palette.selection }] : []),
    ...some.map((item) => ({ item, color: palette.foreground })),
  ].filter(({ item }) => sketch.isDrawable(item));
}

function pickings(run: DrawnRun, { selection, hover, lit = [], breakpoints = [], tether }: Script): Note {
  const { sketch } = run;
  const { palette } = sketch;
  const drawable = (items: readonly (Item | null | undefined)[]): Item[] =>
    items.slice(0, MOST_MARKED).filter((item): item is Item => item != null && sketch.isDrawable(item));
  const ring = (role: string, item: Item, color: string, width: number): Glyph =>
    beneath(
      run,
      item,
      outlineOf(run, item, color, width),
      { role, of: sketch.subject.facts.nameOf(item) },
      true,
    );
  // Not see-through, so that the glows of neighbouring links run together with no blotches.
  const pale = mix(palette.background, palette.force, 0.35);
  const band = tether
    ? [line([sketch.at(tether.node), tether.to], { stroke: palette.selection, width: 2, dash: [5, 5] })]
    : [];
  return {
    glyphs: [
      ...drawable([hover]).map((item) => ring("hover", item, palette.muted, 1.2)),
      ...drawable([selection]).map((item) => ring("selection", item, palette.selection, 2)),
      ...drawable(lit).map((item) => beneath(run, item, glowOf(run, item, pale, 1), { role: "lit" })),
      {
        layer: Layer.arrow,
        shapes: drawable(breakpoints).map((item) => breakpointDot(run, item)),
        data: { role: "breakpoints" },
      },
      { layer: Layer.arrow, shapes: band },
    ],
    keys: [],
  };
}

function lostNodes({ sketch: { subject, palette } }: DrawnRun): Note {
  if (subject.pose === subject.moment.pose || subject.moment.pose.every(Number.isFinite)) return NO_NOTE;
  const sample: Key["sample"] = (from, to) => [
    cross(between(from, to, 0.5), 4, { stroke: palette.invalid, width: 2 }),
  ];
  return { glyphs: [], keys: [{ text: "not a number", width: 10, sample }] };
}
