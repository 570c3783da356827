import { html, setAttribute } from "../dom";
import type { Field } from "./toolkit";

/** A thin bar whose value is the share that is done. */
export function progressBar(label: string): Field<number> {
  const done = html("div");
  const element = html("div", { class: "progress-bar", role: "progressbar", "aria-label": label }, done);
  return {
    element,
    set(share) {
      setAttribute(element, "aria-valuenow", Math.round(100 * share));
      done.style.width = `${100 * share}%`;
    },
  };
}
