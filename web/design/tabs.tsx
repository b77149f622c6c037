import { type KeyboardEvent, type ReactNode, useId } from "react";

interface Props<Id extends string> {
  label: string;
  tabs: readonly { id: Id; label: ReactNode }[];
  value: Id;
  onChange(id: Id): void;
  /** The panel of the chosen tab. */
  children: ReactNode;
}

export function Tabs<Id extends string>({ label, tabs, value, onChange, children }: Props<Id>) {
  const prefix = useId();
  const at = tabs.findIndex(({ id }) => id === value);

  function onKeyDown(event: KeyboardEvent): void {
    const wanted = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    const index = (wanted + tabs.length) % tabs.length;
    onChange(tabs[index]?.id ?? value);
    document.getElementById(`${prefix}-${index}`)?.focus();
  }

  return (
    <div className="stack">
      <div className="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
        {tabs.map((tab, i) => (
          <button
            key={tab.id}
            id={`${prefix}-${i}`}
            type="button"
            role="tab"
            aria-selected={i === at}
            aria-controls={`${prefix}-panel`}
            tabIndex={i === at ? 0 : -1}
            onClick={() => onChange(tab.id)}
          >
            {tab.label}
          </button>
        ))}
      </div>
      <div id={`${prefix}-panel`} className="stack" role="tabpanel" aria-labelledby={`${prefix}-${at}`}>
        {children}
      </div>
    </div>
  );
}
