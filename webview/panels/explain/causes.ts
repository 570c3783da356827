import { CAUSE_TITLES, type Cause } from "../../../src/protocol";
import { html, setAttribute } from "../../dom";
import { whileAttended, type Highlights } from "./highlights";

/** Each lights what it concerns while it is pointed at, and a click keeps it lit. `why` starts so. */
export function causeButtons(
  causes: readonly Cause[],
  why: number | null,
  highlights: Highlights,
): HTMLElement[] {
  const buttons = causes.map((cause, place) => {
    const button = html(
      "button",
      { class: "cause", "data-cause": cause.code, "aria-pressed": place === why },
      html("b", {}, `${CAUSE_TITLES[cause.code]}. `),
      cause.message,
    );
    whileAttended(button, (attended) => highlights.choose({ cause: attended ? cause : null }));
    button.addEventListener("click", () => {
      const chosen = button.getAttribute("aria-pressed") === "true" ? null : cause;
      buttons.forEach((other) => setAttribute(other, "aria-pressed", other === button && chosen !== null));
      highlights.choose({ chosen, cause: chosen });
    });
    return button;
  });
  return buttons;
}
