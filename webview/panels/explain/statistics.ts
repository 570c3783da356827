import { formatCount, formatRate } from "../../../src/math/format";
import { percent, type ShownExplanation } from "../../../src/protocol";
import { html, type Child } from "../../dom";
import { numberText } from "../../numbers";
import { frameLink, type GoToFrame } from "./answer";

/** The strains, the rate and the passes still needed. */
export function statisticList(
  { strain, gap, sag, peak, rate, convergence }: ShownExplanation,
  goTo: GoToFrame,
): HTMLElement | null {
  const strong = (text: string): HTMLElement => html("b", {}, text);
  const inFrame = (frame: number | null): Child[] =>
    frame ? [" in ", frameLink(`frame ${frame}`, () => goTo(frame))] : [];
  const items: HTMLElement[] = [];
  const add = (title: string | null, ...parts: Child[]): unknown =>
    items.push(html("li", { title }, ...parts));
  if (strain.peak !== null) {
    const text = percent(strain.peak);
    const where =
      strain.constraint === null || text === "0%"
        ? []
        : [` on ${strain.constraint}`, ...inFrame(strain.frame)];
    const name = convergence ? "Strain " : "Peak strain ";
    add("The worst link's error, as a share of its length", name, strong(text), ...where);
  }
  if (strain.rest !== null && !convergence)
    add("The same, once it has settled", "Strain at rest ", strong(percent(strain.rest)));
  if (gap?.constraint)
    add(
      "The most that a joint comes apart, or a link is off its length, in the game's own units",
      "Largest gap ",
      strong(numberText(gap.peak, 3)),
      ` on ${gap.constraint}`,
      ...inFrame(gap.frame),
    );
  if (sag?.hangs && peak && peak.stretch > 0)
    add(
      "The links' total stretch, at its largest",
      "Peak stretch ",
      strong(numberText(peak.stretch, 3)),
      ...inFrame(peak.frame),
    );
  if (rate !== null)
    add(
      "What each pass multiplies the residual by, in the long run",
      "Rate ",
      strong(formatRate(rate)),
      " a pass",
    );
  if (convergence && convergence.morePasses !== 0) {
    const { morePasses, counted, target } = convergence;
    const goal = numberText(target);
    if (morePasses === null) add(null, `No number of passes is known to reach ${goal}`);
    else
      add(
        null,
        !counted && "About ",
        strong(formatCount(morePasses, "more pass", "more passes")),
        ` to reach ${goal}`,
      );
  }
  return items.length > 0 ? html("ul", { class: "explain-statistics" }, ...items) : null;
}
