# Vanguard counters box at 1.3, and box fires back at 0.7.
rules: galaxy
attacker:
  formation: vanguard
  units: { fighter: 200, destroyer: 30, scout: 60, bomber: 20, carrier: 5 }
defender:
  formation: box
  units: { fighter: 150, cruiser: 60, corvette: 50, ballista: 20, frigate: 30 }
