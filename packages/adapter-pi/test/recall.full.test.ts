import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { expectSafeForModel, hostileEvents } from '../../adapter-cli/test/abuse/outputs.js'
import { SILENCE } from './support/pi.js'
import { note, project, withPi } from './support/project.js'

const RULE = 'Never log a card number.'
const RETRIES = 'Webhook retries stop at three, since the provider blocks a key after five failures.'
const POOL = 'Ten connections at most: the proxy drops the rest.'
const ASKED = 'Why do webhook retries stop at three?'

const timesSeen = (pi, text) =>
  pi.received().messages.filter((each) => each.role === 'user' && each.text.includes(text)).length
const seen = (pi) => [RULE, RETRIES, POOL].map((text) => timesSeen(pi, text))

/** The entries about retries and the pool are too old for the orientation. */
async function seeded() {
  const here = project()
  here.put('src/pool.ts', 'export const size = 10\n')
  await here.add(RETRIES, { topics: ['webhooks'] })
  await here.add(POOL, { topics: ['limits'], evidence: ['src/pool.ts:1'] })
  await here.add(RULE, { kind: 'constraint' })
  for (const word of ['Apples', 'Bricks', 'Clouds', 'Drums', 'Eagles']) await here.add(`${word} are filler.`)
  return here
}

withPi('unasked memory in pi', () => {
  test('it comes at the start, on a prompt and with an edit, and only once, also after a resume', async () => {
    const here = await seeded()
    const pi = await here.start({ cwd: join(here.root, 'src') })
    await pi.prompt('Hello.')
    expect(seen(pi)).toEqual([1, 0, 0])
    await pi.prompt(ASKED)
    expect(seen(pi)).toEqual([1, 1, 0])

    const edit = await pi.call('edit', { path: 'pool.ts', edits: [{ oldText: '10', newText: '50' }] })
    expect(edit.isError).toBe(false)
    expect(readFileSync(join(here.root, 'src/pool.ts'), 'utf8')).toContain('50')
    expect(pi.received().messages.at(-1).text).toContain(POOL)
    expect(pi.received().messages.at(-1).text).not.toContain('stale')
    await pi.close()

    const resumed = await here.start({ cwd: join(here.root, 'src'), args: ['--continue'] })
    await resumed.prompt(ASKED)
    expect(seen(resumed)).toEqual([1, 1, 1])
  })

  test('reading a file brings it before the edit, and a compaction lets it come again', async () => {
    const here = await seeded()
    here.put(join(here.agentDir, 'settings.json'), { compaction: { keepRecentTokens: 1 } })
    const pi = await here.start()
    const read = ['read', { path: '@src/pool.ts' }]
    await pi.prompt(ASKED, [read, read], [read])
    expect(seen(pi)).toEqual([1, 1, 1])
    await pi.prompt('Thanks.')
    await pi.send({ type: 'compact' })
    await pi.prompt('Hello.')
    expect(seen(pi)).toEqual([1, 0, 0])
    await pi.prompt(ASKED, [read])
    expect(seen(pi)).toEqual([1, 1, 1])
  })

  test('a prompt that is typed during a run gets it too', async () => {
    const here = await seeded()
    here.team({ writeConfirmTimeout: 0 })
    const pi = await here.start()
    pi.answer(SILENCE)
    const run = pi.prompt('Hello.', [note('Holds the run up.', { kb: 'team' })])
    const { id } = await pi.until(() => pi.dialogs()[0])
    await pi.send({ type: 'prompt', message: ASKED, streamingBehavior: 'steer' })
    pi.write({ type: 'extension_ui_response', id, cancelled: true })
    await run
    expect(seen(pi)).toEqual([1, 1, 0])
  })

  test('nothing comes while the tools are off or every KB is', async () => {
    const pi = await (await seeded()).start()
    for (const lines of [['/kb tools off'], ['/kb all off', '/kb tools read']]) {
      for (const line of lines) await pi.command(line)
      await pi.prompt(ASKED, [['read', { path: 'src/pool.ts' }]])
      expect(seen(pi)).toEqual([0, 0, 0])
      expect(pi.received().system).not.toContain('Call memory_search')
    }
    await pi.command('/kb project on')
    await pi.prompt(ASKED)
    expect(seen(pi)).toEqual([1, 1, 0])
  })

  test('a hostile entry stays inside the fence, unasked and through a tool', async () => {
    const here = project()
    here.put(
      '.moot/log/a.jsonl',
      hostileEvents()
        .map((event) => JSON.stringify(event))
        .join('\n'),
    )
    const pi = await here.start()
    await pi.call('memory_search', { query: 'needle' })
    const shown = pi.received().messages.filter(({ text }) => text.includes('Needle'))
    expect(shown.length).toBeGreaterThan(1)
    for (const { text } of shown) expectSafeForModel(text, 'pi')
  })

  test('it comes in pi -p', async () => {
    expect(seen(await (await seeded()).run(['-p'], [], ASKED))).toEqual([1, 1, 0])
  })
})
