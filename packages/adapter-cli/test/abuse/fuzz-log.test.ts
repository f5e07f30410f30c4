import { describe, expect, test } from 'vitest'
import { HOSTILE } from '../../../../test/support/fuzz.js'
import { expectHarmless, KINDS, moot, spoiltProject } from './spoilt-logs.js'

describe.each(KINDS)('%s', (kind) => {
  test('F7: spoilt lines crash nothing, and good ones survive', async () =>
    expectHarmless(kind, await spoiltProject(kind, kind.length)))

  test('escapes, markup and orders in every field are obeyed by no output', async () => {
    const hostile = await spoiltProject(kind, 1, HOSTILE.join(''))
    const { text } = await moot(hostile.root, 'latest', '--all', '--json')
    const { entries } = JSON.parse(text.split('\n').at(-2))
    const reasons = entries.flatMap(({ contests }) => contests.map(({ reason }) => reason))
    expect(reasons).toContain(`It leaks.${HOSTILE.join('')}`)
    await expectHarmless(kind, hostile)
  })
})
