import { useEffect, useMemo, useState } from "react";
import type { Rules } from "../../src/engine/models.js";
import type { Subject } from "../../src/lab/balance/report.js";
import { balanceCsv } from "../../src/lab/report/csv.js";
import { Button } from "../design/button.js";
import { Card } from "../design/card.js";
import { displayName, type Entries } from "../design/names.js";
import { Badge, Notice } from "../design/notice.js";
import { Empty, Loading } from "../design/states.js";
import { Tabs } from "../design/tabs.js";
import { saveText } from "../documents/files.js";
import { portableRules } from "../engine/rules.js";
import { useJob } from "../engine/use-job.js";
import { Equilibrium } from "./equilibrium.js";
import { Findings } from "./findings.js";
import type { GlanceRequest, Topic } from "./glance.js";
import { HeatMap } from "./heat-map.js";

interface Props {
  base: Rules;
  rules: Rules;
  budget: number | undefined;
}

/** The audit takes seconds, so it waits for the slider to rest. */
const REST_MS = 350;

function useRested<T>(value: T): T {
  const [rested, setRested] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setRested(value), REST_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return rested;
}

/** Lets each glance finish before it asks for the newest, so that a drag without a pause is still answered. */
function useGlance(request: GlanceRequest) {
  const [asked, setAsked] = useState(request);
  const job = useJob("glance", asked);
  if (asked !== request && (!job.busy || asked.topic !== request.topic)) setAsked(request);
  return job;
}

function useStudy(rules: Rules | undefined, budget: number | undefined) {
  return useJob(
    "balance",
    useMemo(() => rules && { rules: portableRules(rules), options: { budget } }, [rules, budget]),
  );
}

const labelOf = ({ subject, basis, place }: Topic) =>
  displayName(subject) + (place ? `, ${place}` : basis === "training_time" ? ", equal time" : "");

function entriesOf(rules: Rules, subject: Subject): Entries | undefined {
  if (subject === "units") return rules.units;
  return rules.model === "fleet" ? rules.formations : rules.factions;
}

export function Study({ base, rules, budget }: Props) {
  const [topic, setTopic] = useState(0);
  const glance = useGlance(useMemo(() => ({ rules: portableRules(rules), budget, topic }), [rules, budget, topic]));
  const rested = useRested(rules);
  const isPatched = rules.hash !== base.hash;
  const original = useStudy(base, budget);
  const draft = useStudy(rested.hash === base.hash ? undefined : rested, budget);
  const { problem, progress, busy } = isPatched ? draft : original;
  const report = isPatched ? (draft.value ?? original.value) : original.value;
  const isAuditing = busy || (isPatched && rested !== rules);
  const before = isPatched ? original.value : undefined;

  if (glance.problem)
    return (
      <Notice tone="error" title="This ruleset cannot be studied">
        {glance.problem.message}
      </Notice>
    );
  if (glance.value === undefined)
    return (
      <Card>
        <Loading>Fighting every matchup…</Loading>
      </Card>
    );
  if (glance.value === null)
    return (
      <Card>
        <Empty title="Nothing to compare">A study needs units that have a cost and take part in a combat.</Empty>
      </Card>
    );
  const { topics, matchups, equilibrium } = glance.value;
  const shown = Math.min(topic, topics.length - 1);

  const auditActions = isAuditing ? (
    <progress value={progress ?? 0} aria-label="The audit’s progress" />
  ) : (
    report &&
    !problem && (
      <>
        <Badge>{report.findings.length} found</Badge>
        <Button small icon="save" onClick={() => saveText(`${rules.name}-study.csv`, balanceCsv(report), "text/csv")}>
          Study as CSV
        </Button>
      </>
    )
  );

  return (
    <div className="stack">
      <div className="stack lab-result" aria-busy={glance.busy}>
        <Card title="Matchups">
          <Tabs
            label="Heat maps"
            tabs={topics.map((it, i) => ({ id: String(i), label: labelOf(it) }))}
            value={String(shown)}
            onChange={(id) => setTopic(Number(id))}
          >
            {glance.value.topic === shown ? (
              <HeatMap
                matchups={matchups}
                before={before?.matchups.find((it) => labelOf(it) === labelOf(matchups))}
                entries={entriesOf(rules, matchups.subject)}
              />
            ) : (
              <Loading>Fighting every matchup…</Loading>
            )}
          </Tabs>
        </Card>
        {equilibrium && (
          <Card title="Equilibrium" actions={equilibrium.place && <Badge>{displayName(equilibrium.place)}</Badge>}>
            <Equilibrium solution={equilibrium} entries={entriesOf(rules, equilibrium.subject)} />
          </Card>
        )}
      </div>
      <div className="lab-result" aria-busy={isAuditing}>
        <Card title="Audit" actions={auditActions}>
          {problem ? (
            <Notice tone="error">{problem.message}</Notice>
          ) : report ? (
            <Findings report={report} before={before} />
          ) : (
            <Loading>Searching for exploits…</Loading>
          )}
        </Card>
      </div>
    </div>
  );
}
