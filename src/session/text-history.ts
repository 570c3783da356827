const MOST_CHARACTERS = 50e6;

/** How a text came about: by undo or redo, by typing in the line of that number, or by any other edit. */
export type Change = "undo" | "redo" | "edit" | number;

/** The texts that a scene has had, for the view to undo by. VS Code's own undo answers only where the focus is. */
export class TextHistory {
  private readonly texts: string[] = [];
  private at = -1;
  private last?: Change;

  /** The text one step back or forward. */
  next(way: "undo" | "redo"): string | undefined {
    return this.texts[this.at + (way === "undo" ? -1 : 1)];
  }

  record(text: string, change: Change): void {
    const { texts, last } = this;
    if (text === texts[this.at]) return;
    this.last = change;
    if (change === "undo" || change === "redo") return this.travel(text, change === "undo" ? -1 : 1);
    // A run of typing in one line is one step.
    if (change === "edit" || change !== last) this.at++;
    texts.splice(this.at, Infinity, text);
    for (; this.at > 1 && texts.length * text.length > MOST_CHARACTERS; this.at--) texts.shift();
  }

  /** The editor's undo takes steps of its own size, and to it an undo from the view is one more edit. */
  private travel(text: string, way: -1 | 1): void {
    const { texts, at } = this;
    const [before, after] = [texts.lastIndexOf(text, at), texts.indexOf(text, at)];
    const known = (way < 0 ? [before, after] : [after, before]).find((place) => place >= 0);
    this.at = known ?? Math.max(0, way < 0 ? at : at + 1);
    if (known === undefined) texts.splice(this.at, 0, text);
  }
}
