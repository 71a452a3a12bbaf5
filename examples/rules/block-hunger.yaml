# Hunger as in a block game. Effort builds exhaustion, which uses up saturation and then food.
extends: blank
tick: 50
health: { max: 20 }
speed: { walk: { base: 4.317, rested: 0 }, run: { base: 5.612, rested: 0 } } # metres a second

stats:
  starvesTo: 1 # the health at which starving stops: 10 on easy, 1 on normal, 0 on hard

needs:
  food: { max: 20, fullAbove: 19 }
  saturation: { max: 20, start: 5, hud: never }
  exhaustion:
    max: 40
    start: 0
    hud: never
    rates: [{ when: [sprinting], perSecond: 0.5612 }] # 0.1 for each metre

actions:
  jump: { do: [{ type: adjust, gauge: exhaustion, amount: "sprinting ? 0.2 : 0.05" }] }
  attack: { do: [{ type: adjust, gauge: exhaustion, amount: 0.1 }] }

effects:
  foodPoisoning: { duration: 30s, perSecond: { exhaustion: 0.1 } }

modifiers:
  burning:
    when: exhaustion >= 4
    repeat:
      every: 50
      do:
        - { type: adjust, gauge: exhaustion, amount: -4 }
        - if: saturation > 0
          do: [{ type: adjust, gauge: saturation, amount: -1 }]
          else: [{ type: adjust, gauge: food, amount: -1 }]
  overfed: # saturation is never above food
    when: saturation > food
    onEnter: [{ type: set, gauge: saturation, value: food }]
  healing:
    when: food >= 18 and health < maxOf(health)
    repeat:
      every: 4s
      do: [{ type: heal, amount: 1 }, { type: adjust, gauge: exhaustion, amount: 6 }]
  hungry: { when: food <= 6, fastest: walk }
  starving:
    when: food == 0
    repeat:
      every: 4s
      do: [{ if: health > starvesTo, type: damage, amount: 1, kind: "true" }]
