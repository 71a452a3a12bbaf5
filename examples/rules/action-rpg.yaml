# Combat as in an action RPG: stamina that can be overspent, poise, and meters that fill to bleeding and poison.
extends: blank # it has no built-in stamina, so the name is free for a need
health: { max: 1100 }
damage: { kinds: { slash: {}, venom: {} } }

needs:
  stamina:
    min: -50
    max: 160
    rates:
      - { when: [sprinting], perSecond: -10 }
      - { perSecond: 45, delay: 700ms }
    bands:
      spent: { atMost: 0, blocks: [act], onEnter: [{ type: apply, effect: winded }] }
  poise:
    max: 60
    hud: never
    rates: [{ fillIn: 100ms, delay: 5s }]
    bands:
      broken:
        atMost: 0
        onEnter: [{ type: apply, effect: staggered }, { type: set, gauge: poise, value: maxOf(poise) }]
  bleed: { start: 0, hud: whenChanged, rates: [{ perSecond: -5 }] }
  venom: { start: 0, hud: whenChanged, rates: [{ when: [poisoned], emptyIn: 3m }, { perSecond: -5 }] }

actions:
  light: { costs: { stamina: 25 } }
  heavy: { costs: { stamina: 70 } }
  roll: { costs: { stamina: 28 }, effect: invincible }

effects:
  invincible: { duration: 400ms }
  winded: { duration: 3s, fastest: jog }
  staggered: { duration: 1s, fastest: idle, blocks: [act] }
  poisoned: { duration: 3m, healScale: 0.5, damage: { amount: 3, every: 1s, kind: poison } }

modifiers:
  vulnerable: # no `when`, so it always holds
    on:
      damaged:
        - if: cue.direct and cue.kind != 'true'
          type: adjust
          gauge: poise
          amount: -cue.amount / 2
        - if: cue.kind == 'slash'
          do:
            - { type: adjust, gauge: bleed, amount: 33 }
            - if: bleed == maxOf(bleed)
              do:
                - { type: damage, amount: maxOf(health) * 0.3, kind: "true", by: other }
                - { type: set, gauge: bleed, value: 0 }
        - if: cue.kind == 'venom' and not poisoned
          do:
            - { type: adjust, gauge: venom, amount: 40 }
            - { if: venom == maxOf(venom), type: apply, effect: poisoned, by: other }

public: [staggered, poisoned]
cycles: [stamina.spent] # holding sprint runs out of breath again and again
