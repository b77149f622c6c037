rules: rules.yaml
weather: gale
attacker:
  faction: corsairs
  units: { longboat: 60, xebec: 25, fire_sloop: 10 }
defender:
  faction: admiralty
  units: { gun_brig: 30, ram_galley: 15, ironclad: 2 }
  heroes: [pilot]
  resources: { timber: 4000, silver: 2500 }
