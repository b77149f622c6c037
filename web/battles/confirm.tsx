import { type ReactNode, useState } from "react";
import { Button } from "../design/button.js";

interface Props {
  verb: string;
  onConfirm(): void;
  /** What will come of it. */
  children: ReactNode;
}

/** A button for what cannot be taken back. It stays in place as the way to cancel, so the focus is never dropped. */
export function Confirm({ verb, onConfirm, children }: Props) {
  const [isAsking, setAsking] = useState(false);
  return (
    <div className="stack tight">
      <div className="row">
        <Button small aria-expanded={isAsking} onClick={() => setAsking(!isAsking)}>
          {isAsking ? "Fight on" : `${verb}…`}
        </Button>
        {isAsking && (
          <Button small variant="danger" onClick={onConfirm}>
            {verb}
          </Button>
        )}
      </div>
      {isAsking && (
        <p className="soft small" role="status">
          {children}
        </p>
      )}
    </div>
  );
}
