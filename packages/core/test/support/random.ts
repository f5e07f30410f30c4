/** A repeatable source of chance. */
export function seeded(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1
  const below = (bound: number) => {
    state ^= state << 13
    state ^= state >>> 17
    state ^= state << 5
    return (state >>> 0) % bound
  }
  const pick = <Item>(items: readonly Item[]) => items[below(items.length)] as Item
  const shuffle = <Item>(items: readonly Item[]) =>
    items
      .map((item) => ({ item, rank: below(2 ** 30) }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ item }) => item)
  const id = () => Array.from({ length: 26 }, () => pick([...'abcdefghjkmnpqrstuvwxyz'])).join('')
  return { below, pick, shuffle, id }
}

export const seeds = (count: number) => Array.from({ length: count }, (_, seed) => seed)
