import type { Problem } from "./problem";
import type { Verdict } from "./verdict";

/** One line of a check list: a scene, and how a module did on it. */
export type Check = { readonly name: string; readonly title: string; readonly rule: string } & (
  | { readonly status: "passed" | "failed"; readonly verdict: Verdict }
  | { readonly status: "error"; readonly problem: Problem }
  | { readonly status: "skipped"; readonly reason: string }
);

/** The check on the user's own scene, which comes after the probes. */
export const OWN_CHECK = { name: "own", rule: "Your own scene." } as const;

export interface CheckList {
  readonly checks: readonly Check[];
  /** What the code gave to `console`, under the name of the check that ran it. */
  readonly printed: Readonly<Record<string, readonly string[]>>;
}

export function isFailure({ status }: Check): boolean {
  return status === "failed" || status === "error";
}

/** "7 of 9 checks pass". */
export function describeTally(checks: readonly Check[]): string {
  const count = (wanted: Check["status"]): number => checks.filter(({ status }) => status === wanted).length;
  const skipped = count("skipped");
  const ran = checks.length - skipped;
  const tally =
    count("passed") === ran ? `All ${ran} checks pass` : `${count("passed")} of ${ran} checks pass`;
  return skipped > 0 ? `${tally}, ${skipped} skipped` : tally;
}
