/** One measured figure against its target. */
export interface Finding {
  label: string;
  /** The figure with what it rests on, such as "0.8× (4.4 against 5.6 µs)". */
  measured: string;
  target: string;
  holds: boolean;
}

/** A batch of work. It returns how many battles, or other items, it did. */
export type Batch = () => number;

export interface Race {
  /** The median of our time over the baseline's. */
  ratio: number;
  oursMicros: number;
  baselineMicros: number;
}

function microsEach(batch: Batch): number {
  const start = performance.now();
  const count = batch();
  return (1000 * (performance.now() - start)) / count;
}

/** Times two batches in turns, so that a machine whose speed drifts slows both alike. The first turns only warm up. */
export function race(ours: Batch, baseline: Batch, turns = 21): Race {
  const races = Array.from({ length: turns + 4 }, () => {
    const [oursMicros, baselineMicros] = [microsEach(ours), microsEach(baseline)];
    return { ratio: oursMicros / baselineMicros, oursMicros, baselineMicros };
  }).slice(4);
  const median = races.sort((a, b) => a.ratio - b.ratio)[turns >> 1];
  if (!median) throw new RangeError("a race needs a turn");
  return median;
}

/** A batch that does `work` on each item, and keeps the result alive so that the work cannot be optimised away. */
export function each<T>(items: readonly T[], work: (item: T) => unknown): Batch {
  return () => items.filter((item) => work(item)).length;
}

const times = ({ oursMicros, baselineMicros }: Race) => `(${micros(oursMicros)} against ${micros(baselineMicros)} µs)`;
const micros = (value: number) => Number(value.toPrecision(3)).toLocaleString("en");

export function atMost(label: string, result: Race, most: number): Finding {
  const measured = `${result.ratio.toFixed(2)}× the time ${times(result)}`;
  return { label, measured, target: `at most ${most}×`, holds: result.ratio <= most };
}

/** Without `least`, the figure is only reported. */
export function faster(label: string, result: Race, least?: number): Finding {
  const measured = `${(1 / result.ratio).toFixed(1)}× faster ${times(result)}`;
  return { label, measured, target: least ? `at least ${least}×` : "", holds: 1 / result.ratio >= (least ?? 0) };
}
