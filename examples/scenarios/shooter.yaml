about: A soldier loses a shield, a vest and a leg, makes a last stand, and is treated by two medics.
rules: ../rules/shooter.yaml
characters:
  - { id: soldier, team: blue }
  - { id: doc, team: blue }
  - { id: nurse, team: blue }
  - { id: sniper, team: red }
steps:
  - { who: doc, send: { type: flag, name: medic, on: true } }
  - { who: nurse, send: { type: flag, name: medic, on: true } }
  - { send: { type: set, gauge: vest, value: 20 } }

  - about: The shield takes 50 of 70, and the vest 60% of the other 20.
    send: { type: damage, amount: 70, tags: [bullet], by: sniper }
    ok: { dealt: 8 }
    expect: { gauges.shield.value: 0, gauges.vest.value: 8, gauges.health.value: 92 }
  - about: The vest has only 8 left. A hit on an empty shield restarts its delay too.
    at: 3s
    send: { type: damage, amount: 20, tags: [bullet], by: sniper }
    expect: { gauges.vest.value: 0, gauges.health.value: 80 }
  - { at: 7s, expect: { gauges.shield.value: 0 } }
  - { until: { gauges.shield.value: 50 }, takes: 2s }

  - about: Of 90 to the legs, 40 pass the shield. They cripple, and take half as much health.
    send: { type: damage, amount: 90, zone: legs, tags: [bullet], by: sniper }
    expect: { states.legs: crippled, gauges.health.value: 60 }
  - { request: { type: move, gait: sprint }, expect: { speed.now: 75 } }
  - { request: { type: move, gait: idle } }

  - about: A headshot of 2 × 40 would kill, but leaves 1 health and 2 s of safety.
    at: 10s
    send: { type: damage, amount: 40, zone: head, tags: [bullet], by: sniper }
    ok: { dealt: 59 }
  - { at: 11s, send: { type: damage, amount: 500, by: sniper }, ok: { dealt: 0 } }
  - { send: { type: apply, effect: bleeding, by: sniper } }

  - about: Two medics stop the bleeding, and heal 20 a second. The legs mend at one pace, however many treat them.
    who: doc
    request: { type: begin, activity: treat, target: soldier }
    ok: true
  - { who: nurse, request: { type: begin, activity: treat, target: sniper }, refused: unmet }
  - { who: nurse, request: { type: begin, activity: treat, target: soldier }, ok: true }
  - { at: 14s, expect: { gauges.health.value: 61, gauges.legs.value: 30, states.legs: ok } }
  - about: Of 120 healed in 6 s, 21 are left over.
    at: 17s
    expect: { gauges.health.value: 100, gauges.overhealth.value: 21 }
    cued: { type: healed, by: nurse, times: 5 }
  - { who: doc, request: { type: cancel } }
  - { who: nurse, request: { type: cancel } }

  - about: Overhealth fades from 5 s later. Bleeding takes 10 of it, and none of the shield.
    send: { type: apply, effect: bleeding, by: sniper }
  - { at: 22s, expect: { gauges.overhealth.value: 11, gauges.shield.value: 50, gauges.health.value: 100 } }
  - { at: 25s, expect: { gauges.overhealth.value: 5 } }

  - about: There is no second last stand within a minute.
    send: { type: damage, amount: 110, zone: head, tags: [bullet], by: sniper }
    expect: { states.life: dead }
  - { who: sniper, cued: { type: killed, victim: soldier } }
