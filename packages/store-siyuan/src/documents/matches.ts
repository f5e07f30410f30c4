/** Past this, old and new are not compared, and every block is replaced. */
const MOST_PAIRS = 4_000_000

/** For each new piece, the place of the old one that it repeats: their longest common subsequence. */
export function matches(old: readonly string[], fresh: readonly string[]): Map<number, number> {
  const found = new Map<number, number>()
  if (old.length * fresh.length > MOST_PAIRS) return found
  const width = fresh.length + 1
  const lengths = new Uint16Array((old.length + 1) * width)
  const from = (a: number, b: number): number => lengths[a * width + b] as number
  for (let a = old.length - 1; a >= 0; a--) {
    for (let b = fresh.length - 1; b >= 0; b--)
      lengths[a * width + b] =
        old[a] === fresh[b] ? from(a + 1, b + 1) + 1 : Math.max(from(a + 1, b), from(a, b + 1))
  }
  for (let a = 0, b = 0; a < old.length && b < fresh.length; ) {
    if (old[a] === fresh[b]) found.set(b++, a++)
    else if (from(a + 1, b) >= from(a, b + 1)) a++
    else b++
  }
  return found
}
