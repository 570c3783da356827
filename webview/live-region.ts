import { html } from "./dom";

/** Where sentences for a screen reader go. */
export function createLiveRegion(): { element: HTMLElement; say(text: string): void } {
  const element = html("div", { class: "spoken live-region", "aria-live": "polite", "aria-atomic": true });
  // A new node each time, so that the same sentence twice is read twice.
  return { element, say: (text) => element.replaceChildren(html("p", {}, text)) };
}
