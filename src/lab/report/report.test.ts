import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { balance, balanceCsv, balanceHtml } from "../index.js";
import { flawed } from "../testing/games.js";

const NAMES = ['<script>alert("x")</script>', "=cmd|'a'!a1", "@sum(a1)", "1e3"];
const units = Object.fromEntries(NAMES.map((name) => [name, { atk: 1, def: 1, cost: { coin: 10 } }]));
const report = balance(flawed({ name: "</title><img src=x>", units }));

test("the page leads with its findings, loads nothing, and keeps names as text", () => {
  const page = balanceHtml(report);
  const tags = new Set(page.match(/(?<=<)[a-z]+/g));
  expect(["script", "img", "link"].filter((tag) => tags.has(tag))).toEqual([]);
  expect(page).toContain("&#60;script&#62;alert");
  expect(page).not.toMatch(/https?:|undefined|NaN/);
  expect(page.indexOf("never worth building")).toBeLessThan(page.indexOf("<table"));
  expect([tags.has("polyline"), page.includes("background: rgb(var(--down)")]).toEqual([true, true]);
});

test("in the CSV, text stays text and numbers stay numbers", () => {
  const rows = parse(balanceCsv(report), { bom: true, columns: true });
  const names = new Set(rows.filter(({ table }) => table === "Units at equal cost").map(({ row }) => row));
  expect([...names].slice(3)).toEqual([NAMES[0], "'=cmd|a!a1", "'@sum(a1)", "'1e3"]);
  const { value } = rows.find(({ row, column }) => row === "rock" && column === "paper");
  expect(value).toBe(String(report.matchups[0].margins[0][1]));
  expect(Number(value)).toBeLessThan(0);
});
