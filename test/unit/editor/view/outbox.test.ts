import { expect, test } from "vitest";
import { Outbox } from "../../../../src/editor/view/outbox";

const status = { type: "status", status: { playing: false } };
const huge = { type: "snapshot", snapshot: { runs: [{ order: new Int32Array(250_000).fill(7) }] } };

test("a short message is posted at once, and one behind a long one waits its turn", async () => {
  const posted = [];
  const outbox = new Outbox(({ type }) => posted.push(type));
  void outbox.send(status);
  expect(posted).toEqual(["status"]);
  const sent = [outbox.send(huge), outbox.send(status)];
  expect(posted).not.toContain("snapshot");
  await Promise.all(sent);
  expect(posted).toEqual(["status", "piece", "piece", "piece", "snapshot", "status"]);
});

test("a message that cannot be posted fails alone", async () => {
  const outbox = new Outbox(({ type }) => {
    if (type === "piece") throw new Error("no room");
    return "arrived";
  });
  await expect(outbox.send(huge)).rejects.toThrow("no room");
  await expect(outbox.send(status)).resolves.toBe("arrived");
});
