import type { Turn } from "../turn/turn.js";
import { tellBoth } from "./events.js";
import type { Battle, Ending, HostedReport } from "./tables.js";

export function end(turn: Turn, battle: Battle, status: Ending, at = turn.now): void {
  battle.status = status;
  battle.ended_at = at;
  battle.due_at = null;
  battle.waiting_for = null;
  tellBoth(turn, battle, "battle_ended", { status, result: battle.result, seed: battle.seed }, at);
}

export function finish(turn: Turn, battle: Battle, report: HostedReport, at = turn.now): void {
  battle.state = null;
  battle.report = report;
  battle.result = report.result;
  end(turn, battle, "finished", at);
}
