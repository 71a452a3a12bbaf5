import type { Character } from 'vitalchart';
import { ahead, angleTo, centreOf, clearSight, distance, type Point, turnBetween } from '../shared/map.js';
import { HALF_CONE, type Mood, type Scene } from '../shared/messages.js';
import { headingFor, isGuardGround } from './walking.js';

const ROUTE = [centreOf(25, 10), centreOf(25, 6), centreOf(22, 4), centreOf(17, 4), centreOf(17, 8), centreOf(21, 10)];
const SIGHT = 270;
const SIGHT_OF_CROUCHING = 150;
/** How far away a sprint, whose noise is 1, is heard. */
const HEARING = 260;
const REACH = 34;
const TURN_PER_SECOND = 5;
const SEARCH_MS = 3000;
const DAZE_MS = 3000;
/** From the start of the tie to the arrest: time to struggle free if you are quick. */
const ARREST_AFTER_MS = 6500;
const SENTENCE = '20s';

/** The guard's mind and place. His body is a character like any other. */
export class Guard {
  #at = ROUTE[0] as Point;
  #angle = -Math.PI / 2;
  #mood: Mood = 'patrolling';
  #moodMs = 0;
  #range = SIGHT;
  #waypoint = 1;
  #lastSeen = this.#at;
  #isScaring = false;
  readonly #throwOut: () => void;

  /** `throwOut` is what he does where the rules know no arrest. */
  constructor(throwOut: () => void) {
    this.#throwOut = throwOut;
  }

  get pose(): Scene['guard'] {
    return { ...this.#at, angle: this.#angle, mood: this.#mood, range: this.#range };
  }

  advance(ms: number, self: Character, player: Character, playerAt: Point): void {
    this.#moodMs += ms;
    this.#range = player.is('posture.standing') ? SIGHT : SIGHT_OF_CROUCHING;
    if (self.is('down') || self.is('tied') || self.is('arrested')) this.#become('dazed');

    const notices = this.#mood !== 'dazed' && this.#notices(player, playerAt);
    if (notices) this.#lastSeen = playerAt;
    if (notices && this.#mood === 'patrolling') player.send({ type: 'stress', amount: 25 });
    if (notices && (this.#mood === 'patrolling' || this.#mood === 'searching')) this.#become('chasing');
    if (notices !== this.#isScaring) player.send({ type: 'stressor', source: self.id, perSecond: notices ? 5 : 0 });
    this.#isScaring = notices;

    if (this.#mood === 'patrolling') {
      if (this.#walk(ms, self, ROUTE[this.#waypoint] as Point)) this.#waypoint = (this.#waypoint + 1) % ROUTE.length;
    } else if (this.#mood === 'chasing') {
      if (notices && distance(this.#at, playerAt) <= REACH) this.#grab(self, player);
      else if (this.#walk(ms, self, this.#lastSeen)) this.#become('searching');
    } else if (this.#mood === 'searching') {
      this.#angle += (2 * Math.PI * ms) / SEARCH_MS;
      if (this.#moodMs >= SEARCH_MS) this.#become('patrolling');
    } else if (this.#mood === 'grabbing') {
      // A tie fails if its captor has moved in the same tick, so he first stands still for a whole one.
      if (this.#moodMs >= 2 * self.rules.tick) this.#tie(self, player);
    } else if (this.#mood === 'arresting') {
      // A captive who breaks free shoves him off.
      if (player.is('bonds.free')) this.#become('dazed');
      else if (this.#moodMs >= ARREST_AFTER_MS) this.#arrest(player);
    } else if (this.#moodMs >= DAZE_MS) this.#become('searching');

    const gait = this.#mood === 'chasing' ? 'jog' : this.#mood === 'patrolling' ? 'sneak' : 'idle';
    if (self.view().wish !== gait) self.send({ type: 'move', gait });
  }

  #become(mood: Mood): void {
    this.#mood = mood;
    this.#moodMs = 0;
  }

  #notices(player: Character, playerAt: Point): boolean {
    if (player.is('arrested') || player.is('dead') || player.is('dying') || !isGuardGround(playerAt)) return false;
    const away = distance(this.#at, playerAt);
    const angle = angleTo(this.#at, playerAt);
    // The game does the geometry. `detectable` adds what a hiding spot is worth.
    const lineOfSight = clearSight(this.#at, angle, away) >= away;
    if (!lineOfSight || !player.detectable({ distance: away, range: this.#range })) return false;
    const isInCone = Math.abs(turnBetween(this.#angle, angle)) <= HALF_CONE;
    const isFollowed = this.#mood === 'chasing' && away <= SIGHT;
    const isHeard = away <= Math.max(REACH, HEARING * player.view().movement.noise);
    return (isInCone && away <= this.#range) || isFollowed || isHeard;
  }

  /** Gives true on arriving. */
  #walk(ms: number, self: Character, goal: Point): boolean {
    const length = (self.speed() * ms) / 1000;
    if (distance(this.#at, goal) <= length) return true;
    const heading = headingFor(this.#at, goal);
    this.#at = ahead(this.#at, heading, length);
    this.#angle += (turnBetween(this.#angle, heading) * TURN_PER_SECOND * ms) / 1000;
    return false;
  }

  #grab(self: Character, player: Character): void {
    this.#become('grabbing');
    this.#angle = angleTo(this.#at, this.#lastSeen);
    // The blow also drags out someone who was halfway into a locker.
    player.send({ type: 'damage', amount: 15, by: self.id });
  }

  #tie(self: Character, player: Character): void {
    this.#become('arresting');
    if (!player.send({ type: 'tie', by: self.id, force: true }).ok) this.#arrest(player);
  }

  #arrest(player: Character): void {
    this.#become('patrolling');
    if (player.is('dead') || player.is('arrested')) return;
    player.send({ type: 'stress', amount: -100 });
    if (player.send({ type: 'arrest', duration: SENTENCE }).ok) return;
    player.send({ type: 'untie' });
    this.#throwOut();
  }
}
