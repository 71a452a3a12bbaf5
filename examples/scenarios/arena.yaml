about: A mage and a knight fight a rival knight, who falls to a burn.
rules: ../rules/arena.yaml
characters:
  - { id: mage, team: blue }
  - { id: knight, team: blue }
  - { id: rival, team: red, stats: { level: 6 } }
steps:
  - { send: { type: flag, name: mage, on: true } }
  - { send: { type: wear, slot: feet, item: { add: { tenacity: 0.25 } } } }
  - { who: knight, send: { type: flag, name: knight, on: true } }
  - { who: rival, send: { type: wear, slot: hand, item: { add: { leech: 0.5 }, flags: [knight] } } }
  - { who: rival, expect: { gauges.health.value: 200, stats.power: 20, stats.armour: 100 } }

  - about: A cast is paid for as it lands. It deals 3 × 10, and then burns for 2 a second.
    request: { type: begin, activity: fireball, target: rival }
    expect: { gauges.mana.value: 100 }
  - { request: { type: act, action: ward, target: mage }, refused: fireball }
  - { at: 2s, expect: { gauges.mana.value: 70 }, cued: { type: dealt, victim: rival, lost: 30 } }
  - { at: 5s, who: rival, expect: { gauges.health.value: 164 } }
  - { request: { type: begin, activity: fireball, target: rival }, refused: cooldown }

  - about: A barrier takes 30 of a strike of 40. Only the other 10 feed the rival's lifesteal.
    request: { type: act, action: ward, target: mage }
    ok: true
  - { request: { type: act, action: ward, target: knight }, refused: recovering }
  - { who: rival, request: { type: act, action: strike, target: mage }, expect: { gauges.health.value: 169 } }
  - { expect: { gauges.health.value: 90, tags: { lacks: barrier } }, cued: { type: shielded, amount: 30 } }
  - { at: 6s, request: { type: act, action: ward, target: rival }, refused: unmet }

  - about: Armour halves a strike to 20. Lifesteal gives 10, thorns take 5, and those 5 feed nobody.
    who: rival
    request: { type: act, action: strike, target: knight }
    expect: { gauges.health.value: 174 }
  - { who: knight, expect: { gauges.health.value: 80 } }

  - about: A stun ends a cast, which then costs nothing. Tenacity cuts it from 2 s to 1.5 s.
    request: { type: begin, activity: fireball, target: rival }
    ok: true
  - { at: 7s, who: rival, request: { type: act, action: bash, target: mage }, ok: true }
  - { expect: { gauges.mana.value: 60 }, cued: { type: interrupted, reason: stun } }
  - { until: { tags: { lacks: stun } }, takes: 1.5s }
  - about: The second charge is there at once, and the third 10 s after the first was spent.
    who: rival
    request: { type: act, action: bash, target: knight }
    ok: true
  - { at: 16.9s, who: rival, request: { type: act, action: bash, target: knight }, refused: lacking }
  - { at: 17s, who: rival, request: { type: act, action: bash, target: knight }, ok: true }

  - about: The knight's aura adds 5 power, and a staff makes every hit critical.
    who: knight
    send: { type: act, action: inspire, target: mage }
    ok: true
  - { send: { type: wear, slot: hand, item: { add: { crit: 1 } } }, expect: { stats.power: 15 } }
  - { request: { type: begin, activity: fireball, target: rival }, ok: true }
  - { at: 19s, who: rival, expect: { gauges.health.value: 84 } }
  - { who: knight, send: { type: kill } }
  - { expect: { stats.power: 10 }, cued: { type: effectEnded, effect: inspired, reason: gone } }

  - about: The burn leaves 75, and the next fireball 15. After a fall, the second burn kills, and the mage gains a level.
    at: 23s
    request: { type: begin, activity: fireball, target: rival }
    ok: true
  - { at: 25s, who: rival, expect: { gauges.health.value: 15 } }
  - { who: rival, send: { type: damage, amount: 11, kind: environmental }, until: { states.life: dead }, takes: 2s }
  - { cued: { type: killed, victim: rival }, expect: { stats.level: 2, stats.power: 12, gauges.health.max: 120 } }
