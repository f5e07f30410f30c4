import { withAttributes } from '../format/attributes.js'
import { markdownOf, skeletonOf } from '../format/markdown.js'
import type { Block, Page } from '../mirror/page.js'
import { bodySkeleton } from '../mirror/record.js'
import { gapsOf } from './gaps.js'
import type { Pen, Step } from './pen.js'

/** An update drops a block's attributes, such as its bookmark, unless they are sent again. */
function keepingAttributes(markdown: string, { attributes: { id, updated, ...others } }: Block): string {
  const escaped = Object.entries(others).map(([name, value]) => [
    name,
    value.replace(
      /[&"<>{}]/g,
      (mark) =>
        ({ '&': '&amp;', '"': '&quot;', '<': '&lt;', '>': '&gt;' })[mark] ?? `&#${mark.charCodeAt(0)};`,
    ),
  ])
  return escaped.length > 0 ? withAttributes(markdown, Object.fromEntries(escaped)) : markdown
}

/** Makes a document say `text`, after a history snapshot. Old blocks go only once the new ones are seen. */
export async function rewriteBody(
  pen: Pen,
  page: Page,
  text: string,
  overtaken: Step['overtaken'],
): Promise<void> {
  const { kernel } = pen
  const gaps = gapsOf(page, text)
  const writes: (() => Promise<unknown>)[] = []
  const doomed: Block[] = []
  for (const { stale, fresh, kept, reused } of gaps) {
    for (const [at, block] of stale.slice(0, reused).entries()) {
      const data = keepingAttributes(markdownOf(fresh.slice(at, at + 1)), block)
      writes.push(() => kernel.call('block/updateBlock', { id: block.id, dataType: 'markdown', data }))
    }
    doomed.push(...stale.slice(reused))
    if (reused === fresh.length) continue
    const added = { dataType: 'markdown' as const, data: markdownOf(fresh.slice(reused)) }
    const nextID = (stale[reused] ?? kept)?.id
    writes.push(() =>
      nextID
        ? kernel.call('block/insertBlock', { ...added, nextID })
        : kernel.call('block/appendBlock', { ...added, parentID: page.id }),
    )
  }
  if (writes.length + doomed.length === 0) return

  const what = `the text of document ${page.id}`
  const wanted = gaps
    .map(({ fresh, kept }) => skeletonOf(markdownOf(fresh)) + skeletonOf(kept?.markdown ?? ''))
    .join('')
  const isDoomed = ({ id }: Block): boolean => doomed.some((block) => block.id === id)
  const inTurn = (calls: readonly (() => Promise<unknown>)[]) => async (): Promise<void> => {
    for (const call of calls) await call()
  }
  await pen.history.snapshot(page.id)
  if (writes.length > 0) {
    await pen.write(page.id, inTurn(writes), {
      what,
      shows: (now) =>
        bodySkeleton({ ...now, blocks: now.blocks.filter((block) => !isDoomed(block)) }) === wanted,
      overtaken,
    })
  }
  if (doomed.length === 0) return
  const deletes = doomed.map(
    ({ id }) =>
      () =>
        kernel.call('block/deleteBlock', { id }),
  )
  await pen.write(page.id, inTurn(deletes), { what, shows: (now) => bodySkeleton(now) === wanted, overtaken })
}
