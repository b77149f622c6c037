/** Some numbers, of hits, forces or states, each with its chance. */
export interface Spread {
  readonly to: number[];
  readonly chances: number[];
}

/** Neighbours are often the same, as when more hits can destroy no more, and are then kept as one. */
export function include({ to, chances }: Spread, item: number, chance: number): void {
  const last = to.length - 1;
  if (last >= 0 && to[last] === item) (chances[last] as number) += chance;
  else {
    to.push(item);
    chances.push(chance);
  }
}
