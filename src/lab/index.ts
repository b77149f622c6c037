// `casus/lab`. Everything exported here is promised for ever.
import "../engine/all-models.js";

export type { Advice, Recommendation } from "./advice/advice.js";
export { type AdviceRequest, advise } from "./advice/index.js";
export { type BalanceOptions, balance } from "./balance/index.js";
export type { BalanceReport, Finding } from "./balance/report.js";
export { balanceCsv } from "./report/csv.js";
export { balanceHtml } from "./report/page.js";
