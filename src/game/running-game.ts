import { ModuleError, type Site, type UserModule } from "../base/user-module";
import { listOf } from "../base/words";
import { ContractError, type Driver, type Engine, type GameModule, type Settings } from "../engines/engine";
import { custom } from "../engines/custom";
import { ENGINES } from "../engines/registry";
import type { TunedEngine } from "../engines/tuning";
import { isKeys } from "../formats/document";
import { LIMITS } from "../model/limits";

type Library = { readonly World: object };

const DEFAULTS = { dt: 1 / 60, substeps: 1 };
const EXPORTS = ["createWorld", "settings", "beforeFrame", "describe", "step", "knobs", "expect", "plots"];

/** The stack at the making of each body and joint. Reading one is slow, so that waits until it is asked for. */
const births = new WeakMap<object, Error>();
const traced = new WeakSet<object>();

/** A game's world in its own process, and the frames that it has played. */
export class RunningGame {
  frame = 0;

  private constructor(
    readonly module: UserModule,
    public game: GameModule,
    readonly engine: TunedEngine,
    readonly world: unknown,
    readonly driver: Driver,
    readonly settings: Settings,
    /** Whether `createWorld` returned a promise. */
    readonly isAsync: boolean,
  ) {}

  /** The game's copies of its engine. */
  get libraries(): unknown[] {
    return librariesOf(this.engine, this.module);
  }

  /** What an import of its engine would name, in a file beside its first. */
  get librarySpecifier(): string | undefined {
    const { module, engine } = this;
    const found = module.loaded.find((exports) => withDefault(exports).some(engine.isLibrary));
    return module.specifierOf(found);
  }

  /** Sentences on what the game exports in vain. */
  get unused(): string[] {
    const { game, engine, settings } = this;
    if (engine === custom) return [];
    const known = Object.keys({ ...DEFAULTS, ...engine.defaults });
    const misspelt = Object.keys(settings).flatMap((key) => {
      const meant = known.find((each) => each.toLowerCase() === key.replaceAll("_", "").toLowerCase());
      const isSet = meant === undefined || meant === key || meant in (game.settings ?? {});
      return isSet ? [] : `Tautline does not read settings.${key}. Did you mean ${meant}?`;
    });
    const idle = (["step", "describe", "knobs"] as const).filter((name) => game[name] !== undefined);
    if (idle.length === 0) return misspelt;
    const advice = idle.includes("step") ? " Put a frame's other work in beforeFrame." : "";
    return [
      ...misspelt,
      `The world is ${engine.name}'s, so Tautline does not use the game's ${listOf(idle, "or")}.${advice}`,
    ];
  }

  /** Rejects with a `ModuleError`. */
  static async start(module: UserModule): Promise<RunningGame> {
    try {
      const game = gameIn(module.exports);
      const used = ENGINES.filter((engine) => librariesOf(engine, module).length > 0);
      for (const engine of used) {
        for (const library of librariesOf(engine, module).filter(({ World }) => !traced.has(World))) {
          traced.add(library.World);
          engine.traceCreation?.(library, (thing) => births.set(thing, new Error()));
        }
      }
      const asked = settingsOf(game, used);
      let returned: unknown;
      const world = await module.wait("createWorld", () => (returned = game.createWorld(asked)));
      for (const engine of ENGINES) {
        const settings = { ...engine.defaults, ...asked };
        const driver = module.call(readerOf(engine), () =>
          engine.drive(world ?? {}, game, settings, librariesOf(engine, module)),
        );
        if (driver) return new RunningGame(module, game, engine, world, driver, settings, returned !== world);
      }
      throw new ContractError("createWorld", `createWorld returned ${describeNonWorld(world, game, used)}`);
    } catch (error) {
      throw located(module, error);
    }
  }

  /** `step` does one of the engine's steps in place of the driver, and `begun` hears when `beforeFrame` is over. */
  playFrame(step: (substep: number) => void = this.step, begun?: () => void): void {
    const { module, game, world } = this;
    const frame = this.frame + 1;
    if (game.beforeFrame) module.call("beforeFrame", () => game.beforeFrame?.(world, frame));
    this.look("step", () => {
      if (game.beforeFrame) begun?.();
      for (let substep = 0; substep < this.driver.about.substeps; substep++) step(substep);
    });
    this.frame = frame;
  }

  /** For work that may reach the user's code, as the driver's does. */
  look<Result>(what: string, work: () => Result): Result {
    try {
      return this.module.call(what, work);
    } catch (error) {
      throw located(this.module, error);
    }
  }

  /** For the driver's reading of the world. */
  read(work: () => void): void {
    this.look(readerOf(this.engine), work);
  }

  /** The user's lines that were at work when a thing was made, innermost first. */
  sitesOf(thing: object): Site[] {
    const stack = births.get(this.driver.madeAs?.(thing) ?? thing)?.stack;
    return stack?.split("\n").flatMap((line) => this.module.siteOf(line) ?? []) ?? [];
  }

  private readonly step = (): void => this.driver.step();
}

/** Where a game's first file has one of its exports. */
export function siteOfExport({ entry, files }: UserModule["sources"], name: string): Site {
  const lines = files[entry].split("\n");
  const isExport = new RegExp(
    `^\\s*(export\\b|(module\\.)?exports\\b|(async )?function\\b|const\\b)[^(/]*\\b${name}\\b`,
  );
  return { file: entry, line: lines.findIndex((line) => isExport.test(line)) + 1 || undefined };
}

function readerOf(engine: Engine): string {
  return engine === custom ? "describe" : `Tautline, which may not know this version of ${engine.name},`;
}

function describeNonWorld(world: unknown, game: GameModule, used: readonly Engine[]): string {
  if (world === undefined) return "nothing; return the world";
  const lacking = (["describe", "step"] as const).filter((name) => typeof game[name] !== "function");
  const inner = ["engine", "world"].find((key) => key in Object(world));
  const advice =
    used.length > 0 && inner
      ? `return its "${inner}" alone`
      : `for another engine, also export ${listOf(lacking, "and")}`;
  return `no matter-js Engine, planck World or Rapier World; ${advice}`;
}

function located({ sources }: UserModule, error: unknown): unknown {
  if (!(error instanceof ContractError)) return error;
  return new ModuleError(error.message, sources.entry, siteOfExport(sources, error.exported).line);
}

function withDefault(exports: unknown): unknown[] {
  return [(exports as { default?: unknown } | null)?.default, exports];
}

function librariesOf(engine: Engine, { loaded }: UserModule): Library[] {
  // A package may come as several objects that hold the same classes.
  const libraries = loaded.flatMap(withDefault).filter(engine.isLibrary) as Library[];
  return [...new Map(libraries.map((each) => [each.World, each])).values()];
}

function gameIn(exports: unknown): GameModule {
  const own = Object(exports) as Partial<GameModule> & { default?: Partial<GameModule> };
  const game = own.createWorld ? own : (own.default ?? own);
  if (typeof game.createWorld !== "function") {
    const others = Object.keys(own).filter((name) => !EXPORTS.includes(name) && name !== "__esModule");
    const found = others.length > 0 ? `, only ${listOf(others.slice(0, 5), "and")}` : "";
    const message = `this file exports no function createWorld${found}; a game exports one that returns its world`;
    throw new ContractError("createWorld", message);
  }
  if (game.beforeFrame !== undefined && typeof game.beforeFrame !== "function")
    throw new ContractError(
      "beforeFrame",
      "beforeFrame must be a function of the world and the frame's number",
    );
  return game as GameModule;
}

function settingsOf({ settings = {}, step }: GameModule, engines: readonly Engine[]): Settings {
  if (!isKeys(settings))
    throw new ContractError("settings", "settings must be an object, such as { dt: 1 / 60 }");
  const all: Settings = Object.assign({ ...DEFAULTS }, ...engines.map(({ defaults }) => defaults), settings);
  const refuse = (key: string, advice: string): Error =>
    new ContractError("settings", `settings.${key} is ${JSON.stringify(all[key])}; write ${advice}`);
  // matter-js itself takes milliseconds.
  const isMilliseconds = engines.length > 0 && !step && all.dt > 1;
  if (!Number.isFinite(all.dt) || all.dt < LIMITS.leastDt || isMilliseconds)
    throw refuse("dt", "a frame's seconds, such as 1 / 60");
  if (!Number.isInteger(all.substeps) || all.substeps < 1 || all.substeps > LIMITS.substeps)
    throw refuse("substeps", `a whole number from 1 to ${LIMITS.substeps}`);
  return all;
}
