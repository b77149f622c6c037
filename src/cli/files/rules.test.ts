import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadRules } from "../../index.js";
import { folderWith, ROOT } from "../../testing/cli.js";
import { findGame } from "./rules.js";

async function load(files) {
  const folder = folderWith(files);
  try {
    return (await findGame("rules.yaml", folder)).rules;
  } catch (error) {
    return { ...error.toJSON(), file: error.file?.slice(folder.length + 1) };
  }
}

describe("paths", () => {
  test("are relative to the file that holds them", async () => {
    const rules = await load({
      "rules.yaml": "extends: a/b.yaml",
      "a/b.yaml": "extends: ..\\c.json",
      "c.json": '{"extends": "empire-pvp"}',
    });
    expect(rules.hash).toBe(loadRules("empire-pvp").hash);
  });

  const chain = (links) =>
    Object.fromEntries(
      Array.from({ length: links }, (_, i) => [
        i ? `${i}.yaml` : "rules.yaml",
        `extends: ${i + 1 < links ? `${i + 1}.yaml` : "empire"}`,
      ]),
    );

  test.each([
    [
      { "rules.yaml": "extends: b.yaml", "b.yaml": "\nextends: ./rules.yaml" },
      { code: "cycle", file: "b.yaml", line: 2 },
    ],
    [{ "rules.yaml": "extends: gone.yaml" }, { code: "unreadable_file", path: "extends", file: "rules.yaml" }],
    [
      { "rules.yaml": "extends: b.yaml", "b.yaml": "extends: empire\nties: nobody" },
      { path: "ties", file: "b.yaml", line: 2 },
    ],
    [{ "rules.yaml": "extends: empire\nunits:\n" }, { code: "syntax", path: "units" }],
    [chain(16), { name: "custom" }],
    [chain(17), { code: "limit_exceeded" }],
    [chain(40), { code: "limit_exceeded" }],
  ])("case %#", async (files, expected) => {
    expect(await load(files)).toMatchObject(expected);
  });
});

describe("a unit table", () => {
  const withTable = (table) => load({ "rules.yaml": "extends: empire\nunits: units.csv", "units.csv": table });
  const units = { war_dog: { atk: 2.5, def: 1200, cost: { gold: 3 } }, ogre: { class: "giant", atk: 40, def: 30 } };

  test.each([
    ["commas", "id,class,atk,def,cost.gold\nwar_dog,,2.5,1200,3\nogre,giant,40,30,\n"],
    ["semicolons and decimal commas", "id;class;atk;def;gold\nwar_dog;;2,5;1.200;3\nogre;giant;40;30;-"],
    ["tabs", "id\tclass\tatk\tdef\tgold\nwar_dog\t\t2,5\t1 200\t3\nogre\tgiant\t40\t30\t\n"],
    ["quotes", '"id","class","atk","def","gold"\n"war_dog","","2.50","1,200","3"\n"ogre","giant","40.000","30",""\n'],
    [
      "a title and empty rows",
      'sep=;\nOur "units", v2\n;;;;\n\n Unit ; CLASS;Atk;DEF;Gold Cost\n\nWar Dog;;2,5;1200;3\n;;;;\nOGRE;Giant;40;30;\n\n',
    ],
    ["empty columns", ",id,class,atk,def,gold,,\n,war-dog,,2.5,1200,3,,\n,ogre,giant,40,30,,,\n"],
    [
      "UTF-16",
      Buffer.from(
        "\ufeffname\tclass\tatk\tdef\tgold\r\nwar dog\t\t2.5\t1200\t3\r\nogre\tgiant\t40\t30\t\r\n",
        "utf16le",
      ),
    ],
  ])("with %s reads as the clean one", async (_, table) => {
    expect(await withTable(table)).toEqual(loadRules({ extends: "empire", units }));
  });

  test("carries names and meta along, and may change only some fields", async () => {
    const { units } = await withTable('id,name,atk,meta.icon,Notes\ninfantry,"Foot, heavy",11,007,ok\n');
    expect(units.infantry).toMatchObject({ atk: 11, def: 15, meta: { name: "Foot, heavy", icon: "007", notes: "ok" } });
  });

  test.each([
    ["", undefined, "nothing in it"],
    ["ogre,40,30\n", undefined, "no header"],
    ["id,atk,def\n", 1, "no unit below"],
    ["Title\nid,atk,deff\nogre,1,1\n", 2, 'did you mean "def"'],
    ["id,atk,def,ATK\nogre,1,1,1\n", 1, "twice"],
    ["id,atk,def\nogre,1,1\n\nOgre,2,2\n", 4, "on line 2 already"],
    ["id,atk,def\nogre,2,5,1\n", 2, "decimal comma"],
    ["id,atk,def,gold\nogre,2,5,1,\n", 2, "decimal comma"],
    ["id;atk;def\nogre;1,500;1\n", 2, "write 1,5000 or 1500"],
    ["id;atk;def\nogre;1.500;1\n", 2, "could be a decimal or thousands"],
    ["id,atk,def,gold\nogre,1,1", 2, "cut off"],
    ['id,atk,def\nimp,1,1\nogre,"1', 3, "quote"],
    ["id,class,atk,def\nogre,giant.,1,1\n", 2, "ends in punctuation"],
    ["id,atk,def\nimp,1,1\n\nid,atk,def,gold\nogre,1,1,1\n", 4, "second header"],
    [`id,atk,def\n${"imp,1,1\n".repeat(300)}`, 258, "more than 256 units"],
    ["id,atk,def\n,1,1\n", 2, "names no unit"],
    ["id,atk,def\nimp,1,1\nogre,#REF!,1\n", 3, "units.ogre.atk: must be a number"],
    ["id,atk,def\nimp,1,1\nogre,1,\n", 3, "units.ogre.def: is required"],
    ["id,atk,def\nimp,1,1\nTotal,1,1\n", 3, "reserved"],
    [Buffer.from("PK\x03\x04"), undefined, "save a sheet as CSV"],
  ])("bad table %# names its fault", async (table, line, message) => {
    const error = await withTable(table);
    expect([error.file, error.line, error.message]).toEqual(["units.csv", line, expect.stringContaining(message)]);
  });
});

test("the example game has classes and tiers, and shares no name with Empire", async () => {
  const { rules } = await findGame("rules.yaml", join(ROOT, "examples/tidewar"));
  const tables = ["units", "factions", "terrains", "weathers", "stances", "heroes", "npcs"];
  const namesOf = (game) => [...game.resources, ...tables.flatMap((table) => Object.keys(game[table]))];
  expect(namesOf(rules).filter((name) => namesOf(loadRules("empire")).includes(name))).toEqual([]);
  expect(new Set(Object.values(rules.units).map((unit) => `${unit.class} ${unit.meta.tier}`)).size).toBe(12);
});
