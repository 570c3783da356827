import { findItem } from "../../model/model";
import type { Notice } from "../../protocol";
import type { Session } from "../../session/session";
import { endOf } from "../../solver/tape";
import type { Verdict } from "../../verify/verdict";

export function noticeOf({ ok, summary, advice, warnings }: Verdict): Notice {
  const notes = warnings.map(({ line, message }) => `Line ${line}: ${message}.`);
  return { tone: ok ? "success" : "info", text: [summary, ...advice, ...notes].join(" ") };
}

/** Takes the view to the end of the first pass that differs, with its particle selected, and says what was found. */
export async function showVerdict(session: Session, verdict: Verdict): Promise<void> {
  await session.settled();
  session.views.post({ type: "showTab", tab: "compare" });
  if (verdict.first && session.state) {
    const { frame = 1, substep = 1, pass, particle } = verdict.first;
    session.selector.select(findItem(session.state.model, particle));
    session.controller.seek(endOf({ frame, substep, pass }), "view");
    await session.settled();
  }
  session.setNotice(noticeOf(verdict));
}
