rules: rules.yaml
seed: 1
attacker:
  faction: corsairs
  units: { frigate: 1, sloop: 1, gunboat: 3 }
  effects: [weather_gauge, fire_ship]
defender:
  faction: crown
  units: { man_of_war: 1, sloop: 2, fort: 1 }
