import { eitherSide } from '../../engine/basics/either-side.js';

export const lifeTexts = {
  'life.alive': 'You are back on your feet.',
  'life.dying': 'You are dying.',
  healed: 'You recover {amount} health.',
  overhealed: 'You are at full health.',
  killed: 'You have made a kill.',
  lowHealth: 'You are badly hurt.',
  died: 'You have died.',
  respawned: 'You start again.',
};

export const lifeVetoes = eitherSide({
  alive: 'are alive',
  dying: 'are dying',
  dead: 'are dead',
  permadead: 'are dead for good',
  down: 'are down',
});
