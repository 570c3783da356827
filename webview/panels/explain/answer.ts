import type { ShownExplanation } from "../../../src/protocol";
import { html, icon, spoken } from "../../dom";

const ICONS = { healthy: "pass-filled", trouble: "warning", unknown: "question" } as const;

export type GoToFrame = (frame: number) => void;

export function frameLink(text: string, go: () => void): HTMLElement {
  const link = html("button", { class: "link", title: "Go to that frame" }, text);
  link.addEventListener("click", go);
  return link;
}

/** What is wrong, with its number. Each frame that it names is a link. */
export function summaryLine(
  { verdict, summary }: Pick<ShownExplanation, "verdict" | "summary">,
  goTo: GoToFrame,
  name = "explain-summary",
): HTMLElement {
  const parts = summary
    .split(/\b(frame \d+(?:,\d{3})*)\b/)
    .map((part, place) =>
      place % 2 === 0 ? part : frameLink(part, () => goTo(Number(part.replace(/\D/g, "")))),
    );
  return html(
    "div",
    { class: "explain-verdict", "data-verdict": verdict },
    html("span", { class: "explain-mark", title: verdict }, icon(ICONS[verdict]), spoken(verdict)),
    html("p", { class: name, tabindex: -1 }, ...parts),
  );
}
