import { html } from "./dom";
import { numberText } from "./numbers";
import { positionText } from "./position";
import type { ViewData } from "./view-data";

/** Where sentences for a screen reader go. */
export function createLiveRegion(): { element: HTMLElement; say(text: string): void } {
  const element = html("div", { class: "spoken live-region", "aria-live": "polite", "aria-atomic": true });
  // A new node each time, so that the same sentence twice is read twice.
  return { element, say: (text) => element.replaceChildren(html("p", {}, text)) };
}

/** What a screen reader says after a step: where it led, how far from solved, and what is next. */
export function describeStep({ topology, run }: ViewData): string {
  const { next } = run;
  const position = positionText(topology, run);
  const sentences = [
    position[0].toUpperCase() + position.slice(1),
    `Residual ${numberText(run.residual[0], 3)}`,
  ];
  if (next) {
    const error = next.terms.find(({ name, value }) => name === "error" && value.length === 1);
    const what = next.constraint < 0 && next.node < 0 ? next.title : `${next.type} ${next.title}`;
    sentences.push(
      `Next: ${next.sweep ? `${next.sweep} of ` : ""}${what}${error ? `, error ${numberText(error.value[0], 3)}` : ""}`,
    );
  }
  return `${sentences.join(". ")}.`;
}
