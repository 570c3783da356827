import type { AnyItem } from "../../../src/protocol";
import { fill, html, show } from "../../dom";
import { describeItem, type Description } from "../describe";
import { clamp, type Point } from "../geometry/plane";
import { RunFrame } from "../run-frame";
import { runTitle } from "../run-titles";
import type { StageState } from "../stage-state";

const GAP = 14;
const MARGIN = 4;

/** An item's live numbers, beside the pointer or the keyboard's cursor. */
export class Tooltip {
  readonly element = html("div", { class: "stage-tooltip", "aria-hidden": true, hidden: true });
  private target: {
    readonly run: number;
    readonly item: AnyItem;
    readonly at: Point;
    readonly revision?: number;
  } | null = null;

  constructor(private readonly state: StageState) {}

  /** Returns what it says. */
  open(run: number, item: AnyItem, at: Point): Description | null {
    this.target = { run, item, at, revision: this.state.scene?.revision };
    return this.refresh();
  }

  close(): void {
    this.target = null;
    show(this.element, false);
  }

  refresh(): Description | null {
    const { element, target } = this;
    const { runFrames, printable, scene, overlay, dragged } = this.state;
    const room = element.parentElement;
    if (!target || !printable || !room || dragged || target.revision !== scene?.revision) {
      this.close();
      return null;
    }
    const { run, item, at } = target;
    const description = describeItem(
      new RunFrame(runFrames[run].topology, printable.runs[run]),
      printable.runs[run],
      item,
      run === (overlay?.run ?? 0) ? overlay?.values : undefined,
    );
    const { name, kind, rows } = description;
    const all = runFrames.length > 1 ? [["run", runTitle(runFrames[run].topology, run)], ...rows] : rows;
    fill(
      element,
      html("div", { class: "stage-tooltip-title" }, html("strong", {}, name), " ", html("span", {}, kind)),
      html("dl", {}, ...all.flatMap(([label, value]) => [html("dt", {}, label), html("dd", {}, value)])),
    );
    show(element, true);
    const beside = (centre: number, size: number, limit: number): string => {
      const after = centre + GAP + size + MARGIN <= limit;
      return `${clamp(after ? centre + GAP : centre - GAP - size, MARGIN, Math.max(MARGIN, limit - size - MARGIN))}px`;
    };
    element.style.left = beside(at[0], element.offsetWidth, room.clientWidth);
    element.style.top = beside(at[1], element.offsetHeight, room.clientHeight);
    return description;
  }
}
