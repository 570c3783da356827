import type { Sliced } from "../base/slices";
import { readSceneSliced } from "../compile/read-scene";
import type { Scene } from "../compile/scene";
import type { Model, SceneEvent } from "../model/model";
import type { Notice } from "../protocol";
import { startOfFrame, type Cursor } from "../solver/cursor";
import type { RunSource } from "../solver/run-source";
import { Solver, standardRules } from "../solver/solver";
import { alignedCursor, alignedInputs } from "../timeline/align";
import { Run, type RunOptions } from "../timeline/run";
import type { Recording } from "../verify/recording";
import { gaugesOf } from "./gauges";

/** In frames. */
const STRIDE = 32;

/** A run from outside the scene's text, such as a trace or a user's solver. */
export interface GuestRun {
  /** Adding another with this id replaces it. */
  readonly id: string;
  readonly title: string;
  /** What it plays back, for exports. */
  readonly recording?: Recording;
  /** Whether it takes the place of our solver as the main run, and is not just compared with it. */
  readonly leads?: boolean;
  /** The scene that it runs on, in place of each revision's. */
  readonly model?: Model;
  /** It leaves when the scene's text is no longer this. */
  readonly onlyWith?: string;
  /** Called for each revision. Null if the recording no longer fits the scene. */
  create(model: Model): RunSource | null;
}

export interface TitledRun {
  readonly title: string;
  readonly run: Run;
}

export interface ComparedRun extends TitledRun {
  /** Its place in the scene's `compare`, or its guest's id. */
  readonly key: number | string;
  readonly recording?: Recording;
}

/** Of the scene's own run, and then of each variant. */
export function runTitles({ model, compare }: Scene): string[] {
  return [model.title || "This scene", ...compare.map(({ title }, place) => title || `Variant ${place + 1}`)];
}

/** The runs of one revision, on one cursor. */
export class Runs {
  private constructor(
    readonly main: Run,
    /** What the main run plays back, if it is not our solver. */
    readonly leader: GuestRun | null,
    readonly compared: readonly ComparedRun[],
    /** The same scene without its mistakes, if it has some. */
    readonly correct: Run | null,
    /** A sentence for each run that was asked for and cannot be made. */
    readonly leftOut: readonly string[],
    private readonly game: Scene["game"],
  ) {}

  static *start(scene: Scene, guests: readonly GuestRun[], inputs: readonly SceneEvent[]): Sliced<Runs> {
    const { model, text, format, files } = scene;
    const leader = guests.find(({ leads }) => leads) ?? null;
    const tape = leader?.create(model) ?? undefined;
    const watchesConvergence = scene.compare.length > 0 || guests.some((guest) => guest !== leader);
    const start = (own: Model, options: RunOptions): Sliced<Run> =>
      Run.start(own, {
        ...options,
        watchesConvergence,
        gauges: gaugesOf(scene.plots, own, !!options.source?.end && !own.engine),
      });
    const main = yield* start(model, { inputs, source: tape ?? scene.game?.open() });
    const compared: ComparedRun[] = [];
    const leftOut =
      leader && !tape
        ? [`"${leader.title}" was recorded on another version of the scene, so this is Tautline's solver`]
        : [];
    for (const [place, variant] of scene.compare.entries()) {
      yield;
      const title = runTitles(scene)[place + 1];
      const { scene: varied, diagnostics } = yield* readSceneSliced(text, { format, files, variant });
      if (varied) {
        const run = yield* start(varied.model, { inputs: alignedInputs(inputs, model, varied.model) });
        compared.push({ title, run, key: place });
      } else {
        const error = diagnostics.find(({ severity }) => severity === "error");
        leftOut.push(`"${title}" is left out of the comparison. In that variant, ${error?.message}`);
      }
    }
    for (const { id, title, recording, create, model: own = model } of guests.filter(
      (guest) => guest !== leader,
    )) {
      const source = create(own);
      const options = source && { source, inputs: source.end ? [] : alignedInputs(inputs, model, own) };
      if (options) compared.push({ title, run: yield* start(own, options), key: id, recording });
      else
        leftOut.push(
          `"${title}" is left out of the comparison: it was recorded on another version of the scene`,
        );
    }
    const correct =
      model.solver.mistakes.length > 0 && !tape
        ? yield* Run.start(model, { inputs, source: new Solver(model, standardRules(model)) })
        : null;
    const runs = new Runs(main, tape ? leader : null, compared, correct, leftOut, scene.game);
    const { source } = runs.shown.find((run) => run.model.solver.order === "colored") ?? main;
    for (const run of runs.shown) run.classed = source;
    return runs;
  }

  /** Why the runs on show are not the experiment that was asked for, if they are not. */
  get caveat(): Notice | null {
    const undragged = this.main.inputs.length > 0 ? this.compared.filter(({ run }) => run.end) : [];
    const sentences = [
      ...(this.leader
        ? [
            `This is the recording "${this.leader.title}". It holds positions only, so rods show no force. Edits and drags do not move it`,
          ]
        : []),
      ...(this.game?.caveats ?? []),
      ...this.leftOut,
      ...undragged.map(({ title }) => `Your drags do not reach "${title}", which is a recording`),
    ];
    const text = sentences.map((sentence) => sentence.replace(/(?<![?.])$/, ".")).join(" ");
    return text ? { tone: "info", text } : null;
  }

  /** Those that a view draws in full. */
  get shown(): Run[] {
    return [this.main, ...this.compared.map(({ run }) => run)];
  }

  /** The same, each under a title of its own. */
  get titled(): TitledRun[] {
    const { main, compared } = this;
    const taken = new Set<string>();
    return [{ title: main.model.title || "This scene", run: main }, ...compared].map((each) => {
      let { title } = each;
      for (let count = 2; taken.has(title); count++) title = `${each.title} (${count})`;
      taken.add(title);
      return { title, run: each.run };
    });
  }

  private get followers(): Run[] {
    return [...this.compared.map(({ run }) => run), ...(this.correct ? [this.correct] : [])];
  }

  /** What the keyframes of all the runs take. */
  get historyBytes(): number {
    return [this.main, ...this.followers].reduce((sum, run) => sum + run.keyframes.bytes, 0);
  }

  shareHistory(bytes: number): void {
    const all = [this.main, ...this.followers];
    for (const run of all) run.keyframes.setBudget(bytes / all.length);
  }

  /** Brings the other runs to the moment of the one that has `moved`. Unless they are `measured`, only their state is right. */
  *follow(measured = true, moved = this.main): Sliced {
    for (const run of [this.main, ...this.followers]) {
      if (run === moved) continue;
      const cursor = alignedCursor(moved, run.model);
      yield* measured ? run.seek(cursor, moved.stepSize) : run.jump(cursor);
    }
  }

  /** The run whose work a small step counts: the variant at this place if its method has other work, or else the main one. */
  steppedAt(place: number): Run {
    const { main } = this;
    const { run = main, key } = this.compared[place - 1] ?? {};
    const workOf = ({ model: { solver } }: Run): string => JSON.stringify([solver.method, solver.settings]);
    const canLead = typeof key === "number" && !this.leader && !this.game && run.ending?.type !== "diverged";
    return canLead && workOf(run) !== workOf(main) ? run : main;
  }

  /** Takes all the runs most of the way to a far frame abreast, so that Pause leaves none with far to follow. */
  *approach({ frame }: Cursor): Sliced {
    const { main } = this;
    if (this.followers.length === 0 || !main.model.world || main.model.engine || main.end) return;
    for (let next = main.furthest + STRIDE; next < frame - STRIDE; next += STRIDE) {
      yield* main.jump(startOfFrame(next));
      if (main.tick < next) return;
      yield* this.follow(false);
    }
  }

  /** Between frames, gives an input to every run but the recordings. */
  *record(input: SceneEvent): Sliced {
    const { main } = this;
    if (main.end) return;
    yield* this.follow(false);
    main.record(input);
    // One of a follower's frames may hold several inputs, so it takes them all anew, as a replay would.
    for (const run of this.followers) {
      if (!run.end) run.setInputs(alignedInputs(main.inputs, main.model, run.model));
    }
  }
}
