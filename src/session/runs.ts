import type { Model, SceneEvent } from "../scene/model";
import { readSceneSliced } from "../scene/read-scene";
import type { Scene } from "../scene/scene";
import { standardRules } from "../solver/rules";
import { alignedCursor } from "../timeline/align";
import { Run, type RunOptions } from "../timeline/run";
import type { Sliced } from "../scene/slices";

/** A run from outside the scene's text, such as a trace or a user's solver. */
export interface GuestRun {
  /** Adding another with this id replaces it. */
  readonly id: string;
  readonly title: string;
  /** Called for each revision. Null if the recording no longer fits the scene. */
  create(model: Model): Pick<RunOptions, "rules" | "end"> | null;
}

export interface ComparedRun {
  readonly title: string;
  readonly run: Run;
  /** Its place in the scene's `compare`, or its guest's id. */
  readonly source: number | string;
}

/** The runs of one revision, on one cursor. */
export class Runs {
  private constructor(
    readonly main: Run,
    readonly compared: readonly ComparedRun[],
    /** The same scene without its mistakes, if it has some. */
    readonly correct: Run | null,
  ) {}

  static *start(scene: Scene, guests: readonly GuestRun[], inputs: readonly SceneEvent[]): Sliced<Runs> {
    const { model, text, format, files } = scene;
    const main = yield* Run.start(model, { inputs });
    const compared: ComparedRun[] = [];
    for (const [place, variant] of scene.compare.entries()) {
      yield;
      const varied = (yield* readSceneSliced(text, { format, files, variant })).scene?.model;
      if (!varied) continue;
      const run = yield* Run.start(varied, { inputs: sharesInputs(model, varied) ? inputs : [] });
      compared.push({ title: variant.title ?? `Variant ${place + 1}`, run, source: place });
    }
    for (const guest of guests) {
      const options = guest.create(model);
      if (options)
        compared.push({ title: guest.title, run: yield* Run.start(model, options), source: guest.id });
    }
    const correct =
      model.solver.mistakes.length > 0
        ? yield* Run.start(model, { inputs, rules: standardRules(model) })
        : null;
    return new Runs(main, compared, correct);
  }

  /** Those that a view draws in full. */
  get shown(): Run[] {
    return [this.main, ...this.compared.map(({ run }) => run)];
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

  /** Brings the other runs to the main one's moment. Unless they are `measured`, only their state is right. */
  *follow(measured = true): Sliced {
    const { main } = this;
    for (const run of this.followers) {
      const cursor = alignedCursor(main, run.model);
      yield* measured ? run.seek(cursor, main.stepSize) : run.jump(cursor);
    }
  }

  /** Between frames, gives an input to every run that can take it. */
  *record(input: SceneEvent): Sliced {
    const { main } = this;
    yield* this.follow(false);
    for (const run of [main, ...this.followers]) {
      if (!run.end && run.tick === main.tick && sharesInputs(main.model, run.model)) run.record(input);
    }
  }
}

function sharesInputs(a: Model, b: Model): boolean {
  return a.world?.dt === b.world?.dt && a.nodes.count === b.nodes.count;
}
