import { type Gap, gapAfter, gapBefore, type Step } from './place.js'
import type { Node } from './tree.js'
import type { Writer } from './writer.js'

/** Past this, old and new are not compared, and every block is replaced. */
const MOST_PAIRS = 4_000_000

/** How to turn a run of blocks into new text, leaving alone those that it repeats. */
export interface Rewrite {
  parent: string
  inserts: { gap: Gap; text: string }[]
  dropped: Node[]
}

/** For each new piece, the place of the old one that it repeats: their longest common subsequence. */
function matches(old: readonly string[], fresh: readonly string[]): Map<number, number> {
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

/** `old` is a run among the siblings, and `after` the block that it follows if it is empty. */
export function planRewrite(
  among: Omit<Step, 'node'>,
  { old, after }: { old: readonly Node[]; after?: Node },
  pieces: readonly string[],
  comparable: (text: string) => string = (text) => text,
): Rewrite {
  const repeated = matches(
    old.map(({ text }) => comparable(text)),
    pieces.map(comparable),
  )
  const inserts: Rewrite['inserts'] = []
  let waiting: string[] = []
  const put = (gap: Gap): void => {
    if (waiting.length > 0) inserts.push({ gap, text: waiting.join('\n\n') })
    waiting = []
  }
  for (const [at, piece] of pieces.entries()) {
    const kept = old[repeated.get(at) ?? -1]
    if (kept) put(gapBefore(among, kept))
    else waiting.push(piece)
  }
  put(gapAfter(among, old.at(-1) ?? after))
  const kept = new Set(repeated.values())
  return { parent: among.parent, inserts, dropped: old.filter((_, at) => !kept.has(at)) }
}

/** The new goes in before the old comes out, so a failure between loses nothing. */
export async function applyRewrite(writer: Writer, { parent, inserts, dropped }: Rewrite): Promise<void> {
  for (const { gap, text } of inserts) await writer.insert(gap, text)
  await writer.remove(parent, dropped)
}
