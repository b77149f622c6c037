import "../../engine/all-models.js";
import { reportSections } from "../../engine/explain.js";
import { answerEach } from "../answers.js";
import { readReports } from "../files/stream.js";
import { asText } from "../output.js";

export function explain(file: string, options: { lines?: boolean }): Promise<void> {
  return answerEach(readReports(file, options.lines), false, (report) => asText(reportSections(report)));
}
