export const damageTexts = {
  damaged: 'You take {amount} damage.',
  armourBroke: 'Your {slot} armour breaks.',
};
