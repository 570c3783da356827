import { type Cause, type Explanation, type Fix } from "../explain/explanation";
import { valueText } from "../explain/symptoms";
import { percent, strainText, UNSTRAINED } from "../explain/words";
import { formatCount, formatNumber, formatRate } from "../math/format";
import type { Agreement } from "../verify/explain-trace";
import { printable } from "./print";

const WIDTH = 100;
const INDENT = " ".repeat(7);

/** How a report numbers its fixes and how much it says of them. */
export interface ReportLayout {
  readonly firstFix: number;
  readonly inFull?: boolean;
  /** For a trace, whose fixes are predictions. */
  readonly agreement?: Agreement;
}

/** Without what only a drawing needs. */
export function explanationJson(explanation: Explanation, firstFix: number, trace?: Agreement): object {
  const { figure, why, restPose, exactPose, tension, profile, ...told } = explanation;
  return {
    ...told,
    sag: told.sag && { ...told.sag, hangs: undefined },
    causes: told.causes.map(({ items, ...cause }) => cause),
    fixes: told.fixes.map(({ pose, left, error, ...fix }, place) => ({
      number: firstFix + place,
      predicted: trace && true,
      ...fix,
    })),
    trace,
  };
}

/** What is wrong, why, and the one change to make. The rest follows. */
export function formatExplanation(
  explanation: Explanation,
  { firstFix, inFull, agreement }: ReportLayout,
): string {
  const { summary, why, target, figure, causes, fixes, rejected, notes, verdict, engine } = explanation;
  const [first, ...others] = fixes;
  const predicted = agreement !== undefined;
  const opening = [
    [printable(summary)],
    predicted && formatAgreement(agreement),
    why !== null && labelled("Why:", describeCause(causes[why])),
    target && labelled("Aim:", target.message),
    first
      ? [
          ...formatFix(first, firstFix, predicted),
          `${INDENT}To ${engine ? "save it beside the game" : "make this edit"}, add --apply ${firstFix}`,
        ]
      : verdict === "trouble" &&
        labelled("Fix:", `None is offered, as no ${engine ? "remedy" : "edit"} that was run fixes this.`),
  ];
  const hasBoth = figure.label.includes("strain") && !explanation.convergence;
  const moments = (["rest", "peak"] as const).filter((when) =>
    others.some(({ strain }) => strain[when] !== null),
  );
  const rows = others.map((fix, place) => [
    `${firstFix + 1 + place}.`,
    ...(hasBoth
      ? moments.map((when) => (fix.strain[when] === null ? "" : percent(fix.strain[when])))
      : [valueText({ ...figure, value: fix.error })]),
    ...(fix.gap ? [formatNumber(fix.gap.peak, 3)] : []),
    ...(target ? [fix.meetsTarget ? "yes" : "no"] : []),
    fix.cost === null ? "" : `${formatNumber(fix.cost, 3)}x`,
    fix.title,
  ]);
  const heads = [
    "",
    ...(hasBoth ? moments.map((when) => (when === "rest" ? "strain at rest" : "peak")) : [figure.label]),
    ...(engine ? ["gap"] : []),
    ...(target ? ["on target"] : []),
    "cost",
    "",
  ];
  const sections: [string, string[]][] = [
    [
      why !== null ? "Also" : predicted ? "Predicted causes" : "As the scene asks",
      causes.filter((_, place) => place !== why).flatMap((cause) => wrap(`- ${describeCause(cause)}`, "  ")),
    ],
    inFull
      ? ["Other fixes", others.flatMap((fix, place) => formatFix(fix, firstFix + 1 + place, predicted))]
      : [
          `Other ${predicted ? "predicted " : ""}fixes (--all gives each in full)`,
          rows.length > 0 ? table([heads, ...rows]) : [],
        ],
    ["Tried, and not offered", rejected.flatMap(({ title, reason }) => wrap(`${title}: ${reason}`, "  "))],
    ["Figures", table(figuresOf(explanation))],
    ["Notes", notes.flatMap((note) => wrap(note, "  "))],
  ];
  const blocks = sections
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => [title, ...lines.map((line) => `  ${line}`.trimEnd())]);
  return [...opening.filter((lines) => Array.isArray(lines)), ...blocks]
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

function describeCause({ code, message }: Cause): string {
  return `${code}: ${message}`;
}

export function formatAgreement(agreement?: Agreement): string[] {
  return agreement ? labelled("Trace:", agreement.message) : [];
}

export function formatFix(
  { title, cost, detail, outcome, code, gap }: Fix,
  number: number,
  predicted = false,
): string[] {
  const price =
    cost === null
      ? ""
      : Math.abs(cost - 1) < 0.005
        ? ", at the same cost"
        : `, at ${formatNumber(cost, 3)} times the cost`;
  const lines = code.split("\n").map((line) => `${INDENT}    ${printable(line)}`.trimEnd());
  return [
    ...labelled(`Fix ${number}:`, `${title}${price}. ${predicted ? "Predicted: " : ""}${outcome}`),
    ...labelled("", `${detail} In ${gap ? "your game" : "a game loop"}:`.trim()),
    ...lines,
  ];
}

function figuresOf({ figure: lead, strain, gap, sag, rate, convergence }: Explanation): string[][] {
  const more = convergence?.morePasses;
  const where =
    strain.constraint === null
      ? ""
      : `, ${strain.constraint}${strain.frame ? ` in frame ${strain.frame}` : ""}`;
  const ofOverlap = lead.label.includes("overlap") && lead.value !== null;
  const hasStrain = !ofOverlap || strain.constraint !== null;
  return [
    ofOverlap && [lead.label, formatNumber(lead.value, 3)],
    hasStrain && !convergence && strain.rest !== null && ["strain at rest", strainText(strain.rest)],
    hasStrain &&
      strain.peak !== null && [
        convergence ? "strain" : "peak strain",
        strainText(strain.peak) + (strain.peak < UNSTRAINED ? "" : where),
      ],
    typeof gap?.rest === "number" && ["gap at rest", formatNumber(gap.rest, 3)],
    gap?.constraint && [
      "largest gap",
      `${formatNumber(gap.peak, 3)}, ${gap.constraint} in frame ${gap.frame}`,
    ],
    sag?.hangs && [
      "sag",
      `${formatNumber(sag.total)} = geometry ${formatNumber(sag.geometry)} + elastic ${formatNumber(sag.elastic)} + solver ${formatNumber(sag.solver)}`,
    ],
    rate !== null && [
      "rate",
      `${formatRate(rate)}: a pass leaves ${formatNumber(100 * Number(formatRate(rate)), 14)}% of the error`,
    ],
    more && [
      "needs",
      `${convergence.counted ? "" : "about "}${formatCount(more, "more pass", "more passes")} to reach ${formatNumber(convergence.target)}`,
    ],
  ].filter((row) => Array.isArray(row));
}

export function table(cells: readonly (readonly string[])[]): string[] {
  const rows = cells.map((row) => row.map(printable));
  const width = (column: number): number => Math.max(...rows.map((row) => row[column].length));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(width(column)))
      .join("  ")
      .trimEnd(),
  );
}

function labelled(label: string, text: string): string[] {
  const [first, ...rest] = wrap(text, INDENT, INDENT.length);
  return [`${label} `.padEnd(INDENT.length) + first, ...rest];
}

/** `taken` columns of the first line are in use. */
function wrap(text: string, indent: string, taken = 0): string[] {
  const [first, ...words] = printable(text).split(" ");
  const lines = [first];
  for (const word of words) {
    const used = lines[lines.length - 1].length + (lines.length === 1 ? taken : 0);
    if (used + word.length < WIDTH - 2) lines[lines.length - 1] += ` ${word}`;
    else lines.push(indent + word);
  }
  return lines;
}
