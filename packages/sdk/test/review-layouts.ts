import { join } from 'node:path'
import { expect, test } from 'vitest'
import { logEntry, migrateKb } from '../src/index.js'
import { failure, open, put } from './folders.js'
import { AGENT, GNOSIS, gnosisLine, LAYOUTS, QUIET, repository } from './review-repository.js'

/** Registers the cases that every layout must pass. */
export function testLayout(layout: keyof typeof LAYOUTS) {
  test('F42: deleting all of memory is listed, fails the check, and is restored once', async () => {
    const { root, memory, write, branch, commit, diff, check, restore, remove, stored } = await repository(
      LAYOUTS[layout],
    )
    const id = await write('Lesson')
    await memory.contest({ id, reason: 'No.', author: 'bob' })
    await write('Other', AGENT)
    branch()
    const before = stored().split('\n').sort()
    for (const name of ['.moot', '.gnosis']) remove(name)
    const deletion = commit().slice(0, 12)

    expect(await diff()).toMatchObject([
      { change: 'deleted', entry: { id, text: 'Lesson' }, was: { change: 'added' }, commit: deletion },
      {
        change: 'deleted',
        note: 'No.',
        was: { change: 'contested' },
        by: { author: 'Gus <gus@example.com>' },
      },
      { change: 'deleted', entry: { text: 'Other' } },
    ])
    const { ok, problems } = await check('main')
    expect([ok, ...problems.map(({ code }) => code)]).toEqual([false, 'DELETED', 'DELETED'])

    const restored = await restore(/moot restore (\w+)$/.exec(problems[0].remedy)[1])
    expect(restored.changes.map(({ change }) => change)).toEqual(['added', 'contested', 'added'])
    expect((await restore('main')).changes).toEqual([])
    expect(stored().split('\n').sort()).toEqual(before)
    expect((await (await open(root)).get({ id })).entry.status).toBe('contested')
    expect([await diff(), (await check('main')).ok]).toEqual([[], true])
  })

  test('F42: reverting a lesson that others have supported fails, before and after the merge', async () => {
    const { git, memory, write, branch, commit, words, check, restore } = await repository(LAYOUTS[layout])
    const id = await write('Lesson')
    const lesson = commit()
    await memory.support({ id, author: 'bob', note: 'Saved my day.' })
    branch()
    git('revert', '--no-edit', lesson)
    expect(await words()).toEqual(['deleted: Lesson'])
    expect((await check('main')).problems).toMatchObject([{ code: 'DELETED', id, fails: true }])
    // In the Gnosis layout a support keeps the text that it was about, so its entry is not missing.
    if (layout !== 'gnosis')
      expect((await check()).problems).toMatchObject([
        {
          code: 'MISSING_ENTRY',
          fails: true,
          message: expect.stringContaining('Saved my day.'),
          remedy: expect.stringContaining(`moot restore ${lesson.slice(0, 12)}`),
        },
      ])
    await restore(lesson)
    expect((await memory.get({ id })).entry).toMatchObject({ text: 'Lesson', status: 'supported' })
    expect([(await check()).ok, (await check('main')).ok]).toEqual([true, true])
  })

  test('F43: a conflict with main fails the check before the merge and in the merge commit, until it is resolved', async () => {
    const { git, memory, write, branch, commit, check } = await repository(LAYOUTS[layout])
    const change = (text) => (layout === 'own' ? memory.edit({ id, text }) : memory.supersede({ id, text }))
    const id = await write('Port is 1')
    branch()
    await change('Port is 2')
    commit()
    expect((await check('main')).ok).toBe(true)
    git('switch', '-q', 'main')
    await change('Port is 3')
    commit()
    git('switch', '-q', 'work')
    const conflict = {
      ok: false,
      problems: [{ code: 'CONFLICT', id, remedy: expect.stringContaining(`moot resolve ${id} --pick`) }],
    }
    const report = await check('main')
    expect(report).toMatchObject(conflict)
    for (const text of ['will put', 'Port is 2', 'Port is 3'])
      expect(report.problems[0].message).toContain(text)
    // Both sides added a line to the Gnosis file, which git cannot merge.
    if (layout === 'gnosis') return
    git('merge', '-q', '--no-edit', 'main')
    expect(await check('main')).toMatchObject(conflict)
    // A conflict that main has already is not the fault of the next branch.
    expect((await check('HEAD')).ok).toBe(true)
    await memory.resolve({ id, pick: report.problems[0].events[0] })
    expect((await check('main')).ok).toBe(true)
  })

  test("a person's reverted retraction is theirs to restore, and the entry is then shown as retracted", async () => {
    const { git, memory, write, commit, restore } = await repository(LAYOUTS[layout])
    const id = await write('Lesson')
    commit()
    await memory.resolve({ id, verdict: 'retract' })
    const retraction = commit()
    git('revert', '--no-edit', retraction)
    expect((await failure(restore(retraction, AGENT))).code).toBe('DENIED')
    expect((await restore(retraction)).changes).toMatchObject([
      { change: 'resolved', entry: { id, kb: 'project', status: 'retracted' } },
    ])
  })

  test('an event that was altered in place fails the check', async () => {
    const { memory, write, branch, diff, check, restore, rewrite } = await repository(LAYOUTS[layout])
    await memory.contest({ id: await write('Lesson'), reason: 'It is wrong.', author: 'bob' })
    branch()
    rewrite((text) => text.replace('It is wrong.', 'It is fine.'))
    expect(await diff()).toMatchObject([
      { change: 'altered', old: { reason: 'It is wrong.' }, new: { reason: 'It is fine.' } },
    ])
    expect(await check('main')).toMatchObject({ ok: false, problems: [{ code: 'ALTERED' }] })
    rewrite((text) => text.replace(/.*It is fine.*\n/, ''))
    await restore('main')
    expect(await diff()).toEqual([])
  })

  test('a compaction is no change', async () => {
    const { memory, write, commit, branch, diff, check } = await repository(LAYOUTS[layout])
    for (let count = 0; count < 6; count++) {
      await write(`Entry ${count}`)
      commit()
    }
    branch()
    expect(await memory.compact()).toEqual({ before: 6, after: 1 })
    expect([await diff(), (await check('main')).ok]).toEqual([[], true])
  })

  test.each(Object.keys(LAYOUTS).filter((other) => other !== layout))(
    'a migration to the %s layout is no change',
    async (other) => {
      const { root, memory, write, branch, diff, check } = await repository((dir) => {
        LAYOUTS[layout](dir)
        if (layout === 'gnosis') put(join(dir, GNOSIS), gnosisLine('aaaaaa', 'By gn'))
      })
      const id = await write('Lesson')
      await memory.contest({ id, reason: 'No.', author: 'bob' })
      await memory.supersede({ id, text: 'Better' })
      branch()
      await migrateKb(root, {
        ...QUIET,
        to: other === 'signed' ? { store: 'claims' } : { store: 'jsonl', layout: other },
      })
      expect([await diff(), (await check('main')).ok]).toEqual([[], true])
    },
  )

  test('log gives the whole line of replacements, from either end', async () => {
    const { memory, write } = await repository(LAYOUTS[layout])
    const id = await write('First')
    await memory.contest({ id, reason: 'No.', ...AGENT })
    const { entry } = await memory.supersede({ id, text: 'Second' })
    await memory.support({ id: entry.id, author: 'bob' })
    const { changes } = await logEntry(memory, { id })
    expect(changes).toMatchObject([
      { change: 'added', entry: { id }, new: { text: 'First' } },
      { change: 'contested', by: AGENT },
      { change: 'superseded', replacement: entry.id, old: { text: 'First' }, new: { text: 'Second' } },
      { change: 'supported', entry: { id: entry.id } },
    ])
    expect(await logEntry(memory, { id: entry.id })).toEqual({ changes })
  })
}
