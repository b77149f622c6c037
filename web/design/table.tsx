import { type ReactNode, useEffect, useRef } from "react";

/** Lets wide content scroll sideways, and takes a tab stop only while it does. */
export function Scroller({ children }: { children: ReactNode }) {
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = frame.current;
    if (!element) return;
    const observer = new ResizeObserver(() => {
      if (element.scrollWidth > element.clientWidth) element.tabIndex = 0;
      else element.removeAttribute("tabindex");
    });
    for (const watched of [element, ...element.children]) observer.observe(watched);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={frame} className="table-scroll">
      {children}
    </div>
  );
}

export interface Column<Row> {
  header: ReactNode;
  cell(row: Row, index: number): ReactNode;
  /** Sets it to the right. */
  figure?: boolean | undefined;
}

/** The first column heads its rows. */
export function Table<Row>({
  label,
  columns,
  rows,
}: {
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
}) {
  const placed = [...columns.entries()];
  return (
    <Scroller>
      <table className="table" aria-label={label}>
        <thead>
          <tr>
            {placed.map(([place, { header, figure }]) => {
              const Cell = header ? "th" : "td";
              return (
                <Cell key={place} className={figure ? "figure" : undefined}>
                  {header}
                </Cell>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {[...rows.entries()].map(([line, row]) => (
            <tr key={line}>
              {placed.map(([place, { cell, figure }]) => {
                const Cell = place === 0 ? "th" : "td";
                return (
                  <Cell key={place} scope={place === 0 ? "row" : undefined} className={figure ? "figure" : undefined}>
                    {cell(row, line)}
                  </Cell>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
