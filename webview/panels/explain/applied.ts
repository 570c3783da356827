import { percent, type AppliedFix } from "../../../src/protocol";
import type { ViewContext } from "../../component";
import { button } from "../../controls/toolkit";
import { fill, html, icon, ignoreRestOfClick, show, spoken } from "../../dom";
import { numberText } from "../../numbers";
import { costText } from "./fixes";

/** Before and after the fix that has just been applied, and the offer to keep it fixed. */
export class AppliedCard {
  readonly element = html("section", {
    class: "explain-applied",
    "aria-label": "The applied fix",
    hidden: true,
  });
  private shown = "null";

  constructor(private readonly context: ViewContext) {}

  show(applied: AppliedFix | null): void {
    if (JSON.stringify(applied) === this.shown) return;
    this.shown = JSON.stringify(applied);
    show(this.element, applied !== null);
    if (!applied) return;
    const changes = changesOf(applied).map(([label, before, after]) =>
      html(
        "li",
        {},
        `${label[0].toUpperCase()}${label.slice(1)} `,
        before,
        html("span", { "aria-hidden": true }, " → "),
        spoken(" to "),
        html("b", {}, after),
      ),
    );
    fill(
      this.element,
      html("p", {}, html("b", {}, `Applied: ${applied.title}.`), ` ${costText(applied.cost)}.`),
      html("ul", { class: "explain-statistics" }, ...changes),
      this.offer(applied),
    );
    this.element.scrollIntoView({ block: "nearest" });
  }

  private offer({ expectation, expected }: AppliedFix): HTMLElement | null {
    if (expectation === null) return null;
    const claim = html("code", {}, expectation);
    if (expected)
      return html(
        "p",
        { class: "explain-expect" },
        icon("check"),
        html("span", {}, "The scene expects ", claim),
      );
    const add = button({
      label: "Add expectation",
      tooltip: 'Write it into "expect", for the Test Explorer and tautline test.',
      onClick: () => {
        ignoreRestOfClick();
        this.context.send({ type: "explainExpect" });
      },
    });
    return html("p", { class: "explain-expect" }, html("span", {}, "Keep it fixed with ", claim), add);
  }
}

function changesOf({ before, strain, error }: AppliedFix): [label: string, before: string, after: string][] {
  const { label, value, unit } = before.figure;
  const changes: [string, string, string][] = [];
  if (!label.includes("strain"))
    changes.push([
      label,
      value === null ? "unstable" : numberText(value, 3) + unit,
      numberText(error, 3) + unit,
    ]);
  // A still solve has one strain, which stands as both.
  const one = before.strain.rest === before.strain.peak && strain.rest === strain.peak;
  const strains = one
    ? ({ peak: "strain" } as const)
    : ({ peak: "peak strain", rest: "strain at rest" } as const);
  for (const [when, name] of Object.entries(strains) as ["peak" | "rest", string][]) {
    const [old, now] = [before.strain[when], strain[when]];
    if (now !== null) changes.push([name, old === null ? "unknown" : percent(old), percent(now)]);
  }
  return changes;
}
