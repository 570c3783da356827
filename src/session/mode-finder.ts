import type { Sliced } from "../base/slices";
import { findModes } from "../explain/modes/modes";
import type { ModesQuestion } from "../protocol";
import type { SceneDocument } from "./document";
import type { Tasks } from "./tasks";
import type { ViewLink } from "./view-link";

/** Answers each view's latest question about modes, while nothing else is to be done. Unasked, it does nothing. */
export class ModeFinder {
  private readonly asked = new WeakMap<ViewLink, ModesQuestion | null>();

  constructor(
    private readonly document: SceneDocument,
    private readonly tasks: Tasks,
  ) {}

  ask(link: ViewLink, question: ModesQuestion | null): void {
    this.asked.set(link, question);
    if (question) this.tasks.add({ kind: "idle", work: this.answer(link, question) });
  }

  private *answer(link: ViewLink, question: ModesQuestion): Sliced {
    const { document, asked } = this;
    const run = document.revision?.runs.shown[question.run];
    const work = run && findModes(run, question);
    while (work && asked.get(link) === question && document.revision?.number === question.revision) {
      const step = work.next();
      if (step.done) return link.post({ type: "modes", key: question.key, answer: step.value });
      yield step.value;
    }
  }
}
