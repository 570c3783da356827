import * as vscode from "vscode";
import { startCursor } from "../../debug/launch";
import { isAtFrameEnd } from "../../session/frame-number";
import type { OpenScene } from "../scenes/open-scene";
import { momentExample, parseMoment } from "./parse-moment";

/**
 * Goes to a moment, which it asks for unless one is given. A pass alone is one of the frame on show.
 * Keybindings give one in counts of what is finished, as `startAt` does.
 */
export async function goTo({ session }: OpenScene, given?: string): Promise<void> {
  const source = session.revision?.runs.main.source;
  if (!source) throw new Error("Fix the scene's errors first.");
  const { model } = source;
  const faultIn = (text: string): string | undefined => {
    const moment = parseMoment(text, model, source.passes);
    return typeof moment === "string" ? moment : undefined;
  };
  const text =
    given ??
    (await vscode.window.showInputBox({
      title: model.world ? "Go to frame or pass" : "Go to pass",
      prompt: `Such as ${momentExample(model)}.${model.world ? " A frame alone means its end." : ""}`,
      validateInput: faultIn,
    }));
  if (text === undefined) return;

  const moment = parseMoment(text, model, source.passes, given === undefined ? 1 : 0);
  if (typeof moment === "string") throw new Error(moment);
  const ended = given === undefined && isAtFrameEnd(source, session.controller.lastStop);
  const { frame, substep } = (ended && source.last) || source.at;
  const here = "frame" in moment ? {} : { frame, substep };
  session.controller.seek(startCursor({ startAt: { ...here, ...moment } }), "view");
}
