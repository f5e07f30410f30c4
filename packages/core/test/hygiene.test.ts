import { describe, expect, test } from 'vitest'
import { codeOf, memoryOf } from './support/memory.js'

describe('repeats', () => {
  const RULE = { topics: ['git'], text: 'Always run the tests before pushing to main.' }

  test('F22: an exact repeat returns the live entry, also from parallel calls', async () => {
    const { memory } = await memoryOf()
    const respaced = { ...RULE, text: ' Always run the tests\r\nbefore pushing to main.\n', author: 'bob' }
    const [first, ...rest] = await Promise.all([
      memory.write(RULE),
      memory.write(respaced),
      ...Array.from({ length: 8 }, () => memory.write(RULE)),
    ])
    expect(rest).toEqual(Array(9).fill({ entry: first.entry, event: null, unsaved: [] }))
    expect((await memory.list()).entries).toHaveLength(1)
  })

  test.each([{ scope: ['src/tax'] }, { pinned: true }, { until: '2999-01-01' }])(
    'the same text with a new %j is saved, once',
    async (more) => {
      const { memory } = await memoryOf()
      const { entry } = await memory.write(RULE)
      expect(await memory.write({ ...RULE, ...more })).toMatchObject({
        entry: more,
        similar: [{ id: entry.id }],
      })
      expect(await memory.write({ ...RULE, ...more })).toMatchObject({
        entry: more,
        event: null,
        unsaved: [],
      })
    },
  )

  test('a repeat says what it did not save, and bad input is still refused', async () => {
    const { memory, call } = await memoryOf()
    await memory.write(RULE)
    const more = { ...RULE, topics: ['Git', 'ci'], kind: 'constraint', evidence: ['a talk'] }
    expect((await memory.write(more)).unsaved).toEqual(['topics', 'kind', 'evidence'])
    expect((await call('write', more)).text).toMatch(/says this already.*Not saved: topics, kind, evidence/)
    for (const bad of [{ confidence: 200 }, { typo: 1 }])
      expect(await codeOf(memory.write({ ...RULE, ...bad }))).toBe('INVALID_INPUT')
  })

  test('the same words under other topics or with another claim are stored, beside the earlier entry', async () => {
    const { memory } = await memoryOf()
    const { id } = (await memory.write(RULE)).entry
    for (const other of [{ topics: ['docs'] }, { claim: { subject: 'a', predicate: 'b', object: 'c' } }]) {
      const { event, similar } = await memory.write({ ...RULE, ...other })
      expect([typeof event, similar.at(-1).id]).toEqual(['string', id])
    }
  })

  test('F11: a retired text can be saved again', async () => {
    const { memory } = await memoryOf()
    const { id } = (await memory.write(RULE)).entry
    await memory.resolve({ id, verdict: 'retract' })
    const again = await memory.write(RULE)
    expect([again.entry.id === id, again.entry.status, again.similar]).toEqual([false, 'proposed', undefined])
  })

  test.each([
    [RULE.text, 'Run the test suite before you push to main'],
    ['Never commit directly to main', 'Do not push commits straight to the main branch'],
    ['Use pnpm for installs', 'Use npm for installs'],
    [
      'The API port is 8080, since lower ports need root and the proxy in front of it expects that one',
      'API port is 9090',
    ],
    ['部署之前必须清空缓存', '部署之前要清空缓存'],
  ])('F22: %s is pointed out to the writer of %s', async (earlier, text) => {
    const { memory, call } = await memoryOf()
    const { id } = (await memory.write({ topics: ['t'], text: earlier })).entry
    const { text: reply, data } = await call('write', { topics: ['t'], text })
    expect(data).toMatchObject({ entry: { text }, similar: [{ id, kb: 'project', author: 'ann' }] })
    expect(reply).toContain(`| ${earlier}`)
  })

  test('F23: a rival is shown, and nothing is overwritten or retired', async () => {
    const { memory } = await memoryOf()
    const write = (text) => memory.write({ topics: ['api'], text })
    const port = await write('API port is 8080')
    expect((await write('API logs are JSON')).similar).toBeUndefined()
    expect((await write('API port is 9090')).similar).toEqual([port.entry])
    expect((await memory.list()).entries.map(({ status }) => status)).toEqual(Array(3).fill('proposed'))
  })
})
