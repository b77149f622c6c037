import type { ReactNode } from "react";
import type { Role } from "../../src/core/roles.js";
import { Button } from "./button.js";
import { classes } from "./classes.js";
import { Icon } from "./icon.js";

export type Tone = "info" | "good" | "warning" | "error";

const ICONS = { info: "info", good: "check", warning: "alert", error: "alert" } as const;

interface Props {
  tone?: Tone;
  title?: string | undefined;
  action?: ReactNode;
  onDismiss?: (() => void) | undefined;
  children?: ReactNode;
}

/** An error is an `alert`, and the rest a `status`. */
export function Notice({ tone = "info", title, action, onDismiss, children }: Props) {
  return (
    <div className={classes("notice", tone)} role={tone === "error" ? "alert" : "status"}>
      <Icon name={ICONS[tone]} />
      <div>
        {title && <strong>{title}</strong>}
        {children}
      </div>
      {action}
      {onDismiss && <Button variant="quiet" small icon="close" aria-label="Dismiss" onClick={onDismiss} />}
    </div>
  );
}

export function Badge({ tone, children }: { tone?: Tone | Role | undefined; children: ReactNode }) {
  return <span className={classes("badge", tone)}>{children}</span>;
}
