export const Status = { fine: 0, problem: 1, usage: 2, diverged: 3 } as const;
export type Status = (typeof Status)[keyof typeof Status];

/** Ends a command. Its message, if it has one, goes to standard error as it is. */
export class Exit extends Error {
  constructor(
    readonly status: Status,
    message = "",
  ) {
    super(message);
  }
}
