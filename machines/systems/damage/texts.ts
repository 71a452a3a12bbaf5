export const damageTexts = {
  damaged: 'You take {amount} damage.',
  shielded: 'Your {shield} stops {amount} damage.',
  dealt: 'You deal {amount} damage.',
  armourBroke: 'Your {slot} armour breaks.',
};
