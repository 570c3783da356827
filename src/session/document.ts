import { LineIndex, type LineColumn } from "../base/lines";
import type { Site } from "../base/user-module";
import type { ReadResult } from "../compile/scene";
import type { Diagnostic } from "../formats/diagnostics";
import type { Item } from "../model/model";
import type { Status } from "../protocol";
import type { Events } from "./events";
import { GameLines } from "./game-lines";
import { traceOffset } from "./offsets";
import type { Revision } from "./revision";

/** A scene's newest text, good or not, and the last good one with its runs. */
export class SceneDocument {
  text = "";
  /** Null until the newest text has been compiled. */
  result: ReadResult | null = null;
  /** Null until there has been a good text. */
  revision: Revision | null = null;
  /** The first error of the last text that was compiled. */
  stale: Status["stale"] = null;

  readonly gameLines: GameLines;

  private readonly waiters: ((result: ReadResult) => void)[] = [];
  private index?: LineIndex;

  constructor(
    /** Without its folder. It changes when the file is renamed. */
    public fileName: string,
    private readonly events: Events,
  ) {
    this.gameLines = new GameLines(events);
  }

  /** The file's name without its ending. */
  get stem(): string {
    return this.fileName.replace(/(\.scene)?\.[^.]*$/, "");
  }

  get errors(): readonly Diagnostic[] {
    return this.result?.diagnostics.filter(({ severity }) => severity === "error") ?? [];
  }

  get lines(): LineIndex {
    return (this.index ??= new LineIndex(this.text));
  }

  setText(text: string, result: ReadResult | null): void {
    if (text !== this.text) this.index = undefined;
    [this.text, this.result] = [text, result];
    if (!result) return;
    const { errors } = this;
    const line = (): number => this.lines.positionAt(errors[0].start).line + 1;
    this.stale =
      errors.length > 0 ? { message: errors[0].message, line: line(), errors: errors.length } : null;
    for (const resolve of this.waiters.splice(0)) resolve(result);
    this.events.emit({ type: "status" });
  }

  /** The newest text's result, once it is there. */
  compiled(): Promise<ReadResult> {
    return this.result ? Promise.resolve(this.result) : new Promise((resolve) => this.waiters.push(resolve));
  }

  /** In a game, where the line that made an item now is. */
  siteOf(item: Item): Site | undefined {
    const game = this.revision?.scene.game;
    const [site] = game?.sitesOf(item) ?? [];
    return game && site && this.gameLines.now(game.sources, site);
  }

  /** Where an offset of the revision's text is now. If its line is gone, it stays where it was. */
  trace(offset: number): LineColumn {
    const good = this.revision?.scene.text ?? this.text;
    const traced = traceOffset(good, this.text, offset);
    return traced === null ? new LineIndex(good).positionAt(offset) : this.lines.positionAt(traced);
  }
}
