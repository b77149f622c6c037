import { type SubmitEvent, useState } from "react";
import { Button } from "../design/button.js";
import { Card } from "../design/card.js";
import { Disclosure } from "../design/disclosure.js";
import { TextField } from "../design/field.js";
import { nameIn } from "../design/names.js";
import { Refused } from "../server/answered.js";
import { useRefreshAt } from "../server/clock.js";
import { Countdown } from "../server/countdown.js";
import { useGame } from "../server/game.js";
import { announce } from "../server/news.js";
import { errorAt } from "../server/refusal.js";
import { endSession } from "../server/session.js";
import { useAction } from "../server/use-action.js";
import { changePassword, chooseFaction, deleteAccount, logOut } from "./api.js";
import { FactionChoice } from "./faction-choice.js";

export default function Account() {
  const { me, rules } = useGame();
  const { run, refusal } = useAction();
  const signOut = async (everywhere: boolean) => (await run(logOut, { everywhere })) && endSession("signed_out");
  return (
    <div className="columns">
      {Object.keys(rules.factions).length > 0 && <Faction />}
      <Card title="Account">
        <p>
          Signed in as <b>{me.name}</b>.
        </p>
        <div className="row">
          <Button onClick={() => signOut(false)}>Sign out</Button>
          <Button variant="quiet" onClick={() => signOut(true)}>
            Sign out everywhere
          </Button>
        </div>
        <Refused refusal={refusal} />
        <div>
          <Disclosure title="Change your password">
            <NewPassword />
          </Disclosure>
          <Disclosure title="Delete your account">
            <Deletion />
          </Disclosure>
        </div>
      </Card>
    </div>
  );
}

function Faction() {
  const { me, rules } = useGame();
  const [faction, setFaction] = useState(me.faction ?? undefined);
  const { run, busy, refusal } = useAction();
  useRefreshAt([me.faction_changes_at]);
  return (
    <Card title="Allegiance">
      <FactionChoice rules={rules} value={faction} onChange={setFaction} disabled={me.faction_changes_at !== null} />
      <Refused refusal={refusal} />
      <div className="row">
        {faction !== undefined && faction !== me.faction && (
          <Button variant="primary" aria-disabled={busy} onClick={() => run(chooseFaction, { faction })}>
            Join the {nameIn(rules.factions, faction)}
          </Button>
        )}
        <p className="soft small">
          {me.faction_changes_at ? (
            <>
              You can change again in <Countdown to={me.faction_changes_at} />.
            </>
          ) : (
            me.faction && "After a change, you must wait before the next."
          )}
        </p>
      </div>
    </Card>
  );
}

function NewPassword() {
  const [password, setPassword] = useState("");
  const [next, setNext] = useState("");
  const { run, busy, refusal } = useAction();
  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (!(await run(changePassword, { password, new_password: next }))) return;
    setPassword("");
    setNext("");
    announce({ tone: "good", text: "Your password is changed, and your other devices are signed out." });
  }
  return (
    <form className="stack" onSubmit={submit}>
      <div className="fields">
        <TextField
          label="Present password"
          type="password"
          autoComplete="current-password"
          value={password}
          onChange={setPassword}
          error={errorAt(refusal, "password")}
        />
        <TextField
          label="New password"
          type="password"
          autoComplete="new-password"
          value={next}
          onChange={setNext}
          error={errorAt(refusal, "new_password")}
        />
      </div>
      <Refused refusal={refusal} fields={["password", "new_password"]} />
      <div className="row">
        <Button type="submit" aria-disabled={busy}>
          Change password
        </Button>
      </div>
    </form>
  );
}

function Deletion() {
  const [password, setPassword] = useState("");
  const { run, busy, refusal } = useAction();
  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (await run(deleteAccount, { password })) endSession("deleted");
  }
  return (
    <form className="stack" onSubmit={submit}>
      <p>Your realm, your army and your name go for good. Others keep their reports, without your name.</p>
      <TextField
        label="Your password"
        type="password"
        autoComplete="current-password"
        value={password}
        onChange={setPassword}
        error={errorAt(refusal, "password")}
      />
      <Refused refusal={refusal} fields={["password"]} />
      <div className="row">
        <Button type="submit" variant="danger" aria-disabled={busy}>
          Delete for good
        </Button>
      </div>
    </form>
  );
}
