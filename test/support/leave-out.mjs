/** Skips a test that this machine cannot run. `npm test` names it with the reason, and fails any other skip. */
export function leaveOut({ task, skip }, reason) {
  task.meta.leftOut = reason;
  skip(reason);
}
