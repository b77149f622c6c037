// Inside the server a time is a count of milliseconds since 1970. Game time runs at the world's speed; tokens, keys and
// retention go by real time.

export const SECOND_MS = 1000;
export const HOUR_MS = 3600 * SECOND_MS;

/** Where game time stood at one real instant, and how fast it has run since. */
export interface GameClock {
  readonly realAt: number;
  readonly gameAt: number;
  readonly speed: number;
}

export const gameTime = ({ realAt, gameAt, speed }: GameClock, real: number): number =>
  gameAt + Math.floor((real - realAt) * speed);

export const iso = (time: number): string => new Date(time).toISOString();
export const isoOrNull = (time: number | null | undefined): string | null => (time == null ? null : iso(time));

export function earliest(times: readonly (number | null | undefined)[]): number | null {
  let first: number | null = null;
  for (const time of times) if (time != null && (first === null || time < first)) first = time;
  return first;
}
