# A naval game: four classes of ship in three tiers, with the ships themselves in a spreadsheet.
name: tidewar
model: ratio
resources: [timber, canvas, silver]
units: units.csv

# By class, so twelve ships need only these cells.
matchups:
  ram: { gunboat: 1.4, fireship: 5/7 }
  gunboat: { boarder: 1.4, ram: 5/7 }
  boarder: { fireship: 1.4, gunboat: 5/7 }
  fireship: { ram: 1.4, boarder: 5/7, ironclad: 1 } # Iron does not burn.

modifier_clamp: { min: 0.25, max: 2.5 }

losses:
  winner: { inverse: 25%, min: 3%, max: 25% }
  losing_attacker: { base: 35%, slope: 20%, max: 85% }
  losing_defender: { base: 25%, slope: 15%, max: 60% }

plunder:
  share: { base: 15%, slope: 10%, max: 60% }
  protected: 30%

factions:
  corsairs:
    modifiers: [{ name: Grappling Drill, stat: atk, unit: boarder, magnitude: 12% }]
  admiralty:
    modifiers: [{ name: Line Discipline, stat: power, unit: gunboat, magnitude: 8% }]
  islanders:
    modifiers: [{ name: Home Waters, stat: def, magnitude: 5% }]

terrains:
  open_sea: {}
  shoals:
    modifiers: [{ stat: power, unit: ram, magnitude: -15% }]
weathers:
  calm: {}
  gale:
    modifiers: [{ stat: power, unit: fireship, magnitude: 25% }]
    loss_multiplier: 1.2
heroes:
  pilot:
    enemy_modifiers: [{ stat: power, magnitude: -5% }]
  shipwright: { loss_multiplier: 0.85 }
defaults: { terrain: open_sea, weather: calm }

npcs:
  smugglers_cove:
    size: { min: 8, max: 16 }
    composition: { longboat: 3, gun_punt: 1 }
    rewards: { canvas: { min: 40, max: 90 }, silver: { min: 60, max: 150 } }
    respawn_seconds: 2700
