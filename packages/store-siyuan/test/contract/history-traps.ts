import { setTimeout as sleep } from 'node:timers/promises'
import { expect } from 'vitest'
import type { KernelSuite } from '../support/kernels.js'
import { eventually, md, notebookIn } from './notebook.js'

async function snapshots({ data, notebook }) {
  const { histories } = await data('history/searchHistory', { notebook })
  const pages = await Promise.all(
    histories.map((created) => data('history/getHistoryItems', { notebook, created })),
  )
  return pages.flatMap(({ items }) => items)
}

export function historyTraps({ test, start }: KernelSuite) {
  test('trap 9: a move and a removal take a snapshot; an update and a delete do not', async () => {
    const book = await notebookIn(start())
    const { write, data } = book
    const [, updated, deleted] = await write('a\n\nb', '/Edited')
    const [[, moved], [target], [removed]] = [
      await write('c', '/Source'),
      await write('d'),
      await write('e', '/Gone'),
    ]
    await data('block/updateBlock', { id: updated, ...md('x') })
    await data('block/deleteBlock', { id: deleted })
    await data('block/moveBlock', { id: moved, parentID: target })
    await data('filetree/removeDocByID', { id: removed })
    await eventually(async () =>
      (await snapshots(book)).map(({ title, op }) => `${title} ${op}`).sort(),
    ).toEqual(['Gone delete', 'Source update'])
  })

  test('trap 9: of two snapshots in one second, only the later is kept', async () => {
    const book = await notebookIn(start())
    const { write, data, texts } = book
    const second = () => Math.floor(Date.now() / 1000)
    let [id, block, began] = ['', '', 0]
    do {
      ;[id, block] = await write('earlier')
      await sleep(1005 - (Date.now() % 1000))
      began = second()
      await data('history/createDocHistory', { id })
      await data('block/updateBlock', { id: block, ...md('later') })
      await data('history/createDocHistory', { id })
    } while (second() !== began)
    await data('block/updateBlock', { id: block, ...md('now') })
    const paths = async () =>
      [...new Set((await snapshots(book)).map(({ path }) => path))].filter((path) => path.includes(id))
    await eventually(paths).toHaveLength(1)
    await data('history/rollbackDocHistory', { historyPath: (await paths())[0] })
    expect(await texts(id)).toEqual(['later'])
  })
}
