about: A mage is stunned until immune, is slowed twice, cleanses, and runs out of mana.
rules: ../rules/control.yaml
characters: [mage]
steps:
  - { request: { type: move, gait: walk } }
  - { request: { type: act, action: cleanse }, refused: unmet }
  - { after: 1s, send: { type: apply, effect: stun }, until: { states.gait: walk }, takes: 4s }
  - { after: 1s, send: { type: apply, effect: stun }, until: { states.gait: walk }, takes: 2s }
  - { after: 1s, send: { type: apply, effect: stun }, until: { states.gait: walk }, takes: 1s }
  - { send: { type: apply, effect: stun }, refused: immune }
  - { send: { type: apply, effect: slow, source: hamstring, strength: 0.3 }, expect: { speed.now: 105 } }
  - { send: { type: apply, effect: slow, source: frost, strength: 0.6, duration: 3s }, expect: { speed.now: 60 } }
  - { after: 3s, expect: { speed.now: 105 } }
  - { at: 27.9s, send: { type: apply, effect: stun }, refused: immune }
  - { at: 28s, send: { type: apply, effect: stun }, ok: true, expect: { stats.stunTime: 2000 } }
  - { send: { type: apply, effect: slow, strength: 0.5 } }
  - { request: { type: act, action: frostbolt }, refused: stun }
  - { after: 1s, request: { type: act, action: cleanse }, expect: { speed.now: 150 } }
  - { repeat: 4, after: 2s, request: { type: act, action: frostbolt }, ok: true }
  - { after: 2s, request: { type: act, action: frostbolt }, refused: lacking, expect: { gauges.mana.value: 8 } }
  - { after: 3s, expect: { gauges.mana.value: 11 } }
  - { after: 5s, expect: { gauges.mana.value: 31 } }
