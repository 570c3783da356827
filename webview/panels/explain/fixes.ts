import type { ExplainReport, ShownFix } from "../../../src/protocol";
import type { ViewContext } from "../../component";
import { segments } from "../../controls/segments";
import { button } from "../../controls/toolkit";
import { ignoreRestOfClick, fill, html, spoken } from "../../dom";
import { numberText } from "../../numbers";
import { whileAttended, type Highlights } from "./highlights";
import { section } from "./section";

const RANKINGS = [
  { value: "error", text: "Least error" },
  { value: "cost", text: "Least cost" },
] as const;

/** The remedies that were run and helped. Each shows its pose while it is pointed at. */
export function fixList(
  { serial, explanation }: ExplainReport,
  context: ViewContext,
  highlights: Highlights,
): HTMLElement | null {
  const { fixes, rejected, figure } = explanation;
  const measure = figure.unit ? `${figure.label}, ${figure.unit}` : figure.label;
  if (fixes.length + rejected.length === 0) return null;
  const rows = fixes.map((fix, place) => {
    const row = fixRow(fix, measure, () => {
      ignoreRestOfClick();
      context.send({ type: "explainApply", serial, fix: place });
    });
    whileAttended(row, (attended) => highlights.choose({ fix: attended ? fix : null }));
    return { fix, row };
  });

  const list = html("ol", { class: "fixes" });
  const rank = (by: "error" | "cost"): void => {
    const ranked = by === "cost" ? rows.toSorted((a, b) => a.fix.cost - b.fix.cost) : rows;
    fill(list, ...ranked.map(({ row }) => row));
    context.persisted.set("fixRanking", by);
  };
  const ranking = segments("Rank the fixes by", RANKINGS, rank);
  const remembered = context.persisted.choice("fixRanking", ["error", "cost"]);
  ranking.set(remembered);
  rank(remembered);

  const labels = html(
    "div",
    { class: "fix-labels muted", "aria-hidden": true },
    html("span", {}, measure),
    html("span", {}, "cost"),
  );
  const failures = html(
    "details",
    { class: "rejected muted", open: fixes.length === 0 || null },
    html("summary", {}, `${rejected.length} tried and not offered`),
    html("ul", {}, ...rejected.map(({ title, reason }) => html("li", {}, `${title}: ${reason}.`))),
  );
  const offered = fixes.length > 0;
  return section(
    "Fixes",
    fixes.length > 1 ? ranking.element : null,
    offered && labels,
    offered && list,
    rejected.length > 0 && failures,
  );
}

function fixRow(
  { title, detail, error, left, cost }: ShownFix,
  measure: string,
  apply: () => void,
): HTMLElement {
  const bar = html("i");
  bar.style.width = `${100 * Math.min(1, left ?? 0)}%`;
  const share = left === null ? null : `${numberText(100 * left, 2)}% of the error is left`;
  return html(
    "li",
    { class: "fix" },
    html("b", { class: "fix-title" }, title),
    html("span", { class: "fix-bar", title: share }, left !== null && html("span", {}, bar)),
    html("span", { class: "fix-error" }, spoken(`${measure} `), numberText(error, 3)),
    html(
      "span",
      { class: "fix-cost", title: "Its projections over the scene's" },
      spoken("cost "),
      `${numberText(cost, cost < 10 ? 2 : 3)}×`,
    ),
    button({
      label: `Apply: ${title}`,
      text: "Apply",
      tooltip: "Edit the scene. One undo takes it back.",
      onClick: apply,
    }),
    html("span", { class: "fix-detail muted" }, detail),
  );
}
