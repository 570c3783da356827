import { solvedBelow, type RunSnapshot, type Topology } from "../../../src/protocol";
import { passOnShow } from "../../charts/run-series";
import { countText, numberText } from "../../numbers";
import { showsPasses } from "../../position";

/** What Compare says of a run's convergence: a word or two, and what they mean. */
export function describeEnding(topology: Topology, run: RunSnapshot): { text: string; detail: string } {
  const { ending, passes, cursor } = run;
  const now = passOnShow(topology, run);
  const bound = numberText(solvedBelow(topology), 2);
  const [unit, tick] = topology.world ? ["frame", cursor.frame] : ["pass", now];
  if (ending && ending.tick <= tick) {
    const when = `${unit} ${countText(ending.tick)}`;
    if (ending.type === "converged")
      return { text: when, detail: `Its residual was first under ${bound} after ${when}` };
    if (ending.type === "diverged") return { text: "diverged", detail: `It diverged in ${when}` };
    return { text: "no headway", detail: `By ${when} its residual had stopped falling` };
  }
  if (!topology.world) return { text: "not yet", detail: `Its residual has not been under ${bound}` };

  if (!showsPasses(topology)) return { text: "", detail: "" };

  const first = passes.max.findIndex(
    (residual, i) => passes.pass[i] <= now && residual < solvedBelow(topology),
  );
  if (first < 0)
    return {
      text: passes.pass.length > 0 ? "no" : "",
      detail: `In this substep its residual has not been under ${bound}`,
    };
  const skips = first > 0 && passes.pass[first - 1] < passes.pass[first] - 1;
  const text = `${skips ? "by " : ""}pass ${countText(passes.pass[first])}`;
  return { text, detail: `In this substep its residual is under ${bound} ${skips ? "" : "after "}${text}` };
}
