# A whole tactical action with three players. Red is active, so it attacks: Blue in space, and both on the ground.
rules: ti4
seed: 4
place: system
check_capacity: true
active_player: red
planets:
  - { name: abyz, landing: { infantry: 3 }, bombardment: { dreadnought: 2 } }
  - { name: fria, landing: { infantry: 1, mech: 1 } }
players:
  - name: red
    units: { dreadnought: 2, carrier: 1, cruiser: 1, infantry: 4, mech: 1 }
    effects: [plasma_scoring]
  - name: blue
    units: { cruiser: 2 }
    planets: { abyz: { infantry: 3 } }
    retreat:
      round: 2
      adjacent: [{ name: lodor, friendly: true }]
  - name: green
    planets: { fria: { infantry: 1, pds: 1 } }
