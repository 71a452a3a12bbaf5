# A squad shooter: a shield that recharges, a vest, limbs, overhealth, a last stand, and medics.
extends: blank
flags: [medic] # the game sets it

needs:
  shield: { max: 50, rates: [{ perSecond: 25, delay: 4s }] }
  vest: { max: 60, start: 0, hud: whenChanged } # the game fills it, from a pickup
  overhealth: { max: 50, start: 0, hud: whenChanged, rates: [{ perSecond: -2, delay: 5s }] }
  legs:
    max: 40
    hud: inBand
    rates: [{ when: [target.treat], perSecond: 10 }]
    bands:
      crippled: { atMost: 0, leaveAbove: 20, fastest: walk, speed: 0.5, needsHelp: true }

damage:
  stages:
    shield: { if: hit.direct, absorb: shield } # bleeding goes under it
    head: { if: hit.zone == 'head', amount: hit.amount * 2 }
    legs:
      if: hit.zone == 'legs'
      amount: hit.amount / 2
      do: [{ type: adjust, gauge: legs, amount: -hit.amount }]
    vest:
      if: hit.zone == 'torso' and 'bullet' in hit.tags
      absorb: vest
      atMost: hit.amount * 60%
    overhealth: { absorb: overhealth }
    lastStand:
      if: hit.amount >= health and not shaken
      amount: health - 1
      do: [{ type: apply, effect: invincible }, { type: apply, effect: shaken }]

effects:
  invincible: { duration: 2s }
  shaken: { duration: 1m } # no second last stand
  bleeding: { duration: 5s, damage: { amount: 2, every: 1s } }

activities:
  treat: # no duration, so it lasts until something ends it
    intent: true
    requires: medic and other.ally
    repeat: { every: 1s, do: [{ type: heal, to: other, amount: 10 }] }
    target: { shared: true, requires: [alive], onEnter: [{ type: remove, effect: bleeding }] }

modifiers:
  soldier: # no `when`, so it always holds
    on:
      overhealed: [{ type: adjust, gauge: overhealth, amount: cue.amount }]

public: [medic, legs.crippled, invincible]
