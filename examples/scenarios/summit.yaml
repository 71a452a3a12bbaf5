about: A climber runs short of air, opens a bottle, slips and comes down.
rules: ../rules/mountain.yaml
characters:
  - { id: climber, max: { stamina: 80 } }
steps:
  - { at: 10s, send: { type: flag, name: highAltitude, on: true } }
  - { at: 10s, send: { type: enter, region: rope, state: clipped } }
  - { at: 1m30s, expect: { states.oxygen: dizzy, gauges.oxygen.value: 60 } }
  - { at: 2m40s, expect: { states.oxygen: hypoxic } }
  - { at: 3m10s, send: { type: apply, effect: bottledOxygen }, ok: {} }
  - { at: 4m10s, expect: { states.oxygen: ok, gauges.oxygen.value: 85 } }
  - { at: 4m20s, send: { type: enter, region: rope, state: dangling } }
  - { at: 4m25s, send: { type: act, action: jump }, refused: dangling }
  - { at: 5m, send: { type: flag, name: highAltitude, on: false } }
  - { at: 6m, expect: { states.rope: unclipped, states.life: alive, gauges.oxygen.value: 100 } }
