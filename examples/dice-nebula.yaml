# A space combat in a nebula, where the defender has +1. Try `casus odds` on it, and `casus fight`.
rules: ti4
seed: 7
nebula: true
attacker:
  faction: sardakk_norr
  units: { dreadnought: 2, carrier: 1, fighter: 4 }
  effects: [morale_boost, direct_hit]
  retreat: { odds_below: 20% }
defender:
  units: { dreadnought: 1, cruiser: 2, destroyer: 2, pds: 1 }
  upgrades: [destroyer]
  effects: [duranium_armor]
