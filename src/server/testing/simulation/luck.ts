import { seeded } from "../../../core/random.js";

/** Each plot has its own, so that what one draws never shifts another's draws. */
export function luckOf(seed) {
  const { below } = seeded(seed);
  return {
    between: (least, most) => least + below(most - least + 1),
    chance: (share) => below(1000) < share * 1000,
    /** Undefined from an empty list. */
    pick: (list) => list[below(Math.max(1, list.length))],
    shuffled: (list) =>
      list
        .map((item) => ({ item, place: below(2 ** 30) }))
        .sort((a, b) => a.place - b.place)
        .map(({ item }) => item),
  };
}
