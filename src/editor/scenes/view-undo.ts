import * as vscode from "vscode";
import type { Session } from "../../session/session";
import { TextHistory, type Change } from "../../session/text-history";

type Way = "undo" | "redo";

const { Undo, Redo } = vscode.TextDocumentChangeReason;

/** Undo and redo from the view. They edit the text and leave the focus alone, so no key can reach it meanwhile. */
export class ViewUndo {
  readonly history = new TextHistory();
  private asked?: { way: Way; text: string };

  constructor(
    private readonly session: Pick<Session, "document" | "editing" | "setNotice">,
    private readonly viewIsFocused: () => boolean,
  ) {}

  /** Takes every change of the text, and says how it came about. */
  note({ document, reason, contentChanges }: vscode.TextDocumentChangeEvent): Change {
    const text = document.getText();
    const [only, ...others] = contentChanges;
    const typed = only?.range.isSingleLine && only.text.length <= 2 && others.length === 0;
    let change: Change = typed && !this.viewIsFocused() ? only.range.start.line : "edit";
    if (reason === Undo || reason === Redo) change = reason === Undo ? "undo" : "redo";
    if (this.asked?.text === text) change = this.asked.way;
    this.history.record(text, change);
    return change;
  }

  /** Each press waits for the one before, and for the view's own edits. */
  take(way: Way): Promise<boolean> {
    const { session } = this;
    return session.editing.inTurn(async () => {
      const text = this.history.next(way);
      if (text === undefined) {
        const further = way === "undo" ? " Undo in the text may go further back." : "";
        const why = session.document.revision?.scene.game
          ? `The view does not edit a game, so it has nothing to ${way}.`
          : `There is nothing more to ${way} here.${further}`;
        session.setNotice({ tone: "info", text: why });
        return false;
      }
      this.asked = { way, text };
      return session.editing.replaceText(session.document.text, text).finally(() => (this.asked = undefined));
    });
  }
}
