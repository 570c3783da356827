import type { SceneInfo, Topology, Variant } from "../../../src/protocol";
import { numberField, problemLine } from "../../controls/number-field";
import { solverForm } from "../../controls/solver-form";
import { textField } from "../../controls/toolkit";
import { html } from "../../dom";

/** Edits one variant. Every change passes on the whole of it, with the keys that the form does not know. */
export function variantForm(
  start: Variant,
  run: Topology,
  methods: SceneInfo["methods"],
  onChange: (variant: Variant) => void,
): HTMLElement {
  let variant = start;
  const change = (keys: Variant): void => onChange((variant = { ...variant, ...keys }));
  const title = textField("Title", (text) => change({ title: text.trim() || undefined }));
  title.set(start.title ?? "");
  const problem = problemLine();
  // A value that is put back is written as it was, which may be not at all.
  const startRate = run.world && Number((1 / run.world.dt).toPrecision(6));
  const rate = numberField("Frames a second", { whole: false, least: 0, step: 10 }, problem, (frames) =>
    change({ world: frames === startRate ? start.world : { ...start.world, dt: 1 / frames } }),
  );
  if (startRate) rate.set(startRate);
  const chosen: Record<string, unknown> = {};
  const solver = solverForm(run, methods, (set) => {
    const before: Record<string, unknown> = {
      ...run.solver,
      ...run.solver.settings,
      contactOrder: run.solver.contactsFirst ? "first" : "last",
    };
    const changed = Object.entries(Object.assign(chosen, set)).filter(
      ([key, value]) => value !== before[key],
    );
    // A variant's method does not inherit a key that it refuses, so there is none to cancel.
    const keys = Object.entries({ ...start.solver, ...Object.fromEntries(changed) }).filter(
      ([key]) => chosen[key] !== null,
    );
    change({ solver: changed.length > 0 ? Object.fromEntries(keys) : start.solver });
  });
  const first = html("div", { class: "form-row" }, title.element, run.world !== null && rate.element);
  return html("div", {}, first, solver.element, problem);
}
