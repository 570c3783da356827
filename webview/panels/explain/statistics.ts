import { formatCount, formatRate } from "../../../src/math/format";
import { startOfFrame, type ShownExplanation } from "../../../src/protocol";
import type { ViewContext } from "../../component";
import { html } from "../../dom";
import { numberText } from "../../numbers";

/** The peak, the rate and the passes still needed. */
export function statisticList(
  { peak, rate, convergence }: ShownExplanation,
  context: ViewContext,
): HTMLElement | null {
  const strong = (text: string): HTMLElement => html("b", {}, text);
  const items: HTMLElement[] = [];
  if (peak && peak.stretch > 0) {
    const go = html("button", { class: "link", title: "Go to that frame" }, `frame ${peak.frame}`);
    go.addEventListener("click", () => context.send({ type: "seek", cursor: startOfFrame(peak.frame) }));
    const title = "The most that the links are stretched in all, in the real run";
    items.push(html("li", { title }, "Peak stretch ", strong(numberText(peak.stretch, 3)), " in ", go));
  }
  if (rate !== null) {
    const title = "The share of the residual that a pass leaves in the long run";
    items.push(html("li", { title }, "Rate ", strong(formatRate(rate)), " a pass"));
  }
  if (convergence && convergence.morePasses !== 0) {
    const { morePasses, counted, target } = convergence;
    const goal = numberText(target);
    items.push(
      morePasses === null
        ? html("li", {}, `No number of passes is known to reach ${goal}`)
        : html(
            "li",
            {},
            !counted && "About ",
            strong(formatCount(morePasses, "more pass", "more passes")),
            ` to reach ${goal}`,
          ),
    );
  }
  return items.length > 0 ? html("ul", { class: "explain-statistics" }, ...items) : null;
}
