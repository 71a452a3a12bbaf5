/** Cues wait for the tick, so that nobody hears of an arrest before it is on disk. */
import { type Cue, cueText, type World } from 'vitalchart';

export class Cues {
  #waiting: { serverId: number | undefined; cue: Cue }[] = [];
  readonly #serverIds: ReadonlyMap<string, number>;

  constructor(world: World, serverIds: ReadonlyMap<string, number>) {
    this.#serverIds = serverIds;
    world.cues$.subscribe((cue) => this.#waiting.push({ serverId: serverIds.get(cue.id), cue }));
  }

  /** Tells those that wait, or the chosen ones among them. */
  tell(isChosen: (cue: Cue) => boolean = () => true): void {
    const chosen = this.#waiting.filter(({ cue }) => isChosen(cue));
    this.#waiting = this.#waiting.filter(({ cue }) => !isChosen(cue));
    for (const { serverId, cue } of chosen) {
      const text = cueText(cue);
      if (text && serverId && this.#serverIds.get(cue.id) === serverId)
        emitNet('vitalchart:notice', serverId, { type: cue.type, text });
      emit('vitalchart:cue', serverId, cue);
    }
  }
}
