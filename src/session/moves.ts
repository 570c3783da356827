import { formatCount, formatNumber } from "../math/format";
import { measureResidual } from "../solver/measure";
import type { Run } from "../timeline/run";
import type { Finding } from "../timeline/search";
import type { Stop } from "./events";

/** Puts what a search found into words. `usual` is the reason for a stop that needs none of its own. */
export function stopFor(finding: Finding<Stop> | null, run: Run, usual: Stop["reason"]): Stop {
  if (!finding) return { reason: usual };
  const passes = formatCount(run.cursor.pass, "pass", "passes");
  const residual = (): string => formatNumber(measureResidual(run.solver).max, 3);
  switch (finding.type) {
    case "hit":
      return finding.hit;
    case "fault": {
      const { constraint, message, node, nonFinite } = finding.fault;
      return {
        reason: "exception",
        filter: nonFinite ? "nan" : "diverged",
        notice: { tone: "problem", text: message },
        subject: constraint >= 0 ? { sort: "constraint", index: constraint } : { sort: "node", index: node },
      };
    }
    case "converged":
      return {
        reason: usual,
        notice: { tone: "success", text: `Converged: the residual is ${residual()} after ${passes}.` },
      };
    case "stalled": {
      const text = `Stalled: the residual is ${residual()} after ${passes}, and more passes change nothing.`;
      return { reason: usual, notice: { tone: "problem", text } };
    }
    case "diverged":
      return {
        reason: usual,
        notice: { tone: "problem", text: `Diverged: after ${passes} a position is not finite.` },
      };
    case "start":
      return { reason: "entry", notice: { tone: "info", text: "This is the start of the run." } };
    case "end": {
      const text =
        run.solver.schedule.springs.length > 0
          ? 'These are the springs\' forces. A still solve never applies them: add "world": {} to make the scene move.'
          : 'There is no constraint to solve. Add one, or add "world": {} to make the scene move.';
      return { reason: usual, notice: { tone: "info", text } };
    }
  }
}
