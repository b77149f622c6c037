import { lazy, Suspense, useCallback, useEffect, useMemo, useState } from "react";
import type { Mapping } from "../../src/core/json.js";
import { Button } from "../design/button.js";
import { PageHead } from "../design/card.js";
import { Notice, type Tone } from "../design/notice.js";
import { Failure, Loading } from "../design/states.js";
import { saveYaml } from "../documents/files.js";
import { decodeDocument, linkTo } from "../documents/link.js";
import { OpenButton } from "../documents/open-button.js";
import { RulesPicker } from "../documents/rules-picker.js";
import { useDocumentInAddress } from "../documents/use-link.js";
import { problemOf } from "../engine/problem.js";
import { portableRules } from "../engine/rules.js";
import { useAsync } from "../engine/use-async.js";
import { navigate, type Route, useRoute } from "../shell/router.js";
import { referenceTo, type Site, useSite } from "../shell/site.js";
import type { DeskProps } from "./desk.js";
import { type Opened, openExample, openFile, openLink } from "./opening.js";
import "./calculator.css";

const RatioDesk = lazy(() => import("./ratio/desk.js"));
const FleetDesk = lazy(() => import("./fleet/desk.js"));
const DiceDesk = lazy(() => import("./dice/desk.js"));

function Desk({ rules, ...rest }: DeskProps) {
  if (rules.model === "ratio") return <RatioDesk rules={rules} {...rest} />;
  return rules.model === "fleet" ? <FleetDesk rules={rules} {...rest} /> : <DiceDesk rules={rules} {...rest} />;
}

interface Visit extends Opened {
  id: number;
  /** Why the link was not followed. */
  fault?: string;
  /** The address does not hold it yet. */
  isResumed?: boolean;
}

let visits = 0;
/** The scenario waits here while the user is on another page. */
let lastWork: Opened | undefined;

async function visitOf(site: Site, { params }: Route): Promise<Visit> {
  const [id, encoded, rules] = [++visits, params.get("d"), params.get("rules")];
  try {
    if (encoded !== null) return { id, ...(await openLink(site, await decodeDocument(encoded))) };
    if (rules !== null) return { id, ...(await openExample(site, rules)) };
  } catch (error) {
    return { id, ...(await openExample(site)), fault: problemOf(error).message };
  }
  if (!lastWork) return { id, ...(await openExample(site)) };
  // A new draft, so that the address takes it again even where the calculator never left the screen.
  return { id, ...lastWork, draft: { ...lastWork.draft }, isResumed: true };
}

export default function CalculatorPage() {
  const [site, route] = [useSite(), useRoute()];
  const { value: visit, problem } = useAsync(useCallback(() => visitOf(site, route), [site, route]));
  if (!problem) return visit ? <Calculator visit={visit} /> : <Loading />;
  return (
    <Failure title="The ruleset could not be loaded" action={<Button onClick={() => location.reload()}>Reload</Button>}>
      {problem.message}
    </Failure>
  );
}

interface Message {
  tone: Tone;
  title?: string;
  text: string;
}

function Calculator({ visit }: { visit: Visit }) {
  const site = useSite();
  const { rules } = visit;
  const [edit, setEdit] = useState<{ of: Visit; draft: Mapping }>();
  const [message, setMessage] = useState<Message>();
  const [dismissed, setDismissed] = useState<Visit>();
  const draft = edit?.of === visit ? edit.draft : visit.draft;
  const scenario = useMemo(() => ({ rules: referenceTo(site, rules), ...draft }), [site, rules, draft]);
  useDocumentInAddress("", draft !== visit.draft || visit.isResumed ? scenario : undefined);
  useEffect(() => {
    lastWork = { rules, draft };
  }, [rules, draft]);

  /** Each is a step in the history, so Back brings the old scenario back. */
  async function show(opened: Pick<Opened, "rules" | "note"> & { draft?: Mapping }): Promise<void> {
    setMessage(opened.note ? { tone: "info", text: opened.note } : undefined);
    navigate(await linkTo("", { rules: referenceTo(site, opened.rules), ...opened.draft }));
  }

  async function copyLink(): Promise<void> {
    const link = new URL(await linkTo("", scenario), location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      setMessage({ tone: "good", text: "The link is copied. It holds the whole scenario." });
    } catch {
      setMessage({ tone: "info", title: "Copy this link", text: link });
    }
  }

  const complain = (title: string) => (text: string) => setMessage({ tone: "error", title, text });
  const save = () =>
    saveYaml("scenario.yaml", { ...scenario, rules: portableRules(rules) }).catch((error) =>
      complain("The scenario could not be saved")(problemOf(error).message),
    );
  const actions = (
    <>
      <RulesPicker
        rules={rules}
        onPick={(name) => {
          setMessage(undefined);
          navigate(`#/?${new URLSearchParams({ rules: name })}`);
        }}
      />
      <OpenButton
        onOpen={async (document) => show(await openFile(site, document, rules))}
        onProblem={complain("That file could not be opened")}
      >
        Open
      </OpenButton>
      <Button icon="save" aria-label="Save scenario" onClick={save}>
        Save
      </Button>
      <Button icon="link" onClick={copyLink}>
        Copy link
      </Button>
      <Button variant="quiet" icon="undo" aria-label="Start over" title="Start over" onClick={() => show({ rules })} />
    </>
  );

  return (
    <div className="stack">
      <PageHead title="Calculator" actions={actions}>
        {rules.description ?? "Set up both sides, and the outcome follows as you type."}
      </PageHead>
      {visit.fault && dismissed !== visit && (
        <Notice
          tone="error"
          title="That link could not be opened, so this is an example"
          onDismiss={() => setDismissed(visit)}
        >
          {visit.fault}
        </Notice>
      )}
      {message && (
        <Notice tone={message.tone} title={message.title} onDismiss={() => setMessage(undefined)}>
          {message.text}
        </Notice>
      )}
      <Suspense fallback={<Loading />}>
        <Desk key={visit.id} rules={rules} draft={draft} onChange={(draft) => setEdit({ of: visit, draft })} />
      </Suspense>
    </div>
  );
}
