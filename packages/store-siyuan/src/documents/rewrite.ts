import { matches } from './matches.js'
import { type Gap, gapAfter, gapBefore, type Step } from './place.js'
import type { Node } from './tree.js'
import type { Writer } from './writer.js'

/** How to turn a run of blocks into new text, leaving alone those that it repeats. */
export interface Rewrite {
  parent: string
  inserts: { gap: Gap; text: string }[]
  dropped: Node[]
}

/** Lists that follow one another read as one piece. Where it repeats several blocks exactly, it is those. */
function cutAs(old: readonly Node[], piece: string): string[] {
  for (const [first, { text }] of old.entries()) {
    if (text === '' || !piece.startsWith(`${text}\n\n`)) continue
    const texts: string[] = []
    for (const node of old.slice(first)) {
      if (node.text !== '') texts.push(node.text)
      const joined = texts.join('\n\n')
      if (joined === piece) return texts
      if (!piece.startsWith(joined)) break
    }
  }
  return [piece]
}

/** `old` is a run among the siblings, and `after` the block that it follows if it is empty. */
export function planRewrite(
  among: Omit<Step, 'node'>,
  { old, after }: { old: readonly Node[]; after?: Node },
  given: readonly string[],
  comparable: (text: string) => string = (text) => text,
): Rewrite {
  const pieces = given.flatMap((piece) => cutAs(old, piece))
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
