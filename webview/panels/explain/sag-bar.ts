import type { Sag } from "../../../src/protocol";
import { html } from "../../dom";
import { numberText } from "../../numbers";

const SHARES = [
  ["geometry", "With every link rigid, solved exactly"],
  ["elastic", "What springs and compliance add"],
  ["solver", "What unfinished passes add"],
] as const;

/** The depth as one bar in three parts. A share that lifts is drawn at its size, and keeps its sign in the key. */
export function sagBar(sag: Sag): HTMLElement {
  const whole = SHARES.reduce((sum, [share]) => sum + Math.abs(sag[share]), 0);
  const parts = SHARES.filter(([share]) => sag[share] !== 0).map(([share, meaning]) => {
    const part = html("i", { class: `share ${share}`, title: meaning });
    part.style.flexGrow = String((100 * Math.abs(sag[share])) / whole);
    return part;
  });
  const key = SHARES.map(([share, meaning]) =>
    html(
      "li",
      { title: meaning, "data-share": share },
      html("i", { class: `share ${share}` }),
      share,
      html("b", {}, numberText(sag[share], share === "geometry" ? 4 : 3)),
      sag[share] > 0 &&
        sag[share] <= sag.total &&
        html("span", { class: "muted" }, `${numberText((100 * sag[share]) / sag.total, 2)}%`),
    ),
  );
  return html(
    "section",
    { class: "sag", "aria-label": "The split of the sag" },
    html("p", {}, `${sag.particle} hangs `, html("b", {}, numberText(sag.total)), " below its pin"),
    html("div", { class: "sag-bar", "aria-hidden": true }, ...parts),
    html("ul", { class: "sag-key" }, ...key),
  );
}
