/** Repeatable choices, from a linear congruential generator. */
export class Dice {
  private state: number = 0

  constructor(seed: string) {
    for (const character of seed) this.advance(character.charCodeAt(0))
  }

  pick<Item>(items: readonly Item[]): Item {
    // By the high bits, since the low ones repeat within a few throws.
    const item = items[Math.floor((this.advance(0) / 2 ** 32) * items.length)]
    if (item === undefined) throw new RangeError('There is nothing to pick from.')
    return item
  }

  private advance(salt: number): number {
    this.state = (Math.imul(this.state + salt, 1_664_525) + 1_013_904_223) >>> 0
    return this.state
  }
}
