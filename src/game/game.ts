import { LineIndex } from "../base/lines";
import type { ModuleSources, Site } from "../base/user-module";
import { listOf } from "../base/words";
import type { Entry, Scene, SourceMap } from "../compile/scene";
import { nodeLength } from "../engines/engine";
import type { Diagnostic } from "../formats/diagnostics";
import { formatCount } from "../math/format";
import { DEFAULT_HISTORY_BYTES } from "../timeline/keyframes";
import { readClaims } from "./claims";
import { modelOf, type GameModel } from "./game-model";
import { GameSource } from "./game-source";
import { GameTape, type Ending } from "./game-tape";
import type { GameProcess, Newcomers, Opening, StartGame } from "./messages";
import { packRecording } from "./recording";

export interface GameOptions {
  /** Gets what the game writes, in pieces that need not be lines. */
  print?(text: string): void;
  /** `scene` is a new one, or there is news in `caveats` or `ending`. */
  changed?(): void;
  /** What its recording may take. */
  readonly bytes?: number;
  /** Ends a game that is still opening. */
  readonly signal?: AbortSignal;
}

interface Built {
  readonly scene: Scene;
  readonly game: GameModel;
  readonly diagnostics: readonly Diagnostic[];
}

/** A user's game, as Tautline sees it: a scene that grows as the game shows more, and a tape to run it from. */
export class Game {
  readonly tape: GameTape;
  private built?: Built;

  /** Rejects with a `ModuleError` for a fault of the user's code. */
  static async open(sources: ModuleSources, start: StartGame, options: GameOptions = {}): Promise<Game> {
    const process = start((text) => options.print?.(text));
    options.signal?.addEventListener("abort", process.end);
    try {
      return new Game(sources, await process.call("open", sources), process, start, options);
    } catch (error) {
      process.end();
      throw error;
    } finally {
      options.signal?.removeEventListener("abort", process.end);
    }
  }

  private constructor(
    readonly sources: ModuleSources,
    readonly opening: Opening,
    process: GameProcess,
    start: StartGame,
    { changed = (): void => {}, bytes = DEFAULT_HISTORY_BYTES }: GameOptions,
  ) {
    const grew = (): void => {
      this.built = undefined;
      changed();
    };
    this.tape = new GameTape(opening, sources, process, start, { grew, learnt: changed }, bytes);
  }

  /** It has every body and joint that has been seen so far. */
  get scene(): Scene {
    return this.build().scene;
  }

  /** The scene's model, and where each of `things` is in it. */
  get model(): GameModel {
    return this.build().game;
  }

  /** What is wrong with its `expect` and `plots`, as far as its world has been seen. */
  get diagnostics(): readonly Diagnostic[] {
    return this.build().diagnostics;
  }

  get things(): Newcomers {
    return this.tape.things;
  }

  /** Why it has no more frames, if it has not. */
  get ending(): Ending | null {
    return this.tape.ending;
  }

  /** Whole sentences on what cannot be shown of it. */
  get caveats(): string[] {
    const { about, things, differsAt, suspect, reshaped } = this.tape;
    const unmeasured = things.joints.filter(({ keys }) => !keys);
    const types = listOf([...new Set(unmeasured.map(({ type }) => type))], "and");
    const where = differsAt === 0 ? "starts otherwise" : `differs from frame ${differsAt} on`;
    const why = suspect ? ` (${suspect.file}:${suspect.line} uses ${suspect.call})` : "";
    return [
      ...(differsAt === null
        ? []
        : [
            `This game does not repeat itself: a second run ${where}${why}. What you see is the first run, as it was recorded.`,
          ]),
      ...(about.caveats ?? []),
      ...(reshaped === undefined
        ? []
        : [
            `The game changes the mass of ${this.model.model.nodes.names.at(this.model.nodeOf[reshaped])}. Tautline still shows each body's starting shape and mass.`,
          ]),
      ...(unmeasured.length > 0
        ? [
            `The engine solves ${formatCount(unmeasured.length, "joint")} that Tautline does not draw or measure: ${types}.`,
          ]
        : []),
    ];
  }

  /** Records so many frames, unless it ends sooner. `report` hears how many it has. */
  async reach(frames: number, report?: (frames: number) => void): Promise<void> {
    const { tape } = this;
    tape.aim(frames, Infinity);
    while (tape.frames < frames && !tape.ending) {
      await tape.fetch(tape.frames, false);
      report?.(tape.frames);
    }
    if (tape.suspect) await tape.check();
  }

  /** By a node's index in the model, the engine's own numbers after so many frames. What is absent has none. */
  readingAt(frames: number): Map<number, Float64Array> {
    const { roster, values, at } = this.tape.endOf(frames);
    const length = nodeLength(this.tape.about);
    const { nodeOf } = this.model;
    return new Map(
      [...roster.nodes].map((number, place) => [
        nodeOf[number],
        values.subarray(at + place * length, at + (place + 1) * length),
      ]),
    );
  }

  /** A run of it, at the start. */
  open(): GameSource {
    return new GameSource(this.model, this.tape);
  }

  end(): void {
    this.tape.close();
  }

  private build(): Built {
    if (this.built) return this.built;
    const { sources, tape, opening } = this;
    const game = modelOf(opening, tape.things, tape.about, sources.entry);
    // A recording brings along those that it was made with.
    const caveats = (): string[] => [...new Set(this.caveats)];
    const { expect, plots, diagnostics } = readClaims(sources, opening, game.model);
    const sites = { node: [] as (readonly Site[])[], constraint: [] as (readonly Site[])[] };
    tape.things.nodes.forEach((node, number) => (sites.node[game.nodeOf[number]] = node.sites));
    tape.things.joints.forEach(
      (joint, number) => (sites.constraint[game.constraintOf[number]] = joint.sites),
    );
    const scene: Scene = {
      text: sources.files[sources.entry],
      format: "json",
      files: new Map(Object.entries(sources.files)),
      model: game.model,
      source: sourceMapOf(sources, tape.things, game),
      compare: [],
      expect,
      plots,
      game: {
        sources,
        open: () => new GameSource(game, tape),
        sitesOf: ({ sort, index }) => sites[sort][index],
        pack: (frames) => packRecording(tape, frames, caveats),
        get caveats() {
          return caveats();
        },
      },
    };
    return (this.built = { scene, game, diagnostics });
  }
}

/** Each thing is an entry, at the line of the first file that made it. Many may share a line, and the rest are at its start. */
function sourceMapOf(
  { entry: file, files }: ModuleSources,
  things: Newcomers,
  { model, nodeOf, constraintOf }: GameModel,
): SourceMap {
  const text = files[file];
  const lines = new LineIndex(text);
  const entryAt = (sites: readonly Site[], sort: Entry["sort"], index: number): Entry => {
    const site = sites.find((each) => each.file === file);
    const line = site?.line ? site.line - 1 : null;
    const [first, end] = line === null ? [0, 0] : [lines.offsetAt(line), lines.offsetAt(line, Infinity)];
    const start = end - text.slice(first, end).trimStart().length;
    const isNode = sort !== "constraint";
    return {
      start,
      end,
      sort,
      place: sort === "body" ? index - model.nodes.particleCount : index,
      writtenId: (isNode ? model.nodes : model.constraints).names.at(index),
      firstNode: isNode ? index : model.nodes.count,
      nodeCount: Number(isNode),
      firstConstraint: isNode ? 0 : index,
      constraintCount: Number(!isNode),
    };
  };
  const entries = [
    ...things.nodes.map(({ sites, body }, number) =>
      entryAt(sites, body ? "body" : "particle", nodeOf[number]),
    ),
    ...things.joints.flatMap(({ sites, keys }, number) =>
      keys ? [entryAt(sites, "constraint", constraintOf[number])] : [],
    ),
  ].sort((a, b) => a.start - b.start);
  const places = { node: [] as number[], constraint: [] as number[] };
  entries.forEach(({ nodeCount, firstNode, firstConstraint }, place) => {
    if (nodeCount > 0) places.node[firstNode] = place;
    else places.constraint[firstConstraint] = place;
  });
  return { entries, entryOf: ({ sort, index }) => places[sort][index], solver: null, world: null };
}
