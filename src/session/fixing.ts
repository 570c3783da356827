import type { Sliced } from "../base/slices";
import { applySplices } from "../base/splices";
import type { ModuleSources } from "../base/user-module";
import { readSceneSliced } from "../compile/read-scene";
import type { SceneSource } from "../compile/scene";
import { planEditSliced } from "../edits/plan-edit";
import type { Explanation, Fix } from "../explain/explanation";
import { fixFileName, withFix } from "../explain/game/fix-module";
import { FORMATS } from "../formats/registry";
import type { Model } from "../model/model";
import type { AppliedFix } from "../protocol";
import { Solver } from "../solver/solver";
import type { Controller } from "./controller";
import type { SceneDocument } from "./document";
import type { Editing } from "./editing";
import type { Notify } from "./events";
import type { Games } from "./games";
import type { SessionHost } from "./host";
import type { Loader } from "./loader";
import { pump } from "./pump";

/** For a game, `game` is its module. */
export type ExplainedSource = SceneSource & { readonly game?: ModuleSources };

/** A fix, with the explanation that offers it and the text and run which that is of. */
export interface Offer {
  readonly fix: Fix;
  readonly explanation: Explanation;
  readonly source: ExplainedSource;
  readonly run: number;
}

const GUEST_ID = "fix";

/**
 * What a user does with one of Explain's fixes: watch it beside the scene, apply it, and keep it fixed.
 * A game's own file is never edited: its fix is saved beside it.
 */
export class Fixing {
  /** The last fix that was applied, and the texts that hold it. */
  private last: (Offer & { readonly texts: string[] }) | null = null;
  /** A text that is on its way through the editor. */
  private awaited: string | null = null;
  private guest: Fix | null = null;

  constructor(
    private readonly document: SceneDocument,
    private readonly editing: Pick<Editing, "replaceText">,
    private readonly loader: Pick<Loader, "addRun" | "removeRun">,
    private readonly controller: Pick<Controller, "settled" | "runAtRest" | "continue">,
    private readonly notify: Notify,
    private readonly games: Pick<Games, "compare" | "compared">,
    private readonly host: Pick<SessionHost, "saveBeside">,
  ) {}

  /** Null once the text is another, and back after a redo. */
  get applied(): AppliedFix | null {
    const scene = this.document.revision?.scene;
    if (!scene || !this.last?.texts.includes(scene.text)) return null;
    const { fix, explanation, run } = this.last;
    const { title, strain, error, cost } = fix;
    // Expectations are of the scene's own run.
    const expectation = run === 0 && FORMATS[scene.format].complete ? fix.expectation : null;
    const expected = scene.expect.some((written) => written.expectation?.that === expectation);
    const before = { strain: explanation.strain, figure: explanation.figure };
    return { title, strain, error, cost, before, expectation, expected };
  }

  isBeside({ text, title }: Fix): boolean {
    const shown = this.document.revision?.runs.compared.some(({ key }) => key === GUEST_ID);
    return (shown === true || this.games.compared === title) && text === this.guest?.text;
  }

  /** Whether a new revision's text is the one that was awaited. */
  arrived(text: string): boolean {
    const { awaited } = this;
    this.awaited = null;
    return text === awaited;
  }

  async apply(offer: Offer): Promise<void> {
    const { fix, source } = offer;
    const { game } = source;
    if (game) return this.host.saveBeside?.((attempt) => fixFileName(game.entry, attempt), fix.text);
    // A second press of the same button finds its work done, or under way.
    if (fix.text === this.awaited || fix.text === this.document.text) return;
    this.last = { ...offer, texts: [fix.text] };
    await this.replace(source.text, fix.text);
  }

  async addExpectation(): Promise<void> {
    const { last, applied } = this;
    const scene = this.document.revision?.scene;
    if (!last || !scene || !applied?.expectation) return;
    const plan = await pump(
      planEditSliced(scene, { type: "expect", expectation: { that: applied.expectation } }),
    );
    if (plan && "refusal" in plan) return this.notify({ tone: "problem", text: plan.refusal });
    const text = plan && "splices" in plan ? applySplices(scene.text, plan.splices) : scene.text;
    if (text === this.awaited || text === this.document.text) return;
    last.texts.push(text);
    await this.replace(scene.text, text);
  }

  /** The file stays as it is: the fixed text is a guest, until the scene's own text changes. */
  async toggleBeside(offer: Offer): Promise<void> {
    const { fix, source } = offer;
    if (this.isBeside(fix)) return source.game ? this.games.compare(null) : this.loader.removeRun(GUEST_ID);
    if (source.game) {
      this.guest = fix;
      await this.games.compare(fix.title, withFix(source.game, fix.text));
    } else {
      const model = await pump(fixedModel(offer));
      if (!model) return;
      this.guest = fix;
      const create = (): Solver => new Solver(model);
      this.loader.addRun({ id: GUEST_ID, title: fix.title, model, onlyWith: source.text, create });
    }
    await this.controller.settled();
    // At the start there is no difference to see.
    if (this.controller.runAtRest?.source.last === null) this.controller.continue(false, "view");
  }

  private async replace(base: string, text: string): Promise<void> {
    this.awaited = text;
    if (!(await this.editing.replaceText(base, text))) this.awaited = null;
  }
}

function* fixedModel({ fix: { text }, source: { format, files }, run }: Offer): Sliced<Model | undefined> {
  const { scene } = yield* readSceneSliced(text, { format, files });
  if (!scene || run === 0) return scene?.model;
  return (yield* readSceneSliced(text, { format, files, variant: scene.compare[run - 1] })).scene?.model;
}
