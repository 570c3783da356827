import { max, range } from "d3";
import { magnitude, vectorAt, type Vec3 } from "../../../src/math/vec3";
import type { Move } from "../../../src/protocol";
import { numberText, roundDown } from "../../numbers";
import type { DrawContext } from "../draw-context";
import { clamp, direction, distance, offset, type Point } from "../geometry/plane";
import { arrow } from "../geometry/symbols";
import type { LegendEntry } from "../legend";
import type { Palette } from "../palette";
import type { RunFrame } from "../run-frame";
import { Layer, line, type Glyph, type Path } from "../shapes";
import { NO_ANNOTATION, type Annotation } from "./annotation";
import { turnArrow } from "./steps";
import { factorText } from "./vector-field";

/** In a larger scene, only the nodes that the next work acts on show their velocities. */
const MOST_NODES = 40;
const SHORTEST = 3;
/** An impulse's arrow that would be shorter than this is enlarged, up to twice as long. */
const READABLE = 18;
/** A change of this share of the greatest speed is rounding. */
const NOISE = 1e-11;

/** How long the arrows are, in every pane alike. */
export interface ImpulseScale {
  readonly pixelsPerSpeed: number;
  /** How much more than a velocity its change is enlarged. Null if there is none to draw. */
  readonly factor: number | null;
}

const changesOf = ({ buffers: { next } }: RunFrame): Move[] =>
  next?.velocityChanges.slice(0, MOST_NODES) ?? [];
const velocityOf = ({ buffers }: RunFrame, node: number): Vec3 => vectorAt(buffers.velocity, node);
const greatest = (vectors: Vec3[]): number => max(vectors.map(magnitude).filter(Number.isFinite)) ?? 0;

function shownNodes(runFrame: RunFrame): number[] {
  const { nodeCount } = runFrame.topology;
  const own = changesOf(runFrame).map(({ node }) => node);
  if (own.length === 0 || nodeCount > MOST_NODES) return own;
  return range(nodeCount).filter((index) => runFrame.has({ sort: "node", index }));
}

/** The fastest node gets the longest arrow. Null if no run's next work is on velocities, or if nothing would move. */
export function impulseScale(contexts: readonly DrawContext[]): ImpulseScale | null {
  const runFrames = contexts.map(({ runFrame }) => runFrame);
  const change = greatest(runFrames.flatMap(changesOf).map(({ delta }) => vectorAt(delta, 0)));
  const speed = greatest(runFrames.flatMap((each) => shownNodes(each).map((node) => velocityOf(each, node))));
  if (Math.max(change, speed) === 0) return null;
  const pixelsPerSpeed = clamp(0.8 * contexts[0].spacing, 44, 64) / Math.max(change, speed);
  const wanted = (2 * READABLE) / (change * pixelsPerSpeed);
  return { pixelsPerSpeed, factor: change <= NOISE * speed ? null : wanted < 2 ? 1 : roundDown(wanted) };
}

/** Thin and with an open head, so that it differs from an impulse by more than colour. */
function velocityArrow(from: Point, to: Point, stroke: string, width: number): Path[] {
  const along = direction(from, to);
  const head = Math.min(6, distance(from, to) / 2);
  const barbs = [offset(to, along, -head, 0.55 * head), to, offset(to, along, -head, -0.55 * head)];
  return [line([from, to], { stroke, width }), line(barbs, { stroke, width })];
}

/** With two heads, so that it differs from a correction to a position. */
function impulseArrow(from: Point, to: Point, { next, background }: Palette): Path[] {
  const tips = distance(from, to) < 14 ? [to] : [to, offset(to, direction(from, to), -6.5)];
  return tips.flatMap((tip) => arrow(from, tip, next, background));
}

/** While the next work is on velocities: those as arrows from the nodes, and from their tips what it will add. */
export function impulseArrows(context: DrawContext, scale: ImpulseScale | null): Annotation {
  const { runFrame, palette, viewport } = context;
  const changes = changesOf(runFrame);
  if (changes.length === 0) return NO_ANNOTATION;
  const turns: Glyph = {
    layer: Layer.arrow,
    shapes: changes.flatMap((change) => turnArrow(context, change)),
  };
  if (!scale) return { glyphs: [turns], legend: [] };

  const { pixelsPerSpeed, factor } = scale;
  const onwards = ([x, y]: Point, vector: Vec3, times: number): Point => {
    const [dx, dy] = viewport.vector(vector).map((part) => (part * times * pixelsPerSpeed) / viewport.scale);
    return [x + dx, y + dy];
  };
  const tailOf = (node: number): Point => viewport.point(vectorAt(runFrame.buffers.pose, node));
  const tipOf = (node: number): Point => onwards(tailOf(node), velocityOf(runFrame, node), 1);
  const isSeen = (from: Point, to: Point): boolean =>
    distance(from, to) >= SHORTEST && distance(from, to) < Infinity;
  const own = (from: Point, to: Point): Path[] => velocityArrow(from, to, palette.foreground, 1.8);
  const added = (from: Point, to: Point): Path[] => impulseArrow(from, to, palette);

  const velocities = shownNodes(runFrame).flatMap((node) => {
    const [from, to] = [tailOf(node), tipOf(node)];
    if (!isSeen(from, to)) return [];
    return changes.some((change) => change.node === node)
      ? own(from, to)
      : velocityArrow(from, to, palette.foreground, 1).map((path) => ({
          ...path,
          opacity: palette.highContrast ? 0.8 : 0.45,
        }));
  });
  const impulses = changes.flatMap(({ node, delta }) => {
    const to = onwards(tipOf(node), vectorAt(delta, 0), factor ?? 0);
    return isSeen(tipOf(node), to) ? added(tipOf(node), to) : [];
  });

  const unit = roundDown(34 / pixelsPerSpeed);
  const legend: LegendEntry[] = [
    { text: `v = ${numberText(unit)}`, width: unit * pixelsPerSpeed, sample: own },
  ];
  if (impulses.length > 0) legend.push({ text: `next Δv ${factorText(factor ?? 1)}`, sample: added });
  return {
    glyphs: [
      { layer: Layer.arrow, shapes: velocities, data: { role: "velocities" } },
      { layer: Layer.arrow, shapes: impulses, data: { role: "impulses", factor: String(factor) } },
      turns,
    ],
    legend,
  };
}
