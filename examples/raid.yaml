# An orc raid on a walled elven village: casus fight examples/raid.yaml
rules: empire
terrain: forest
attacker:
  faction: orcs
  units: { infantry: 120, cavalry: 40 }
  heroes: [commander]
  modifiers:
    - { name: War Horn, stat: atk, unit: cavalry, magnitude: 20%, stacking: multiplicative }
defender:
  faction: elves
  units: { infantry: 30, ranged: 100 }
  walls: 3
  resources: { food: 1000, wood: 600, gold: 150 }
