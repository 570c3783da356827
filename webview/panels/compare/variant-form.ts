import type { Topology, Variant } from "../../../src/protocol";
import { numberField, problemLine } from "../../controls/number-field";
import { solverForm } from "../../controls/solver-form";
import { textField } from "../../controls/toolkit";
import { html } from "../../dom";

/** Edits one variant. Every change passes on the whole of it, with the keys that the form does not know. */
export function variantForm(
  start: Variant,
  run: Topology,
  onChange: (variant: Variant) => void,
): HTMLElement {
  let variant = start;
  const change = (keys: Variant): void => onChange((variant = { ...variant, ...keys }));
  const title = textField("Title", (text) => change({ title: text.trim() || undefined }));
  title.set(start.title ?? "");
  const problem = problemLine();
  const rate = numberField("Frames a second", { whole: false, least: 0, step: 10 }, problem, (frames) =>
    change({ world: { ...variant.world, dt: 1 / frames } }),
  );
  if (run.world) rate.set(Number((1 / run.world.dt).toPrecision(6)));
  const solver = solverForm(run.solver, run.world !== null, (set) =>
    change({ solver: { ...variant.solver, ...set } }),
  );
  const first = html("div", { class: "form-row" }, title.element, run.world !== null && rate.element);
  return html("div", {}, first, solver.element, problem);
}
