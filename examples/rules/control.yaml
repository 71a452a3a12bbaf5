# Crowd control as in an arena: stuns with diminishing returns, only the strongest slow, a cleanse, and mana.
extends: blank

stats:
  stunTime: 4s / pow(2, stacks(wary)) # 4 s, then 2 s, then 1 s

needs:
  mana:
    overdraw: false
    rates:
      - { perSecond: 4, delay: 5s } # once nothing has been spent for 5 s
      - { perSecond: 1 }

effects:
  stun: { duration: stunTime, reapply: keepLonger, tags: [control], fastest: idle }
  wary: { duration: 18s, reapply: stack, maxStacks: 3 }
  # Apply it with the share of speed to take away as its `strength`, and the spell as its `source`.
  slow: { duration: 8s, speed: 0, overlap: strongest, reapply: keepStronger, tags: [control] }

modifiers:
  diminishing: # wariness lasts until 18 s after the latest stun
    on:
      effectApplied:
        - { if: cue.effect == 'stun', type: apply, effect: wary, duration: remaining(stun) + 18s }
  immune: { when: stacks(wary) == 3, blocks: [apply.stun] }

actions:
  frostbolt: { costs: { mana: 25 }, cooldown: 1.5s, refusedWhen: [stun] }
  cleanse:
    requires: count(control) > 0
    cooldown: 2m
    do: [{ type: remove, tag: control }]

public: [stun, slow, immune]
