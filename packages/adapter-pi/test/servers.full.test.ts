import { expect, onTestFinished, test } from 'vitest'
import { startFake } from '../../store-siyuan/test/support/kernels.js'
import { answer, faults, startProxy, tooManyRequests } from '../../store-siyuan/test/support/proxy.js'
import { INTERACTION } from './support/pi.js'
import { footer, note, plain, project, toolsOf, withPi } from './support/project.js'

/** A project whose user has the KB `wiki` in SiYuan, behind a proxy that can fail. */
async function withWiki() {
  const kernel = await startFake()
  onTestFinished(() => kernel.stop())
  const proxy = await startProxy(kernel)
  const wiki = { store: 'siyuan', notebook: await kernel.newNotebook(), url: proxy.url, token: proxy.token }
  const here = project()
  here.userConfig({ kbs: { wiki: { ...wiki, timeoutSeconds: 3600 } }, defaultKBs: ['wiki'] })
  return { here, proxy }
}

withPi('a KB on a server, in pi', () => {
  test('memory_sql comes and goes with it, and each /kb probes it afresh', async () => {
    const { here, proxy } = await withWiki()
    const pi = await here.start()
    const query = () =>
      pi.call('memory_sql', {
        sql: "SELECT DISTINCT content FROM blocks WHERE type = 'p' AND content LIKE 'Kept%'",
      })
    pi.answer(INTERACTION)
    await pi.call(...note('Kept in SiYuan.', { kb: 'wiki' }))
    expect((await query()).details.rows).toEqual([['Kept in SiYuan.']])
    await pi.command('/kb wiki off')
    expect((await query()).isError).toBe(true)
    expect(toolsOf(pi)).not.toContain('memory_sql')
    await pi.command('/kb wiki on')
    expect((await query()).isError).toBe(false)

    for (const [match, fault, colour, word] of [
      ['query/sql', answer(200, '{"code":-1,"msg":"Read-only"}'), 33, ' (problem)'],
      ['*', faults.dropBefore, 31, ' (unreachable)'],
      ['*', faults.unauthorized, 33, ' (problem)'],
      ['*', (forward) => forward(), 32, ''],
      ['*', tooManyRequests(60), 33, ' (problem)'],
    ]) {
      proxy.reset()
      proxy.on(match, fault)
      await pi.command('/kb')
      expect(await footer(pi, `kb: ● project ● wiki${word}`)).toContain(`\x1b[${colour}m●\x1b[39m wiki`)
    }
    expect(plain(pi.dialogs()[1].title)).toMatch(/wiki: problem.*refuses SQL/)
  })

  test('one that hangs stays grey, and holds up neither start-up, the other KBs, a tool nor the exit', async () => {
    const { here, proxy } = await withWiki()
    await here.add('Ten connections at most.', { kind: 'constraint' })
    proxy.on('*', faults.hang)
    const pi = await here.start()
    await pi.until(() => pi.statuses().at(-1) === 'kb: \x1b[32m●\x1b[39m project \x1b[90m●\x1b[39m wiki')
    expect(await pi.command('/kb all on')).toContain('has not answered yet')

    await pi.prompt('How many connections?')
    expect(pi.received().messages.at(-1).text).toContain('Ten connections at most.')
    await footer(pi, 'kb: ● project ● wiki (unreachable)')
    const requests = proxy.count()
    const results = await pi.calls(['write', { path: 'a.txt', content: 'a' }], note('Still works.'))
    expect(results.map(({ isError }) => isError)).toEqual([false, false])
    expect(proxy.count()).toBe(requests)
    expect(await pi.close()).toBe(0)
  })
})
