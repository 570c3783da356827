import { forecast, reachOf, type Forecast } from "../timeline/forecast";
import type { Controller } from "./controller";
import type { SceneDocument } from "./document";
import type { Events } from "./events";
import type { Audience } from "./play";
import { delay, type Work } from "./pump";
import type { Tasks } from "./tasks";

/** Before so many passes a forecast would give away what the first steps are there to show. */
const FIRST_PASS = 3;
/** Begun at once, its work would hold up the snapshot that is on its way to the view. */
const WAIT_MS = 100;

/** Keeps a forecast of the main run for the views. It is made while nothing else is to be done. */
export class Forecaster {
  current: Forecast | null = null;

  constructor(
    private readonly document: SceneDocument,
    private readonly tasks: Tasks,
    private readonly controller: Pick<Controller, "motion" | "redraw">,
    private readonly audience: Audience,
    events: Events,
  ) {
    events.on(({ type }) => {
      if (type === "scene") {
        this.current = null;
        tasks.cancel("forecast");
      }
      if (type === "scene" || type === "stopped" || type === "viewReady") this.keepUp();
    });
  }

  private keepUp(): void {
    const { current, tasks, controller } = this;
    const run = this.document.revision?.runs.main;
    if (!run || !this.audience.present || controller.motion === "playing" || tasks.has("forecast")) return;
    const reach = reachOf(run);
    if (reach === 0 || run.furthest < FIRST_PASS) return;
    const from = run.tick - (run.tick % (reach / 2));
    if (current && (current.reached ? current.pass[0] <= from : current.pass[0] === from)) return;
    const work = function* (this: Forecaster): Work {
      yield delay(WAIT_MS);
      this.current = yield* forecast(run, from);
      controller.redraw();
    };
    tasks.add({ kind: "idle", label: "forecast", work: work.call(this), use: () => this.keepUp() });
  }
}
