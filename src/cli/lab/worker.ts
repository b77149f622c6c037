import { workerData } from "piscina";
import { jobsFor } from "./jobs.js";

export const { studyTask, replayLines } = jobsFor(workerData);
