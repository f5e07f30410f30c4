import { expect, test } from 'vitest'
import { expectLinear, fuzzer, seedsFor } from '../../../../test/support/fuzz.js'
import { classify, DecisionLog } from '../../src/transfer/import/adr.js'
import { parseRecord } from '../../src/transfer/import/adr-record.js'
import { parseDocument } from '../../src/transfer/import/document.js'
import { readNotes } from '../../src/transfer/import/notes.js'
import { adr, entity, gnosis, importing, jsonl } from './support.js'

const RECORDS = [
  adr('1. Old', 'Superseded by [New](0002-new.md)', {
    body: 'See [x][r] <!-- a -->\n\n[r]: 0002-new.md\n\n```\n# no\n```',
  }),
  `---\nstatus: accepted\ndate: 3 May 2021\ntags: [a, b]\ndeciders: Ann\n---\n${adr('New', 'Supersedes ADR-1')}`,
  '# Notes\n\nText.\n\nTwo\n---\n\n- More.\n',
]
const WORDS = [
  'Superseded by ',
  'Supersedes ',
  'Status: ',
  '## Status\n',
  '[a](1.md)',
  'ADR-1',
  '<!--',
  '-->',
  '~~',
  '```\n',
  '---\n',
  '\n\n',
  '# ',
  '- ',
  '> ',
  '[[',
  '12/',
  'a.md',
  '[a]: b\n',
  '| a ',
  '.. note::\n ',
  '::\n\n',
  'link:',
  'a: ',
]

test.each(seedsFor(1, 100))(
  'spoilt sources import or are skipped, and a second import adds nothing (seed %i)',
  async (seed) => {
    const { spoilText, spoilJson, pick } = fuzzer(seed)
    const files = {}
    for (let at = 0; at < 60; at++)
      files[`adr/${String(at).padStart(4, '0')}-x.md`] = spoilText(spoilText(pick(RECORDS)))
    const spoilt = (make) =>
      Array.from({ length: 100 }, (_, at) =>
        at % 3 === 0
          ? jsonl(make(at))
          : at % 3 === 1
            ? jsonl(spoilJson(make(at)))
            : `${spoilText(JSON.stringify(make(at)))}\n`,
      ).join('')
    files['g.jsonl'] = spoilt((at) => gnosis(`id${at}`, { related: ['id0'], author: 'Ann' }))
    files['m.jsonl'] = spoilt((at) =>
      at % 2 ? entity(`E${at}`, 'Up') : { type: 'relation', from: `E${at}`, to: 'B', relationType: 'has' },
    )
    files['x.jsonl'] = spoilt((at) => ({
      v: 1,
      type: 'write',
      id: `event${at}`,
      at: '2025-01-01T00:00:00Z',
      author: 'a',
      topics: ['t'],
      text: 'x',
      seen: [],
    }))
    const { run, all, eventCount } = await importing(files)
    const { taken } = await run()
    expect(taken).toBeGreaterThan(150)
    expect((await all()).length).toBeGreaterThan(150)
    const before = await eventCount()
    expect(await run()).toMatchObject({ taken: 0, updated: 0, gone: 0 })
    expect(await eventCount()).toBe(before)
  },
)

test.each(seedsFor(1, 60))('no Markdown takes quadratic time (seed %i)', async (seed) => {
  const { pumped, pick } = fuzzer(seed)
  const file = { path: '/adr/0001-a.md', name: 'a.md', origin: 'a.md', size: 0 }
  for (let round = 0; round < 12; round++) {
    const frame = pick([
      'X',
      '# X',
      '---\nX\n---',
      '# A\n\n## Status\n\nX',
      '# A\n\nDate: X',
      '# A\n\n## Context\n\nX',
    ])
    await expectLinear(frame.split('X').join(pumped(200_000, WORDS)), (text) => {
      const outline = parseDocument(text.split(/\r\n?|\n/), pick(['a.md', 'a.rst', 'a.adoc']))
      const record = parseRecord(file, outline)
      return [
        classify(record),
        new DecisionLog([record]).makeItem(record, undefined),
        ...readNotes(file, outline),
      ]
    })
  }
})
