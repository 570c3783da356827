import { fill, html, show as reveal } from "../../dom";
import { describeItem, type Description } from "../describe";
import { runTitle } from "../furniture/run-titles";
import { clamp, type Point } from "../geometry/plane";
import type { Show } from "../show";
import { Subject } from "../subject";
import type { Item } from "../../../src/protocol";

const GAP = 14;
const MARGIN = 4;

/** An item's live numbers, beside the pointer or the keyboard's cursor. */
export class Tooltip {
  readonly element = html("div", { class: "stage-tooltip", "aria-hidden": true, hidden: true });
  private target: {
    readonly run: number;
    readonly item: Item;
    readonly at: Point;
    readonly revision?: number;
  } | null = null;

  constructor(private readonly show: Show) {}

  /** Returns what it says. */
  open(run: number, item: Item, at: Point): Description | null {
    this.target = { run, item, at, revision: this.show.scene?.revision };
    return this.refresh();
  }

  close(): void {
    this.target = null;
    reveal(this.element, false);
  }

  refresh(): Description | null {
    const { element, target } = this;
    const { subjects, printable, scene, overlay, held } = this.show;
    const room = element.parentElement;
    if (!target || !printable || !room || held || target.revision !== scene?.revision) {
      this.close();
      return null;
    }
    const { run, item, at } = target;
    const description = describeItem(
      new Subject(subjects[run].topology, printable.runs[run]),
      printable.runs[run],
      item,
      run === 0 ? overlay?.values : undefined,
    );
    const { name, kind, rows } = description;
    const all = subjects.length > 1 ? [["run", runTitle(subjects[run].topology, run)], ...rows] : rows;
    fill(
      element,
      html("div", { class: "stage-tooltip-title" }, html("strong", {}, name), " ", html("span", {}, kind)),
      html("dl", {}, ...all.flatMap(([label, value]) => [html("dt", {}, label), html("dd", {}, value)])),
    );
    reveal(element, true);
    const beside = (centre: number, size: number, limit: number): string => {
      const after = centre + GAP + size + MARGIN <= limit;
      return `${clamp(after ? centre + GAP : centre - GAP - size, MARGIN, Math.max(MARGIN, limit - size - MARGIN))}px`;
    };
    element.style.left = beside(at[0], element.offsetWidth, room.clientWidth);
    element.style.top = beside(at[1], element.offsetHeight, room.clientHeight);
    return description;
  }
}
