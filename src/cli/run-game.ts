import { FLAT, SPATIAL } from "../engines/engine";
import type { Game } from "../game/game";
import { readBody, readConstraint, readParticle, type Lists } from "../library/read-state";
import type { BodyReading, ParticleReading } from "../library/types";
import { formatNumber } from "../math/format";
import { toRadians } from "../math/trig";
import { startOfFrame } from "../solver/cursor";
import { divergenceBound, Health, healthOf } from "../solver/outcome";
import type { RunState } from "../solver/run-source";
import type { Context } from "./context";
import { Exit, Status } from "./exit";
import { recordGame } from "./game-file";
import { formatFault } from "./scene-file";

/** A game after so many frames: its state, and what its world then has, in its engine's own numbers. */
export async function runGame(
  game: Game,
  frames: number,
  path: string,
  context: Context,
): Promise<{ state: RunState; lists: Lists }> {
  await recordGame(game, frames, path, context);
  const state = game.open();
  for (let frame = 1; frame <= frames; frame++) {
    state.advance(startOfFrame(frame));
    if (healthOf(state) === Health.sound) continue;
    const { nodes } = state.model;
    const bound = divergenceBound(state.model);
    const at = state.system.pose.findIndex((value) => !(Math.abs(value) <= bound));
    const node =
      at < 3 * nodes.count ? Math.floor(at / 3) : nodes.particleCount + ((at - 3 * nodes.count) >> 2);
    const message = `The game diverges: ${nodes.names.at(node)} goes to ${formatNumber(state.system.pose[at])} in frame ${frame}.`;
    throw new Exit(
      Status.diverged,
      formatFault(path, game.scene, { node, constraint: -1, message }, "error"),
    );
  }
  return { state, lists: listsOf(game, state) };
}

function listsOf(game: Game, state: RunState): Lists {
  const { dimension, nodes, constraints } = state.model;
  const isFlat = game.tape.about.layout === "flat";
  const layout = isFlat ? FLAT : SPATIAL;
  const [particles, bodies]: [ParticleReading[], BodyReading[]] = [[], []];
  for (const [node, numbers] of [...game.readingAt(state.at.frame)].sort(([a], [b]) => a - b)) {
    const [position, velocity] = [layout.position, layout.velocity].map((at) => [
      ...numbers.subarray(at, at + dimension),
    ]);
    if (node < nodes.particleCount) particles.push({ ...readParticle(state, node), position, velocity });
    else {
      const body = readBody(state, node);
      const angle = isFlat ? numbers[FLAT.angle] : body.angle && toRadians(body.angle);
      bodies.push({ ...body, position, velocity, angle });
    }
  }
  const present = [...constraints.kind.keys()].filter((c) => !state.absent?.constraints[c]);
  return {
    particles: { length: particles.length, at: (place) => particles[place] },
    bodies: { length: bodies.length, at: (place) => bodies[place] },
    // A spring's force on A would be ours, and not the engine's.
    constraints: {
      length: present.length,
      at: (place) => ({ ...readConstraint(state, present[place]), forceOnA: undefined }),
    },
  };
}
