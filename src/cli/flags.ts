export const JSON_HELP = "print one JSON document a line, and nothing else";
export const RULES_HELP = "a bundled ruleset or a file";

/** For a flag that may be given again and again. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
