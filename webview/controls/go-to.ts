import { ORIGIN, startOfFrame, startOfPass, type Cursor, type Topology } from "../../src/protocol";
import type { Component, ViewContext } from "../component";
import { fill, html } from "../dom";
import { passesOf, counters, showsPasses } from "../position";
import type { ViewData } from "../view-data";
import { numberField, problemLine } from "./number-field";
import { COUNT_FROM_ZERO } from "./number-rule";
import { showPopover } from "./popover";
import { button } from "./toolkit";

/** A small form that asks for the counts that the position shows. */
export class GoTo implements Component {
  readonly element = html("div", {
    class: "popover go-to",
    popover: "auto",
    role: "dialog",
    "aria-label": "Go to frame or pass",
  });
  private data?: ViewData;

  constructor(private readonly context: ViewContext) {}

  get isOpen(): boolean {
    return this.element.matches(":popover-open");
  }

  update(data: ViewData): void {
    this.data = data;
  }

  open(anchor: Element): void {
    if (!this.data || this.isOpen) return;
    const { topology, run } = this.data;
    const problem = problemLine();
    const fields = counters(topology, run).map(({ name, value, of }) => {
      const field = numberField(name[0].toUpperCase() + name.slice(1), COUNT_FROM_ZERO, problem);
      // At the start too, typing a frame alone leads to its end.
      field.set(run.atFrameEnd ? (of ?? value) : value);
      return { name, field };
    });
    const go = (): void => {
      const counts: Record<string, number> = {};
      for (const { name, field } of fields) {
        const value = field.read();
        if (value === null) return;
        counts[name] = value;
      }
      const cursor = cursorAt(topology, counts);
      if (typeof cursor === "string") return fill(problem, cursor);
      this.element.hidePopover();
      this.context.send({ type: "seek", cursor });
    };
    const row = html("div", { class: "form-row" }, ...fields.map(({ field }) => field.element));
    row.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      // The focus goes back to a button, which the same key would press.
      event.preventDefault();
      go();
    });
    row.append(button({ label: "Go", look: "primary", onClick: go }));
    fill(this.element, row, problem);
    showPopover(this.element, anchor);
    fields[0].field.select();
  }
}

/** The moment whose position shows these counts, or why there is none. */
function cursorAt(topology: Topology, counts: Record<string, number>): Cursor | string {
  const { solver, world } = topology;
  const { frame = 0, substep = 1, pass = 0 } = counts;
  if (!world) return startOfPass(ORIGIN, pass);
  if (frame === 0) return ORIGIN;
  if (substep < 1 || substep > solver.substeps) return `Substep must be from 1 to ${solver.substeps}.`;
  if (!showsPasses(topology))
    return substep === solver.substeps ? startOfFrame(frame) : { ...startOfFrame(frame - 1), substep };
  if (pass > passesOf(topology)) return `Pass must be at most ${passesOf(topology)}.`;
  if (substep === solver.substeps && pass === passesOf(topology)) return startOfFrame(frame);
  return startOfPass({ frame: frame - 1, substep: substep - 1 }, pass);
}
