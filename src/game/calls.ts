import type { OpenModule } from "../base/user-module";
import type { GameCalls } from "./messages";
import { Recorder } from "./recorder";
import { RunningGame } from "./running-game";

/** What a game's process does for its host. */
export function gameCalls(openModule: OpenModule): GameCalls {
  let recorder: Recorder;
  return {
    async open(sources) {
      recorder = new Recorder(await RunningGame.start(await openModule(sources).load(() => {})));
      return recorder.open();
    },
    play: (request) => recorder.play(request),
  };
}
