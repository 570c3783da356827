import type { OpenModule } from "../base/user-module";
import type { GameCalls } from "./messages";
import { Recorder } from "./recorder";
import { RunningGame } from "./running-game";

/** What a game's process does for its host. */
export function gameCalls(openModule: OpenModule): GameCalls {
  let recorder: Recorder;
  return {
    async open(sources) {
      const running = await RunningGame.start(await openModule(sources).load(() => {}));
      const { dt, substeps } = running.settings;
      const { expect, plots } = running.game;
      recorder = new Recorder(running);
      return {
        about: running.driver.about,
        // A game's own settings may hold what cannot be sent.
        settings: { ...JSON.parse(JSON.stringify(running.settings)), dt, substeps },
        hasBeforeFrame: running.game.beforeFrame !== undefined,
        claims: JSON.parse(JSON.stringify({ expect, plots })),
        start: recorder.start(),
      };
    },
    play: (request) => recorder.play(request),
  };
}
