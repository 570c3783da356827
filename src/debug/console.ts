const FLUSH_MS = 50;
const MOST_LINES = 500;

/** Gathers a logpoint's lines: a free run makes millions a second, and would bury the client's Pause under them. */
export class DebugConsole {
  private lines: string[] = [];
  private dropped = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly send: (text: string) => void,
    /** Then the lines may be the game's own. */
    private readonly isOfGame: () => boolean,
  ) {}

  log(text: string): void {
    if (this.lines.length < MOST_LINES) this.lines.push(text);
    else this.dropped += text.split("\n").length;
    this.timer ??= setTimeout(() => this.flush(), FLUSH_MS);
  }

  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const line of this.lines.splice(0)) this.send(`${line}\n`);
    const advice = this.isOfGame() ? "" : "; give the logpoint a condition";
    if (this.dropped > 0) this.send(`(${this.dropped} more lines were left out${advice})\n`);
    this.dropped = 0;
  }
}
