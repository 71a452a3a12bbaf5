about: Something is in the corridor, and there is one locker for two people.
rules: horror
seed: 7
characters: [mara, finn]
steps:
  - { at: 0, addSpot: { id: locker, kind: locker, slots: 1 } }
  - { at: 2s, send: { type: stressor, source: monster, perSecond: 4 } }
  - { at: 2s, who: finn, send: { type: stressor, source: monster, perSecond: 4 } }
  - { at: 14s, send: { type: hide, spot: locker }, ok: {} }
  - { at: 15s, who: finn, send: { type: hide, spot: locker }, refused: occupied }
  - { at: 15s, who: finn, send: { type: move, gait: sprint } }

  # The locker takes the blow; the fright gets through.
  - { at: 20s, send: { type: damage, amount: 15 }, ok: { dealt: 0 }, expect: { states.hiding: hidden } }
  - { at: 22s, send: { type: stressor, source: monster, perSecond: 0 } }
  - { at: 24s, who: finn, send: { type: damage, amount: 45 }, ok: { dealt: 45 }, expect: { states.stress: catatonic } }
  - { at: 26s, who: finn, send: { type: stressor, source: monster, perSecond: 0 } }
  - { at: 30s, who: finn, send: { type: move, gait: idle } }
  - { at: 34s, who: finn, send: { type: flag, name: safeZone, on: true } }
  - { at: 50s, send: { type: unhide }, ok: {} }
  - { at: 1m, expect: { states.hiding: exposed, states.stress: calm, gauges.health.value: 100 } }
