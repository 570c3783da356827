import { messageOf } from "../base/errors";
import { LineIndex } from "../base/lines";
import { ModuleError, type ModuleSources, type Site } from "../base/user-module";
import type { Scene } from "../compile/scene";
import { Game, type GameOptions } from "../game/game";
import type { SceneDocument } from "./document";
import type { Events } from "./events";
import type { SessionHost } from "./host";
import type { Loader } from "./loader";

const BESIDE = "game beside";
const MOST_LINES_KEPT = 500;

/** The games of a session: the user's, and one that it is compared with. Each has a process, which ends with its run. */
export class Games {
  /** The first of what the newest game has printed, for a debugger that comes later. */
  printed: string[] = [];

  private own: Game | null = null;
  private beside: Game | null = null;
  /** Those that have been replaced, and may still be on show. */
  private readonly retired = new Set<Game>();
  private opening = { own: new AbortController(), beside: new AbortController() };
  private refusal: (Site & { readonly message: string }) | null = null;
  private unprinted = "";

  constructor(
    private readonly document: SceneDocument,
    private readonly loader: Loader,
    private readonly events: Events,
    private readonly host: Pick<SessionHost, "startGame">,
  ) {
    events.on(({ type }) => type === "scene" && this.endRetired());
  }

  /** Why the newest text does not open, or else why its run has ended early. A `status` event follows a change. */
  get fault(): (Site & { readonly message: string }) | null {
    return this.refusal ?? this.own?.ending?.fault ?? null;
  }

  /** Resolves once the game is open and its replay has begun, or it has been refused, or another has overtaken it. */
  async load(sources: ModuleSources, startGame = this.host.startGame): Promise<void> {
    const text = sources.files[sources.entry];
    this.document.gameLines.save(sources);
    [this.printed, this.unprinted] = [[], ""];
    let shown: Scene | null = null;
    const show = (game: Game): void => {
      if (game !== this.own) return;
      if (game.scene === shown || this.refusal) return this.events.emit({ type: "status" });
      shown = game.scene;
      this.loader.textCompiled(text, { scene: shown, diagnostics: game.diagnostics, fileNames: [] });
    };
    try {
      const game = await this.open("own", sources, { print: this.print }, show, startGame);
      if (!game) return;
      this.refusal = null;
      this.compare(null);
      show(game);
    } catch (error) {
      const { file, line } = error instanceof ModuleError ? error : { file: sources.entry, line: undefined };
      const here = file === sources.entry;
      const start = here && line ? new LineIndex(text).offsetAt(line - 1) : 0;
      const message = (here ? "" : `${file}${line ? `:${line}` : ""}: `) + messageOf(error);
      this.refusal = { file, line, message: messageOf(error) };
      const diagnostics = [{ start, end: start, severity: "error" as const, message }];
      this.loader.textCompiled(text, { scene: null, diagnostics, fileNames: [] });
    }
  }

  /** Runs another game beside the user's until that is loaded again. Null takes it away. Rejects if it does not open. */
  async compare(title: string | null, sources?: ModuleSources): Promise<void> {
    if (title === null || !sources) {
      this.opening.beside.abort();
      if (!this.beside) return;
      this.retired.add(this.beside);
      this.beside = null;
      return this.loader.removeRun(BESIDE);
    }
    let shown: Scene | null = null;
    const show = (game: Game): void => {
      if (game !== this.beside || game.scene === shown) return;
      const { model, game: own } = (shown = game.scene);
      this.loader.addRun({ id: BESIDE, title, model, create: () => own?.open() ?? null });
    };
    const game = await this.open("beside", sources, {}, show);
    if (game) show(game);
  }

  /** The title of the game that runs beside the user's. */
  get compared(): string | null {
    return (
      (this.beside && this.document.revision?.runs.compared.find(({ key }) => key === BESIDE)?.title) ?? null
    );
  }

  /** For a view that removes a run by its id. Returns whether that was a game. */
  remove(id: string): boolean {
    if (id === BESIDE) void this.compare(null);
    return id === BESIDE;
  }

  dispose(): void {
    for (const controller of Object.values(this.opening)) controller.abort();
    for (const game of [this.own, this.beside, ...this.retired]) game?.end();
  }

  /** Null if a later one has overtaken it. */
  private async open(
    slot: "own" | "beside",
    sources: ModuleSources,
    options: GameOptions,
    changed: (game: Game) => void,
    startGame = this.host.startGame,
  ): Promise<Game | null> {
    if (!startGame) throw new Error("a game needs Node, which a browser does not have");
    this.opening[slot].abort();
    const { signal } = (this.opening[slot] = new AbortController());
    let game: Game | undefined;
    try {
      game = await Game.open(sources, startGame, {
        ...options,
        signal,
        bytes: this.loader.historyBytes,
        changed: () => game && changed(game),
      });
    } catch (error) {
      if (!signal.aborted) throw error;
    }
    if (signal.aborted || !game) return (game?.end(), null);
    const replaced = this[slot];
    if (replaced) this.retired.add(replaced);
    return (this[slot] = game);
  }

  private endRetired(): void {
    for (const game of this.retired) {
      if (game.sources === this.document.revision?.scene.game?.sources && game.sources !== this.own?.sources)
        continue;
      game.end();
      this.retired.delete(game);
    }
  }

  /** The debugger takes whole lines. */
  private readonly print = (text: string): void => {
    const lines = (this.unprinted + text).split(/\r?\n/);
    this.unprinted = lines.pop() ?? "";
    this.printed.push(...lines.slice(0, MOST_LINES_KEPT - this.printed.length));
    if (lines.length > 0) this.events.emit({ type: "output", text: lines.join("\n") });
  };
}
