import * as vscode from "vscode";
import { startCursor } from "../../debug/launch";
import type { OpenScene } from "../scenes/open-scene";
import { momentExample, parseMoment } from "./parse-moment";

/** Goes to a moment, which it asks for unless one is given. A pass alone is one of the frame on show. */
export async function goTo({ session }: OpenScene, given?: string): Promise<void> {
  const source = session.revision?.runs.main.source;
  if (!source) throw new Error("Mend the scene's errors first.");
  const { model } = source;
  const faultIn = (text: string): string | undefined => {
    const moment = parseMoment(text, model, source.passes);
    return typeof moment === "string" ? moment : undefined;
  };
  const text =
    given ??
    (await vscode.window.showInputBox({
      title: model.world ? "Go to frame or pass" : "Go to pass",
      prompt: `How many are finished: ${momentExample(model)}.`,
      validateInput: faultIn,
    }));
  if (text === undefined) return;

  const moment = parseMoment(text, model, source.passes);
  if (typeof moment === "string") throw new Error(moment);
  const here = "frame" in moment ? {} : { frame: source.at.frame, substep: source.at.substep };
  session.controller.seek(startCursor({ startAt: { ...here, ...moment } }), "view");
}
