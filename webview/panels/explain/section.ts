import { html, type Child } from "../../dom";

/** A titled part of the tab, with its control, if it has one, at the end of the title's line. */
export function section(title: string, control: HTMLElement | null, ...content: Child[]): HTMLElement {
  const heading = html("div", { class: "explain-heading" }, html("h2", {}, title), control);
  return html("section", { class: "explain-section", "aria-label": title }, heading, ...content);
}
