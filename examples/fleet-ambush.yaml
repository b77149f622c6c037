# A strike force comes at a slow line from the side, and the line turns into a box.
rules: galaxy
attacker:
  formation: vanguard
  role: tactical
  approach: east
  units: { fighter: 60, destroyer: 8 }
  gems: { fighter: [ruby, sapphire] }
  traits: [predator_pounce, necrotic_bite]
  orders:
    - { round: 1, ability: alpha_strike }
    - { round: 2, ability: focus_fire, position: front }
defender:
  formation: line
  facing: north
  assignments:
    - { unit: cruiser, position: front, count: 20 }
    - { unit: cruiser, position: front, count: 4, hp: 150 }
    - { unit: ballista, position: back, count: 12 }
    - { unit: drone, position: support, count: 10 }
  orders:
    - { round: 2, formation: box, seconds_before: 600 }
    - { round: 3, retreat: true }
