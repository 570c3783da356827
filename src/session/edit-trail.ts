import type { Sliced } from "../base/slices";
import { applySplices, spliceBetween, type Splice } from "../base/splices";
import { readSceneSliced } from "../compile/read-scene";
import type { Scene } from "../compile/scene";
import { Names } from "../model/names";

/** The characters and items that the trail may hold, which bounds its memory and the time to search it. */
const MOST_HELD = 300_000;

/**
 * The scenes that an unbroken row of the view's edits has gone through. An edit that leads back to one of them gives
 * back its very text, without the ids, lengths and defaults that had to be written out on the way.
 */
export class EditTrail {
  private steps: { readonly from: Scene; readonly undo: readonly Splice[]; readonly isMove: boolean }[] = [];
  /** The text that the last step led to. Any other has been typed in since, which an earlier text would lose. */
  private end = "";

  /** Notes an edit that is about to be made, and returns the splices to make it with. */
  *follow(from: Scene, splices: readonly Splice[], isMove: boolean): Sliced<readonly Splice[]> {
    const steps = from.text === this.end ? this.steps : [];
    const text = applySplices(from.text, splices);
    const { format, files } = from;
    const to = steps.length > 0 ? (yield* readSceneSliced(text, { format, files })).scene : null;
    // Moves round the lengths that they write out, and change nothing else of a constraint.
    const firstMove = isMove ? steps.findLastIndex((step) => !step.isMove) + 1 : Infinity;
    const back = steps.findLastIndex(
      (step, at) => to && isSame(meaningOf(step.from, at < firstMove), meaningOf(to, at < firstMove)),
    );
    if (back >= 0) {
      [this.steps, this.end] = [steps.slice(0, back), steps[back].from.text];
      // Lines that are left alone keep their breakpoints.
      return back === steps.length - 1 ? steps[back].undo : [spliceBetween(from.text, this.end)];
    }
    const { nodes, constraints } = from.model;
    const room = Math.floor(MOST_HELD / (from.text.length + nodes.count + constraints.count));
    this.steps =
      room > 0 ? [...steps, { from, undo: inverseOf(from.text, splices), isMove }].slice(-room) : [];
    this.end = text;
    return splices;
  }
}

function inverseOf(text: string, splices: readonly Splice[]): Splice[] {
  let shift = 0;
  return splices.map(({ start, end, text: { length } }) => {
    const inverse = { start: start + shift, end: start + shift + length, text: text.slice(start, end) };
    shift += length - (end - start);
    return inverse;
  });
}

function meaningOf({ model, compare, expect, plots }: Scene, withConstraints: boolean): unknown {
  const solver = { ...model.solver, mistakes: model.solver.mistakes.toSorted() };
  // A pin that was written as a mass of 0 is still the same pin.
  return [
    {
      ...model,
      solver,
      nodes: { ...model.nodes, mass: null },
      constraints: withConstraints && model.constraints,
    },
    compare,
    expect.map(({ expectation }) => expectation),
    plots,
  ];
}

function isSame(a: unknown, b: unknown): boolean {
  if (a === b || Object.is(a, b)) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  const [ours, theirs] = [partsOf(a), partsOf(b)];
  return ours.length === theirs.length && ours.every((part, place) => isSame(part, theirs[place]));
}

function partsOf(value: object): unknown[] {
  if (value instanceof Names) return [value.groups];
  return Symbol.iterator in value ? [...(value as Iterable<unknown>)] : Object.entries(value);
}
