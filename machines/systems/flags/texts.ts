import { eitherSide } from '../../engine/basics/either-side.js';

export const flagsVetoes = eitherSide({
  vehicle: 'are in a vehicle',
  carrying: 'are carrying something',
  noclip: 'are flying free',
  underwater: 'are under water',
  safeZone: 'are in a safe zone',
  dirt: 'are in the dirt',
});
