# A climbing game, made from the roleplay preset without any code.
extends: roleplay
flags: [highAltitude]

needs:
  oxygen:
    start: 100
    every: 1s
    rates:
      - { when: [bottledOxygen], perSecond: 1.25 }
      - { when: [highAltitude], perSecond: -0.5 }
      - { perSecond: 2 }
    bands:
      dizzy: { atMost: 60, leaveAbove: 70, speed: 0.8 }
      hypoxic: { atMost: 25, leaveAbove: 35, speed: 0.5, damage: { amount: 2, every: 3s } }

effects:
  bottledOxygen: { duration: 1 min }

regions:
  rope:
    initial: unclipped
    states:
      unclipped: {}
      clipped: { speed: 0.9 }
      dangling: { speed: 0.1, blocks: [act, sleep], duration: 20s }
