about: A thief sprints until he drops, is tied by a guard, and works himself free.
rules: roleplay
characters: [thief, guard]
steps:
  - { at: 0, send: { type: move, gait: sprint } }
  - { at: 0, who: guard, send: { type: move, gait: jog } }
  - { at: 12s, send: { type: act, action: jump }, ok: {} }
  - { at: 27s, expect: { states.stamina: exhausted, states.mobility: incapacitated, speed.now: 100 } }
  - { at: 28s, send: { type: act, action: jump }, refused: exhausted }

  - { at: 35s, send: { type: move, gait: idle } }
  - { at: 35s, who: guard, send: { type: move, gait: idle } }
  - { at: 36s, send: { type: tie, by: guard }, ok: {} }
  - { at: 41s, expect: { states.bonds: tied, weapons: stowed } }

  # Reconnecting does not remove the rope, and a client cannot ask for that either.
  - { at: 45s, relog: true, expect: { states.bonds: tied } }
  - { at: 46s, request: { type: untie }, refused: forbidden }

  - { at: 50s, request: { type: struggle }, ok: {} }
  - { at: 1m20s, expect: { states.bonds: free, states.mobility: incapacitated, timers.struggle: null } }
  - { at: 2m, expect: { states.stamina: normal, states.mobility: able } }
