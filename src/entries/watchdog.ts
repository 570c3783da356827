import { workerData } from "node:worker_threads";
import { keepWatch } from "../platform/games/watchdog";

void keepWatch(workerData);
