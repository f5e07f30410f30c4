import { expect, test } from 'vitest'
import { BUILT_IN, footer, note, plain, project, TOOLS, toolsOf, withPi } from './support/project.js'

withPi('/kb in pi', () => {
  test('it shows the KBs, and turns them on and off by name or from a list', async () => {
    const here = project()
    const team = here.team({ defaultKBs: [] })
    await here.add('The team deploys on Fridays.', {}, team)
    const pi = await here.start()
    const search = async () => (await pi.call('memory_search', { query: 'deploys' })).text
    expect(await footer(pi, 'kb: ● project ○ team')).toContain('\x1b[32m●\x1b[39m project')
    const searchArguments = () =>
      pi.received().tools.find(({ name }) => name === 'memory_search').parameters.properties
    expect(await search()).not.toContain('Fridays')
    expect(searchArguments()).not.toHaveProperty('kb')

    expect(plain(await pi.command('/kb  Team ON '))).toBe(
      '● project: writable (jsonl, writes: allow)\n● team: writable (jsonl, writes: ask)\nTools: write',
    )
    expect(await search()).toContain('Fridays')
    expect(searchArguments()).toHaveProperty('kb')
    expect(pi.received().system).toContain('The KBs that are on: project, team.')
    await pi.command('/kb all off')
    await footer(pi, 'kb: ○ project ○ team')
    expect(await search()).toContain('Every KB is off')

    pi.answer('Turn team on', 'Done')
    await pi.command('/kb')
    expect(pi.dialogs().map(({ options }) => options)).toEqual([
      ['Done', 'Turn project on', 'Turn team on'],
      ['Done', 'Turn project on', 'Turn team off'],
    ])
    expect(plain(pi.dialogs()[1].title)).toContain('○ project: off (jsonl, writes: allow)\n● team: writable')

    expect(await pi.command('/kb nope off')).toContain('no KB named "nope". The KBs here are: project, team.')
    for (const line of ['team', 'team maybe', 'tools on', 'tools', 'all off now', 'team read'])
      expect(await pi.command(`/kb ${line}`)).toMatch(/^Use \/kb/)
    await footer(pi, 'kb: ○ project ● team')
  })

  test("tools read, off and write change only Mootbook's tools, and hold over a reload and a move in the tree", async () => {
    const here = project()
    const pi = await here.start({ args: ['--tools', '-bash'] })
    const others = BUILT_IN.filter((name) => name !== 'bash')
    await pi.prompt('Hello.')
    const { leafId } = await pi.send({ type: 'get_entries' })

    await pi.command('/kb tools read')
    expect(await footer(pi, 'kb: ● project (read-only)')).toContain('\x1b[34m●')
    for (const line of ['/kb project on', '/test-reload', `/test-tree ${leafId}`]) {
      await pi.command(line)
      const results = await pi.calls(note('Not allowed.'), ['memory_list'])
      expect(
        results.map(({ isError }) => isError),
        line,
      ).toEqual([true, false])
      expect(toolsOf(pi), line).toEqual([...others, ...TOOLS.slice(0, 3)])
    }

    await pi.command('/kb tools off')
    await footer(pi, 'kb: ○ project')
    expect((await pi.call('memory_list')).isError).toBe(true)
    expect(toolsOf(pi)).toEqual(others)

    await pi.command('/kb tools write')
    await pi.call(...note('Allowed.'))
    expect(toolsOf(pi)).toEqual([...others, ...TOOLS])
    expect(await here.texts()).toEqual(['Allowed.'])
  })

  test('a changed config takes effect at the next prompt or /kb, and keeps the scope', async () => {
    const here = project()
    const pi = await here.start()
    await pi.call(...note('Before.'))
    here.put('.moot/config.json', { writes: 'deny' })
    expect((await pi.call(...note('After.'))).details.error.code).toBe('DENIED')
    await footer(pi, 'kb: ● project (read-only)')

    await pi.command('/kb project off')
    here.put('.moot/config.json', { kbs: { archive: { store: 'jsonl' } } })
    await pi.command('/kb archive on')
    await footer(pi, 'kb: ○ project ● archive')
  })

  test('scope survives a restart and a resume, and the tool toggle does not', async () => {
    const here = project()
    here.team({ defaultKBs: [] })
    const first = await here.start()
    for (const line of ['team on', 'project off', 'tools off']) await first.command(`/kb ${line}`)
    await first.prompt('Hello.')
    await first.close()

    const pi = await here.start({ args: ['--continue'] })
    await footer(pi, 'kb: ○ project ● team')
    await pi.prompt('Hello again.')
    expect(toolsOf(pi)).toEqual([...BUILT_IN, ...TOOLS])

    const { sessionFile } = await pi.send({ type: 'get_state' })
    const resume = () => pi.send({ type: 'switch_session', sessionPath: sessionFile })
    await pi.send({ type: 'new_session' })
    await footer(pi, 'kb: ● project ○ team')
    await resume()
    await footer(pi, 'kb: ○ project ● team')

    here.userConfig({})
    await resume()
    await footer(pi, 'kb: ○ project')
    await resume()
    await footer(pi, 'kb: ○ project')
    expect(pi.notices()).toEqual(['Mootbook: The KB "team" was on in this session, and is no longer set up.'])
  })
})
