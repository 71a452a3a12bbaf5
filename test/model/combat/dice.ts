/** Seeded choices. */
export class Dice {
  constructor(private state: number) {}

  private next() {
    this.state = (this.state + 0x9e3779b9) | 0;
    const mixed = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((again ^ (again >>> 15)) >>> 0) / 2 ** 32;
  }

  int = (low: number, high: number) => low + Math.floor(this.next() * (high - low + 1));
  odds = (share: number) => this.next() < share;
  pick = <const T>(list: readonly T[]): T => list[this.int(0, list.length - 1)];
  /** Makes one of several things. */
  any = <T>(...makers: (() => T)[]): T => this.pick(makers)();
  maybe = <T>(share: number, make: () => T) => (this.odds(share) ? make() : undefined);
  list = <T>(low: number, high: number, make: () => T) => Array.from({ length: this.int(low, high) }, make);
}
