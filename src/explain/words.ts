import { formatCount, formatNumber } from "../math/format";
import { slowFramesOf } from "../model/clock";
import { GROUND, sideName } from "../model/contact-ids";
import type { Item, Model } from "../model/model";
import type { Names } from "../model/names";
import type { Sweep } from "./explanation";

const MOST_ITEMS = 200;

export function figure(value: number): string {
  return formatNumber(value, 3);
}

/** A sweep's figure at one of its values. */
export function pointText({ figure: { values, unit }, unstable }: Sweep, place: number): string {
  return unstable[place]
    ? "unstable"
    : Number.isNaN(values[place])
      ? "unknown"
      : figure(values[place]) + unit;
}

export function percent(share: number): string {
  return `${formatPlain(100 * share)}%`;
}

/** A small number without an exponent, to the nearest ten-thousandth. */
export function formatPlain(value: number): string {
  return Math.abs(value) < 0.01 ? String(Number(value.toFixed(4))) : figure(value);
}

export function passesText(count: number): string {
  return formatCount(count, "pass", "passes");
}

/** "10 s", or "600 frames" where the scene counts its time in frames. */
export function durationText({ world }: Model, frames: number): string {
  return world && framesPerSecond(world) === 1 / world.dt
    ? `${formatNumber(frames * world.dt, 2)} s`
    : formatCount(frames, "frame");
}

/** Of the last slow frames that start by this frame. */
export function describeSlowFrame({ events, world }: Model, frame = Infinity): string {
  const slow = slowFramesOf(events).findLast((one) => one.frame <= frame);
  if (!slow || !world) return "";
  const which =
    slow.frames > 1
      ? `Frames ${slow.frame} to ${slow.frame + slow.frames - 1} are slow frames: each`
      : `Frame ${slow.frame} is a slow frame: it`;
  return `${which} lasts ${figure(slow.dt)} s, ${figure(slow.dt / world.dt)} times as long as the others.`;
}

/** A game that sets `dt` to 1 counts in frames, and shows 60 of them a second. */
export function framesPerSecond({ dt }: { readonly dt: number }): number {
  return dt > 0.25 ? 60 : 1 / dt;
}

/** "c0", "c0 and c1", "c0 and 7 others". */
export function listed(names: Names, indices: readonly number[]): string {
  const [first, second] = indices.slice(0, 2).map((index) => names.at(index));
  if (indices.length > 2) return `${first} and ${formatCount(indices.length - 1, "other")}`;
  return second === undefined ? first : `${first} and ${second}`;
}

/** A side of a contact. */
export function sideText(model: Model, side: number): string {
  return side === GROUND ? "the ground" : sideName(model, side);
}

export function itemsOfSides({ nodes: { count } }: Model, sides: readonly number[]): Item[] {
  return sides
    .filter((side) => side !== GROUND)
    .map((side) =>
      side < count ? { sort: "node", index: side } : { sort: "constraint", index: side - count },
    );
}

/** A verb for what `listed` names: "falls" or "fall". */
export function agreeing(subjects: readonly unknown[], one: string, many: string): string {
  return subjects.length === 1 ? one : many;
}

/** A title or a sentence of ours, to go on from other words. */
export function uncapitalised(text: string): string {
  return text[0].toLowerCase() + text.slice(1);
}

export function sentences(...parts: readonly unknown[]): string {
  return parts.filter((part) => typeof part === "string" && part !== "").join(" ");
}

export function itemsOf(sort: Item["sort"], indices: readonly number[]): Item[] {
  return indices.slice(0, MOST_ITEMS).map((index) => ({ sort, index }));
}

/** A smaller strain is rounding, and what the search for rest leaves. */
export const UNSTRAINED = 1e-6;

export function strainText(strain: number): string {
  return strain < UNSTRAINED ? "under 0.0001%" : percent(strain);
}
