import { expect } from "vitest";
import { at } from "../../src/server/testing/games.js";
import { expectAccessible, expectText, MARKUP, PHONE } from "../testing/browser.js";
import { button, field, region } from "../testing/calculator.js";
import { campaignTest, openSection } from "../testing/campaign.js";
import { screenshots } from "../testing/screenshots.js";

const share = { base: "30%" };

/** A game without factions, walls, stances, research or a Tower, where players are unknown until met. */
const test = campaignTest({
  name: MARKUP,
  rules: {
    name: "reef",
    model: "ratio",
    resources: ["pearls"],
    units: { eel: { atk: 3, def: 2, cost: { pearls: 2.5 }, meta: { name: MARKUP } }, crab: { atk: 1, def: 5 } },
    losses: { winner: { base: "5%" }, losing_attacker: share, losing_defender: share },
    terrains: { shallows: {}, kelp: { loss_multiplier: 0.5 } },
    defaults: { terrain: "shallows" },
    npcs: { wreck: { size: { min: 3, max: 5 }, composition: { crab: 1 } } },
  },
  map: { region_size: 6, players_per_region: 2, npcs: { wreck: 3 }, terrain: { shallows: 1, kelp: 1 } },
  war: { pacts: { war_needed_for: "nothing" } },
  hosted: { rules: [] },
  settings: { intel: "met", player_attacks: "march" },
});

test("a studio's world gets its own forms; an unknown enemy is marched on, and an ally relieved", async ({
  enter,
  game,
}) => {
  const player = await game.player({ name: "Nix", grant: { units: { eel: 500 } } });
  const [ally, enemy] = [await game.player({ name: "Orla" }), await game.player({ name: "Pell" })];
  const { alliance } = await player.post("/game/alliances", { name: "Tide" });
  await player.post("/game/alliance/invitations", { player_id: ally.id });
  await ally.post(`/game/alliances/${alliance.id}/join`, {});

  const page = await enter(player, "#/campaign/army", { viewport: PHONE });
  await expectText(page.getByRole("form", { name: MARKUP }), "13 Pearls");
  const sections = await page.getByRole("navigation", { name: "Campaign" }).getByRole("link").allTextContents();
  expect(sections).toEqual(["Map", "Marches", "Army", "Diplomacy", "History", "Account"]);

  await openSection(page, "Map");
  await page.getByRole("link", { name: "East: region 1" }).click();
  await region(page, "Region 1").getByRole("link", { name: /^Pell/ }).click();
  await page.getByText("you go in blind").waitFor();
  expect(await page.getByRole("radio", { name: "At once" }).count()).toBe(0);
  await field(page, MARKUP).fill("10");
  await expectAccessible(page);
  await screenshots(page, "campaign-studio");
  await button(page, "March").click();
  await page.getByText("Your army is on its way.").waitFor();
  await game.advance(3600);

  await enemy.post("/game/marches", at(ally, { crab: 5 }, { mission: "siege" }));
  await game.advance(1800);
  await page.reload();
  await openSection(page, "Diplomacy");
  await page.getByRole("link", { name: "Relieve" }).click();
  await button(page, "March").click();
  await page.getByText("Your army is on its way.").waitFor();
  await game.advance(1800);
  await page.getByText("Your army has won a fight.").waitFor();
  expect((await ally.me()).besieged_by).toBeNull();
  await openSection(page, "History");
  await expectText(region(page, "Your fights"), /You fell on the camp of Pell.*You marched on Pell/s);
  expect(await page.locator("img").count()).toBe(0);
});
