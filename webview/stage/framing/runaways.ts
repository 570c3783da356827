import type { RunSnapshot, Topology } from "../../../src/protocol";

interface Posed {
  readonly topology: Topology;
  readonly buffers: Pick<RunSnapshot, "pose">;
}

/** How many times further than the calmest run, and than the scene is large, a run may stray and still be followed. */
const FURTHEST = 8;

/** True for each run that has gone so far that following it would shrink the others to dots. One run never has. */
export function findRunaways(runFrames: readonly Posed[], already: readonly boolean[]): boolean[] {
  if (runFrames.length === 1) return [false];
  const strays = runFrames.map(({ topology: { startPose, nodeCount }, buffers: { pose } }) => {
    let most = 0;
    for (let i = 0; i < 3 * nodeCount; i++) most = Math.max(most, Math.abs(pose[i] - startPose[i]));
    return Number.isNaN(most) ? Infinity : most;
  });
  const bound = FURTHEST * Math.max(Math.min(...strays), runFrames[0].topology.size);
  // One that swings ever wider passes its start again and again.
  const away = strays.map((stray, run) => stray > bound || already[run] === true);
  return away.includes(false) ? away : away.fill(false);
}
