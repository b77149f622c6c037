# A small game of sail with six-sided dice.
name: broadsides
model: dice
faces: 6
resources: [gold]
units: units.csv
barrage_targets: [gunboat]

effects:
  weather_gauge:
    does: [{ at: start_of_combat, place: space, role: attacker, rolls: [combat], modifier: 1 }]
  raking_fire:
    does: [{ rolls: [combat], units: [frigate], natural: { from: 6, extra_hits: 1 } }]
  fire_ship:
    uses: 1
    does:
      [{ at: start_of_round, place: space, needs: { units: [gunboat] }, units: [warship], produce_hits: { hits: 1 } }]
  carpenters:
    does: [{ at: after_hits, repair: { count: 1, rested: true } }]

factions:
  corsairs: { effects: [raking_fire] }
  crown: { effects: [carpenters] }
