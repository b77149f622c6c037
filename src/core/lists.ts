/** The item at an index that the caller knows to exist. */
export function at<T>(list: ArrayLike<T>, index: number): T {
  const item = list[index];
  if (item === undefined) throw new RangeError(`no item ${index} in a list of ${list.length}`);
  return item;
}

/** The entry under an id that validation has already checked. */
export function entry<T>(table: Readonly<Record<string, T>>, id: string): T {
  const found = table[id];
  if (found === undefined) throw new RangeError(`no entry "${id}"`);
  return found;
}

export function sum(numbers: readonly number[]): number {
  let total = 0;
  for (const number of numbers) total += number;
  return total;
}

export function sumBig(numbers: readonly bigint[]): bigint {
  let total = 0n;
  for (const number of numbers) total += number;
  return total;
}

/** A list that engines store as bare floats from the start, so that hot loops meet one layout. Quicker than a typed array. */
export function floatList(length: number, fill: (index: number) => number = () => 0): number[] {
  const list = [0.5];
  list.pop();
  for (let i = 0; i < length; i++) list.push(fill(i));
  return list;
}

/** Pairs each id with the value at the same index. */
export function byId<T>(ids: readonly string[], values: readonly T[]): Record<string, T> {
  const table: Record<string, T> = {};
  for (let i = 0; i < ids.length; i++) table[ids[i] as string] = values[i] as T;
  return table;
}

/** Orders by UTF-16 code unit, which unlike `localeCompare` is the same everywhere. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
