/** How often each thing has come up, by heading. */
export function newTally() {
  const counts = {};
  const count = (heading, name) => counts[heading]?.[name] ?? 0;
  return {
    count,
    add(heading, name) {
      counts[heading] ??= {};
      counts[heading][name] = count(heading, name) + 1;
    },
    toString: () =>
      Object.keys(counts)
        .sort()
        .map((heading) => {
          const rarestLast = Object.entries(counts[heading]).sort((a, b) => b[1] - a[1]);
          return `${heading}: ${rarestLast.map((pair) => pair.join(" ")).join(", ")}`;
        })
        .join("\n\n"),
  };
}
