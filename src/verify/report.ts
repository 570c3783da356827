import { formatCount, formatNumber } from "../math/format";
import type { Vec3 } from "../math/vec3";
import { showValue } from "./arithmetic";
import { describeTally, type Check } from "./checks";
import type { Problem } from "./problem";
import type { Verdict } from "./verdict";

const MOST_PARTICLES = 12;
const MARKS: Record<Check["status"], string> = {
  passed: "pass",
  failed: "FAIL",
  error: "FAIL",
  skipped: "skip",
};

const indent = (line: string, by = 2): string => line && " ".repeat(by) + line;

export function describeEnd({ end, residual }: Verdict): string {
  return `After ${end}, your residual is ${formatNumber(residual.max)} (rms ${formatNumber(residual.rms)}).`;
}

export function describePositions({ particles }: Verdict): string[] {
  const shown = particles.slice(0, MOST_PARTICLES);
  const width = Math.max(0, ...shown.map(({ id }) => id.length));
  return [
    ...shown.map(
      ({ id, position }) => `${id.padEnd(width)}  ${showValue(position as Vec3, position.length)}`,
    ),
    ...(particles.length > shown.length
      ? [`and ${formatCount(particles.length - shown.length, "more particle")}`]
      : []),
  ];
}

export function failureLines({ summary, advice, arithmetic, beside }: Verdict): string[] {
  const steps = arithmetic.flatMap(({ title, lines }) => [
    indent(title),
    ...lines.map((line) => indent(line, 4)),
  ]);
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ["", title, ...lines] : [];
  return [
    summary,
    ...advice,
    ...section("Our arithmetic:", steps),
    ...section(
      "Beside yours:",
      beside.map((line) => indent(line)),
    ),
  ];
}

/** A verdict as plain text. */
export function verdictLines(verdict: Verdict): string[] {
  const positions = describePositions(verdict).map((line) => indent(line));
  return [...failureLines(verdict), "", describeEnd(verdict), ...positions];
}

/** A check list as plain text. Only the first failure is worked through: the later ones often follow from it. */
export function checkListLines(
  checks: readonly Check[],
  describeProblem: (problem: Problem) => string,
): string[] {
  const first = checks.find(({ status }) => status === "failed");
  const details = (check: Check): string[] => {
    if (check.status === "skipped") return [check.reason];
    if (check.status === "error") return [describeProblem(check.problem)];
    if (check === first) return [check.rule, ...verdictLines(check.verdict), ""];
    const { ok, summary, mistake, causes } = check.verdict;
    const cause = mistake ?? causes.at(0);
    return ok ? [] : [cause ? `${summary} (${cause})` : summary];
  };
  const lines = checks.flatMap((check) => [
    `${MARKS[check.status]}  ${check.title}`,
    ...details(check).map((line) => indent(line, 6)),
  ]);
  return [...lines, "", `${describeTally(checks)}.`];
}
