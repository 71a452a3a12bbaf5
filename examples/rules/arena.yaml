# An arena with two classes: a mage who casts and shields, and a knight who drains life, stuns and inspires.
extends: blank
flags: [mage, knight] # the game sets one
health: { max: 80 + 20 * level }

stats:
  level: 1 # the game gives it to `spawn`, and a kill raises it
  power: 8 + 2 * level
  # Classes and gear add to these.
  armour: 0
  crit: 0%
  leech: 0%
  thorns: 0%
  tenacity: 0%

needs:
  mana: { overdraw: false, rates: [{ perSecond: 2 }] }
  charges: { max: 2, overdraw: false, rates: [{ fillIn: 20s }] } # one comes back in 10 s

damage:
  stages:
    armour: { if: hit.kind == 'physical', amount: hit.amount * 100 / (100 + armour) }
    barrier: { absorb: barrier }

effects:
  recovering: { duration: 1s } # the global cooldown
  barrier: { duration: 10s }
  burn: { duration: 3s, damage: { amount: 1, every: 1s, kind: fire } }
  stun: { duration: 2s, reapply: keepLonger, tags: [control], fastest: idle }
  inspired: { endsWithCaster: true, overlap: strongest, add: { power: 1 }, needsHelp: true }

activities:
  fireball:
    intent: true
    duration: 2s
    costs: { mana: 30 }
    cooldown: 4s
    requires: mage and not other.ally
    refusedWhen: [recovering]
    onEnter: [{ type: apply, effect: recovering }]
    interruptedBy: [moving, stun]
    blocks: [act.ward]
    target: { shared: true, requires: [alive] }
    do:
      - { type: damage, to: other, kind: fire, amount: "3 * power * (chance(crit) ? 2 : 1)" }
      - { type: apply, to: other, effect: burn, strength: power / 5 }

actions:
  ward:
    costs: { mana: 20 }
    effect: recovering
    refusedWhen: [stun, recovering]
    requires: mage and other.ally
    target: { requires: [alive] }
    do: [{ type: apply, to: other, effect: barrier, strength: 3 * power }]
  strike:
    effect: recovering
    refusedWhen: [stun, recovering]
    requires: knight and not other.ally
    target: { requires: [alive] }
    do: [{ type: damage, to: other, amount: "2 * power * (chance(crit) ? 2 : 1)" }]
  bash:
    costs: { charges: 1 }
    effect: recovering
    refusedWhen: [stun, recovering]
    requires: knight and not other.ally
    target: { requires: [alive], do: [{ type: apply, effect: stun }] }
  inspire: # an aura: the game sends it for each ally who comes near
    intent: false
    requires: knight and other.ally
    target: {}
    do: [{ type: apply, to: other, effect: inspired, strength: 5 * level }]

modifiers:
  plated: { when: [knight], add: { armour: 100, thorns: 25% } }
  fighter: # no `when`, so it always holds
    durationScale: { control: 1 - tenacity }
    on:
      dealt: [{ if: leech > 0, type: heal, amount: cue.lost * leech }]
      damaged:
        - if: thorns > 0 and cue.direct and cue.kind == 'physical'
          type: damage
          to: other
          kind: arcane
          amount: cue.lost * thorns
      killed: [{ type: setStat, stat: level, value: level + 1 }]

public: [mage, knight, barrier, burn, stun]
