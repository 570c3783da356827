// A thread of a game's process, which goes on when the game's own thread is stuck.
import { workerData } from "node:worker_threads";

setInterval(() => process.ppid === workerData.parent || process.kill(process.pid, "SIGKILL"), 250);
