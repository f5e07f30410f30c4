import { expect, test } from 'vitest'
import { ESCAPE, INTERACTION, NO, SESSION, SILENCE } from './support/pi.js'
import { note, project, withPi } from './support/project.js'

const toTeam = (text) => note(text, { kb: 'team' })
const codes = (results) => results.map(({ isError, details }) => (isError ? details.error.code : 'ok'))

withPi('approval in pi', () => {
  test('each answer reaches as far as it says, and no further than the session', async () => {
    const here = project()
    const team = here.team()
    const pi = await here.start()
    expect(codes(await pi.calls(note('Own KB.'), ['memory_list', { kb: 'team' }]))).toEqual(['ok', 'ok'])
    expect(pi.dialogs()).toEqual([])

    pi.answer(NO, ESCAPE, INTERACTION, SESSION)
    expect(codes(await pi.calls(toTeam('Refused \x1b[2J.'), toTeam('Refused too.')))).toEqual([
      'DENIED',
      'DENIED',
    ])
    expect(pi.dialogs()).toMatchObject([{ options: [INTERACTION, SESSION, NO] }])
    expect(pi.dialogs()[0].title).toMatch(/"team".*write.*topics: notes.*text: Refused \ufffd\[2J/s)
    expect(codes(await pi.calls(toTeam('Escaped.')))).toEqual(['DENIED'])

    const atOnce = await pi.prompt('Go on.', [toTeam('Apples.'), toTeam('Bricks.')], [toTeam('Clouds.')])
    expect(codes(atOnce())).toEqual(['ok', 'ok', 'ok'])
    expect(pi.dialogs()).toHaveLength(3)

    await pi.call(...toTeam('Drums.'))
    await pi.call(...toTeam('Eagles.'))
    expect(pi.dialogs()).toHaveLength(4)
    expect(await here.texts(team)).toEqual(['Apples.', 'Bricks.', 'Clouds.', 'Drums.', 'Eagles.'])

    const { sessionFile } = await pi.send({ type: 'get_state' })
    await pi.send({ type: 'new_session' })
    expect(codes(await pi.calls(toTeam('In a new session.')))).toEqual(['DENIED'])
    await pi.send({ type: 'switch_session', sessionPath: sessionFile })
    expect(codes(await pi.calls(toTeam('After a resume.')))).toEqual(['DENIED'])
    expect(pi.dialogs()).toHaveLength(6)
  })

  test('silence denies, and the dialog is closed', async () => {
    const here = project()
    const team = here.team({ writeConfirmTimeout: 1 })
    const pi = await here.start()
    pi.answer(SILENCE)
    const first = await pi.call(...toTeam('Unanswered.'))
    expect(first).toMatchObject({ isError: true, text: expect.stringContaining('no answer came in 1 s') })
    expect(pi.isAsking()).toBe(false)
    expect(await here.texts(team)).toEqual([])
  })

  test('aborting the run withdraws a question that would wait for ever', async () => {
    const here = project()
    const team = here.team({ writeConfirmTimeout: 0 })
    const pi = await here.start()
    pi.answer(SILENCE)
    const run = pi.prompt('Go on.', [toTeam('Aborted.')])
    await pi.until(() => pi.isAsking())
    await pi.send({ type: 'abort' })
    await run
    expect(pi.isAsking()).toBe(false)

    pi.answer(INTERACTION)
    await pi.call(...toTeam('Asked afresh.'))
    expect(await here.texts(team)).toEqual(['Asked afresh.'])
  })

  test.each([[['-p']], [['--mode', 'json']]])('pi %s denies a write that needs asking', async (args) => {
    const here = project()
    const team = here.team()
    // A project cannot grant what the user has not, in Mootbook's config or in pi's.
    const grant = { allowUnattendedWrites: true, kbs: { team: { writes: 'allow' } } }
    here.put('.moot/config.json', grant)
    here.put('.pi/settings.json', { ...grant, mootbook: grant })
    const { status, out, err, results } = await here.run(
      [...args, '--approve'],
      [toTeam('Unasked.'), note('Own KB.')],
    )
    expect(status, err).toBe(0)
    expect(codes(results)).toEqual(['DENIED', 'ok'])
    expect(results[0].text).toContain('there is nobody to ask')
    expect([await here.texts(team), await here.texts()]).toEqual([[], ['Own KB.']])
    expect(err).toMatch(/^Mootbook: .*allowUnattendedWrites/m)
    expect(out).not.toContain('Mootbook: ')
  })

  test("the user's own config can allow unattended writes, and a project can still narrow that", async () => {
    const here = project()
    const team = here.team({ allowUnattendedWrites: true })
    expect(codes((await here.run(['-p'], [toTeam('Allowed.')])).results)).toEqual(['ok'])
    here.put('.moot/config.json', { kbs: { team: { writes: 'deny' } } })
    expect(codes((await here.run(['-p'], [toTeam('Narrowed.')])).results)).toEqual(['DENIED'])
    expect(await here.texts(team)).toEqual(['Allowed.'])
  })
})
