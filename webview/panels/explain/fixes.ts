import type { ExplainReport, ShownFix } from "../../../src/protocol";
import type { ViewContext } from "../../component";
import { button, setFace } from "../../controls/toolkit";
import { ignoreRestOfClick, html, icon } from "../../dom";
import { numberText } from "../../numbers";
import { whileAttended, type Highlights } from "./highlights";

export function costText(cost: number | null): string {
  if (cost === null) return "";
  return cost === 1 ? "The same cost" : `${numberText(cost, 3)}× the cost`;
}

function copyButton({ title, code }: ShownFix): HTMLElement {
  const label = `Copy code: ${title}`;
  const copy = button({
    label,
    text: "Copy code",
    tooltip: "Copy the lines to paste into your game.",
    onClick: () =>
      void navigator.clipboard.writeText(code).then(() => setFace(copy, { label, text: "Copied" })),
  });
  copy.addEventListener("blur", () => setFace(copy, { label, text: "Copy code" }));
  return copy;
}

/** A remedy that was run and helped. It shows its pose while it is pointed at. */
export class FixCard {
  readonly element: HTMLElement;
  private readonly toggle: HTMLElement;
  private beside: boolean | null = null;

  constructor(
    private readonly fix: ShownFix,
    place: number,
    { serial, question, explanation }: ExplainReport,
    context: ViewContext,
    highlights: Highlights,
  ) {
    const { title, outcome, detail, code, cost, meetsTarget } = fix;
    const isGame = explanation.engine !== undefined;
    const sending = (type: "explainBeside" | "explainApply") => (): void => {
      ignoreRestOfClick();
      context.send({ type, serial, fix: place });
    };
    this.toggle = button({ label: "Run beside", onClick: sending("explainBeside") });
    const apply = button({
      label: `${isGame ? "Save" : "Apply"}: ${title}`,
      text: isGame ? "Save" : "Apply",
      look: place === 0 ? "primary" : "secondary",
      tooltip: isGame
        ? "Save a module beside the game, which imports it and applies the fix."
        : "Edit the scene. One undo takes it back.",
      onClick: sending("explainApply"),
    });
    const facts = html(
      "span",
      { class: "fix-facts muted" },
      html(
        "span",
        {
          class: "fix-cost",
          title: isGame
            ? "Solver work per frame, relative to the game's"
            : "Projections per frame, relative to the scene's",
        },
        costText(cost),
      ),
      meetsTarget !== null &&
        html(
          "span",
          { class: "fix-target" },
          icon(meetsTarget ? "check" : "close"),
          meetsTarget ? "meets the target" : "misses the target",
        ),
    );
    // The shell numbers on through the compared runs, and those before this one have not been explained here.
    const number = question.run === 0 ? `Fix ${place + 1}: ` : "";
    const head = html(
      "div",
      { class: "fix-head" },
      html(
        "p",
        {},
        html("b", { class: "fix-title" }, `${number}${title}.`),
        " ",
        html("span", { class: "fix-outcome" }, outcome),
      ),
      html("div", { class: "fix-actions" }, facts, isGame && copyButton(fix), this.toggle, apply),
    );
    this.element = html(
      "div",
      { class: "fix" },
      head,
      html("p", { class: "fix-detail muted" }, detail),
      code !== "" &&
        html(
          "pre",
          { class: "fix-code", title: isGame ? "To paste into your game" : "The change in a game loop" },
          code,
        ),
    );
    whileAttended(this.element, (attended) => highlights.choose({ fix: attended ? fix : null }));
  }

  setBeside(beside: boolean): void {
    if (beside === this.beside) return;
    this.beside = beside;
    const [text, tooltip] = beside
      ? ["Stop comparing", "Take its run off the stage."]
      : ["Run beside", "Run it beside the original. The file stays as it is."];
    setFace(this.toggle, { label: `${text}: ${this.fix.title}`, text, tooltip });
  }
}
