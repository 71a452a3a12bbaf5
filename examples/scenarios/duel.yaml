about: A mage duels a knight. Who falls, and how soon?
rules: { extends: ../rules/arena.yaml, stats: { crit: 25% } }
characters: [{ id: mage, stats: { level: 7 } }, { id: knight, stats: { level: 3 } }]
steps:
  - { who: mage, send: { type: flag, name: mage, on: true } }
  - { who: knight, send: { type: flag, name: knight, on: true } }
  - until: { states.life: dead }
    anyOf: [mage, knight]
    within: 1m
    steps: # once a second, each tries its moves in this order
      - { who: mage, request: { type: begin, activity: fireball, target: knight } }
      - { who: mage, request: { type: act, action: ward, target: mage } }
      - { who: knight, request: { type: act, action: bash, target: mage } }
      - { who: knight, request: { type: act, action: strike, target: mage } }
      - { after: 1s }
