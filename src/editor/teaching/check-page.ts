import { escapeMarkup } from "../../session/handouts/page";
import { OWN_CHECK, describeTally, isFailure, type Check, type CheckList } from "../../verify/checks";
import type { Attempt, Problem } from "../../verify/problem";
import { describeEnd, describePositions } from "../../verify/report";
import type { Verdict } from "../../verify/verdict";

export interface CheckPage {
  readonly fileName: string;
  /** Null while the first check runs. */
  readonly outcome: Attempt<CheckList> | null;
  readonly styleUri: string;
  readonly styleSource: string;
}

/** The page has no script: its links run these. */
export const PAGE_COMMANDS = { reveal: "tautline.revealSolverLine", step: "tautline.stepProbe" } as const;

const MARKS: Record<Check["status"], string> = { passed: "✓", failed: "✕", error: "!", skipped: "–" };

const tag = (name: string, className: string, ...inside: string[]): string =>
  `<${name}${className && ` class="${className}"`}>${inside.join("")}</${name}>`;
const paragraph = (text: string, className = ""): string => tag("p", className, escapeMarkup(text));
const block = (lines: readonly string[]): string => tag("pre", "", escapeMarkup(lines.join("\n")));

function link(command: string, parameters: readonly unknown[], text: string): string {
  return `<a href="command:${command}?${encodeURIComponent(JSON.stringify(parameters))}">${escapeMarkup(text)}</a>`;
}

function problemHtml({ source, line, message }: Problem): string {
  const file = typeof source === "string" ? null : source.file;
  const place = file && line ? `${link(PAGE_COMMANDS.reveal, [file, line], `${file}, line ${line}`)}: ` : "";
  return tag("p", "finding", place, escapeMarkup(message));
}

function verdictHtml(verdict: Verdict): string[] {
  const steps = verdict.arithmetic.map(
    ({ title, lines }) => tag("h3", "", `Our arithmetic for ${escapeMarkup(title)}`) + block(lines),
  );
  return [
    paragraph(verdict.summary, verdict.ok ? "" : "finding"),
    ...verdict.advice.map((advice) => paragraph(advice)),
    ...steps,
    verdict.ok ? "" : tag("h3", "", "Beside yours") + block(verdict.beside),
    tag("h3", "", escapeMarkup(describeEnd(verdict))),
    block(describePositions(verdict)),
  ];
}

function badgeOf(check: Check): string {
  if (check.status !== "failed") return check.status === "passed" ? "" : check.status;
  return check.verdict.causes.at(0) ?? "";
}

function checkHtml(check: Check, printed: readonly string[] = [], open: boolean): string {
  const badge = badgeOf(check);
  const head = [
    `<span class="mark" role="img" aria-label="${check.status}">${MARKS[check.status]}</span>`,
    tag("span", "title", escapeMarkup(check.title)),
    badge && tag("span", "badge", escapeMarkup(badge)),
    tag("span", "rule", escapeMarkup(check.rule)),
  ];
  const body = [
    ...("verdict" in check ? verdictHtml(check.verdict) : []),
    check.status === "error" ? problemHtml(check.problem) : "",
    check.status === "skipped" ? paragraph(check.reason) : "",
    printed.length > 0 ? tag("h3", "", "Your code printed") + block(printed) : "",
    "verdict" in check
      ? tag("p", "", link(PAGE_COMMANDS.step, [check.name], "Step this scene with both solvers"))
      : "",
  ];
  return `<details class="${check.status}" data-check="${check.name}"${open ? " open" : ""}>${tag("summary", "", ...head)}${tag("div", "body", ...body)}</details>`;
}

function bodyHtml({ fileName, outcome }: CheckPage): string[] {
  const note = paragraph(`${fileName} is checked again whenever you save it.`, "note");
  if (!outcome) return [tag("h1", "", "Checking…"), note];
  if ("problem" in outcome)
    return [tag("h1", "", "Your solver could not run"), note, problemHtml(outcome.problem)];
  const { checks, printed } = outcome;
  // One thing at a time: later failures often follow from the first. With none, the user's own scene is the news.
  const opened = checks.find(isFailure) ?? checks.find(({ name }) => name === OWN_CHECK.name);
  return [
    tag("h1", "", describeTally(checks)),
    `<div class="meter" aria-hidden="true">${checks.map(({ status }) => tag("span", status)).join("")}</div>`,
    note,
    ...checks.map((check) => checkHtml(check, printed[check.name], check === opened)),
  ];
}

export function checkPage(page: CheckPage): string {
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${page.styleSource}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Check my solver</title>
    <link rel="stylesheet" href="${page.styleUri}">
  </head>
  <body><main class="check-list">${bodyHtml(page).join("\n")}</main></body>
</html>`;
}
