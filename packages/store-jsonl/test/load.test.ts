import { describe, expect, test } from 'vitest'
import { open, project, snapshot, textsOf } from './helpers.js'

const envelope = { v: 1, at: '2020-01-01T00:00:00.000Z', author: 'ada', seen: [] }
const written = (id, text) => ({ ...envelope, type: 'write', id, topics: ['a'], text })

describe.each(['own', 'gnosis'])('%s layout', (layout) => {
  test('a redaction erases the files, though its text came earlier in the same load', async () => {
    const root = project(layout)
    const redact = { ...envelope, type: 'redact', id: 'three', entry: 'one' }
    const batches = [{ events: [written('one', 'xyzzy'), written('two', 'kept')] }, { events: [redact] }]
    await open(root).load({ batches })
    const files = JSON.stringify(snapshot(root))
    expect(files).toContain('kept')
    expect(files).not.toContain('xyzzy')
  })

  test('the batches before a fault stay, and an id is checked against those not yet indexed', async () => {
    const root = project(layout)
    const batches = [{ events: [written('one', 'first')] }, { events: [written('one', 'forged')] }]
    await expect(open(root).load({ batches })).rejects.toMatchObject({ code: 'INVALID_INPUT' })
    expect(await textsOf(open(root))).toEqual(['first'])
  })

  test('many batches make one segment', async () => {
    const root = project(layout)
    const batches = Array.from({ length: 20 }, (_, at) => ({ events: [written(`id-${at}`, `text ${at}`)] }))
    expect(await open(root).load({ batches })).toEqual({ added: 20, known: 0 })
    expect(Object.keys(snapshot(root)).filter((name) => /log.*\.jsonl$/.test(name))).toHaveLength(1)
  })
})
