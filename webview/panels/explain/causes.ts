import { CAUSE_TITLES, type Cause } from "../../../src/protocol";
import { html, setAttribute } from "../../dom";
import { whileAttended, type Highlights } from "./highlights";
import { section } from "./section";

/** Each lights what it concerns while it is pointed at, and a click keeps it lit. The first starts so. */
export function causeList(causes: readonly Cause[], highlights: Highlights): HTMLElement | null {
  if (causes.length === 0) return null;
  const buttons = causes.map((cause, place) => {
    const button = html(
      "button",
      { class: "cause", "data-cause": cause.code, "aria-pressed": place === 0 },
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
  return section(
    "Causes",
    null,
    html("ol", { class: "causes" }, ...buttons.map((button) => html("li", {}, button))),
  );
}
