import type { HostMessage } from "../../protocol";
import { Packer } from "../../protocol/wire/pack";
import type { Packet } from "../../protocol/wire/packet";
import { delay, pump, type Work } from "../../session/pump";

/** Packs and posts a view's messages in order, a few milliseconds at a time. */
export class Outbox {
  private readonly packer = new Packer();
  private readonly waiting: { message: HostMessage; settle(arrival: unknown): void }[] = [];

  /** `post` returns what settles when the packet has reached the view. */
  constructor(private readonly post: (packet: Packet) => unknown) {}

  /** Settles when the message has reached the view. A short one is posted before this returns. */
  send(message: HostMessage): Promise<unknown> {
    return new Promise((settle) => {
      if (this.waiting.push({ message, settle }) === 1) void pump(this.empty());
    });
  }

  private *empty(): Work {
    for (; this.waiting.length > 0; this.waiting.shift()) {
      const [{ message, settle }] = this.waiting;
      try {
        for (const packet of this.packer.pack(message)) {
          if (!packet) yield;
          else if (packet.type !== "piece") settle(this.post(packet));
          else {
            void this.post(packet);
            // VS Code writes all that it has been given in one later turn, so each piece waits for that.
            yield delay(0);
          }
        }
      } catch (error) {
        settle(Promise.reject(error));
      }
    }
  }
}
