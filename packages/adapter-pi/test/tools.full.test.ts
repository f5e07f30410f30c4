import { readdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { createTools, openProject, TOOL_INSTRUCTIONS } from '@mootbook/sdk'
import { expect, test } from 'vitest'
import { PACKAGE, spawnPi } from './support/pi.js'
import { BUILT_IN, folder, footer, note, project, TOOLS, toolsOf, withPi } from './support/project.js'

withPi('the tools in pi', () => {
  test("after pi install, the model has core's tools and guidance, and its changes are recorded as pi's", async () => {
    const here = project()
    const install = spawnPi(here, ['install', PACKAGE])
    expect(await install.exited, install.output.err).toBe(0)
    const pi = await here.start({ load: false })

    const written = await pi.call(...note('We chose SQLite for its one file.'))
    const { id } = written.details.entry
    const [contested, found, read, listed] = await pi.calls(
      ['memory_contest', { id, reason: 'It locks up on NFS.' }],
      ['memory_search', { query: 'why sqlite?' }],
      ['memory_read', { id }],
      ['memory_list'],
    )
    for (const result of [contested, found, read, listed])
      expect(result).toMatchObject({ isError: false, text: expect.stringContaining('It locks up on NFS.') })
    expect(await here.entries()).toMatchObject([{ id, author: 'ann', agent: 'pi', status: 'contested' }])

    const memory = await openProject(here.root)
    const tools = await createTools(memory)
    expect(read.details).toEqual((await tools[1].execute({ id })).data)
    await memory.close()
    expect(toolsOf(pi)).toEqual([...BUILT_IN, ...TOOLS])
    expect(pi.received().tools.slice(BUILT_IN.length)).toMatchObject(
      tools.map(({ name, description, inputSchema }) => ({ name, description, parameters: inputSchema })),
    )
    expect(pi.received().system).toContain(TOOL_INSTRUCTIONS)
  })

  test("F21: loose arguments reach core, and a bad call gets core's error, marked as one", async () => {
    const here = project()
    const pi = await here.start({ env: { MOOT_AGENT: 'reviewer' } })
    const [asJson, asWord, loose, ...errors] = await pi.calls(
      note('Listed as JSON.', { topics: '["db","ci"]' }),
      note('Given one word.', { topics: 'db', confidence: '80', related: null }),
      ['memory_search', { Query: 'word', limit: '1' }],
      note('Never stored.', { topics: { db: true } }),
      ['memory_search', {}],
      ['memory_contest', { asSent: { id: 'abcdef', reason: 'No.' } }],
      ['memory_read', { id: 'zzzzzz' }],
    )
    expect(asJson.details.entry.topics).toEqual(['db', 'ci'])
    expect(asWord.details.entry).toMatchObject({ topics: ['db'], confidence: 80 })
    expect(loose.text).toContain('Given one word.')
    expect(errors.map(({ isError, details }) => [isError, details.error.code])).toEqual([
      [true, 'INVALID_INPUT'],
      [true, 'INVALID_INPUT'],
      [true, 'INVALID_INPUT'],
      [true, 'NOT_FOUND'],
    ])
    expect(errors[0].text).toMatch(/topics must be a list.*A call that works: memory_write/)
    expect(errors[1].text).toContain('query is missing')
    expect((await here.entries()).map(({ agent }) => agent)).toEqual(['reviewer', 'reviewer'])
  })

  test.each([
    ['the home folder', homedir, 'is the home folder'],
    ['a plain folder', folder, 'is not a repository'],
  ])('F20: in %s, nothing is written to a guessed project', async (_, make, why) => {
    const cwd = make()
    const pi = await project().start({ cwd })
    await footer(pi, 'kb: ● project (read-only)')
    expect(await pi.call(...note('Lost?'))).toMatchObject({
      isError: true,
      text: expect.stringContaining(why),
    })
    expect(readdirSync(cwd)).not.toContain('.moot')
  })

  test('a broken config leaves pi working, is reported once, and needs no restart when mended', async () => {
    const here = project()
    const file = here.put('.moot/config.json', '{ "kbs": ')
    const pi = await here.start()
    expect(await footer(pi, 'kb: ● (problem)')).toContain('\x1b[33m●')
    const [shell, refused] = await pi.calls(['bash', { command: 'echo fine' }], note('Too early.'))
    expect(shell.text).toContain('fine')
    expect(refused).toMatchObject({ isError: true, details: { error: { code: 'BAD_CONFIG' } } })
    expect(pi.notices()).toEqual([expect.stringContaining(file)])
    expect(await pi.command('/kb')).toContain(file)

    here.put(file, {})
    expect((await pi.call(...note('In time.'))).isError).toBe(false)
    await footer(pi, 'kb: ● project')
  })

  test('a warning is one notice, without control characters, and nothing on the raw streams', async () => {
    const here = project()
    await here.add('Sound.')
    here.put('.moot/log/bad\x1b[2J.jsonl', 'not JSON\n')
    const pi = await here.start()
    await pi.calls(['memory_list'], ['memory_search', { query: 'sound' }])
    expect(pi.notices().filter((text) => text.includes('[2J.jsonl'))).toHaveLength(1)
    expect(pi.notices().join()).not.toContain('\x1b')
  })

  test("pi's own flags can take the tools away, and the guidance goes with them", async () => {
    const pi = await project().start({ args: ['--exclude-tools', 'memory_*'] })
    await pi.command('/kb tools write')
    await pi.prompt('Hello.')
    expect(toolsOf(pi)).toEqual(BUILT_IN)
    expect(pi.received().system).not.toContain('memory_search')
  })
})
