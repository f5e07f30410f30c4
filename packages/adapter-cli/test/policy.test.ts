import { expect, test } from 'vitest'
import { failure, signedProject } from './support/signed.js'

/** The CLI's ann founds a policy and admits these authors. */
async function governed(...names) {
  const p = signedProject()
  await p.ok('policy', 'init')
  for (const name of names)
    await p.ok('policy', 'admit', (await p.ok('key', '--author', name)).trim(), '--name', name)
  return p
}

test('a review, from refusal to acceptance', async () => {
  const p = await governed('bob', 'cleo', 'dan')
  p.put('report.txt', 'No errors.')
  const id = (await p.ok('write', 'deploy', 'Safe.')).trim()
  expect(await p.ok('policy', 'set', '--quorum', '2', '--advocates', 'bob')).toMatch(
    /review: 2 independent members citing evidence, 2\/3 in favour\n.*devil's advocate bob \[/,
  )
  const refusal = (...args) => failure(p, 1, 'resolve', id, 'accept', ...args)
  const say = (author, verb) => p.ok(verb, id, 'Checked.', '--evidence', 'report.txt', '--author', author)

  expect(await refusal()).toEqual({ code: 'DENIED', message: expect.stringContaining('needs 2') })
  expect((await failure(p, 1, 'support', id, '--author', 'eve')).code).toBe('DENIED')
  await say('cleo', 'support')
  await say('dan', 'support')
  expect((await refusal()).message).toMatch(/advocate.*bob/)
  await say('bob', 'contest')
  expect((await refusal('--author', 'bob')).message).toContain('adjudicate')
  expect(await p.ok('resolve', id, 'accept')).toBe(`${id}  accepted\n`)
  expect(await p.ok('show', id)).toMatch(/contest by bob.*accepted by ann/s)
})

test('admit, set and revoke change what they name, and none clears it', async () => {
  const p = await governed('bob')
  expect(await p.ok('policy', 'admit', 'bob', '--can', 'write', '--budget', '1')).toMatch(
    /bob \[\w+\]: write; 0 of 1 events used/,
  )
  const id = (await p.ok('write', 'deploy', 'Safe.', '--author', 'bob')).trim()
  expect((await failure(p, 1, 'write', 'deploy', 'More.', '--author', 'bob')).code).toBe('DENIED')
  expect(
    await p.ok(
      'policy',
      'set',
      '--anyone',
      'support,contest',
      '--budget',
      '9',
      '--quorum',
      '1',
      '--share',
      '75%',
    ),
  ).toMatch(/anyone else: support, contest; 9 events each\n.*1 independent member citing evidence, 75\/100/)
  const { policy } = await p.json('policy', 'set', '--anyone', 'none', '--budget', 'none', '--quorum', 'none')
  expect([policy.anyone, policy.budget, policy.review]).toEqual([[], undefined, undefined])
  const { key } = policy.members[1]
  expect(await p.ok('policy', 'revoke', 'bob')).toContain(`counts up to ${id}`)
  expect(await p.ok('policy', 'revoke', key, '--last', 'none')).toContain('none of its events count')
  expect(await p.ok('latest')).toBe('')
  expect((await failure(p, 1, 'policy', 'revoke', 'ann')).message).toContain('admin')
})

test('a supersede says when it is only a proposal', async () => {
  const p = await governed('bob')
  const id = (await p.ok('write', 'deploy', 'Safe.')).trim()
  const { out, err } = await p.run(['supersede', id, 'Unsafe.', '--author', 'bob'])
  expect(err).toContain(`only proposes a replacement: ${id} is contested`)
  expect(await p.ok('show', id)).toContain(`proposes the replacement ${out}`)
  expect(await p.run(['supersede', id, 'Unsure.'])).toMatchObject({
    status: 0,
    err: expect.not.stringContaining('proposes'),
  })
})

test('pin and unpin, and a pinned policy that has gone', async () => {
  const p = await governed()
  const [founding, second] = (await p.json('policy', 'set', '--budget', '5')).history.map(({ id }) => id)
  expect((await p.json('policy', 'pin', second.slice(0, 12))).pinned).toBe(second)
  expect(await p.run(['policy', 'unpin'])).toMatchObject({
    out: expect.stringContaining(`pinned to ${founding.slice(0, 12)}`),
    err: expect.stringContaining('pinned again'),
  })
  expect((await failure(p, 1, 'policy', 'pin', '0')).code).toBe('NOT_FOUND')
  p.rewrite(() => '')
  expect(await p.ok('policy')).toMatch(/pinned policy \w+ is not here/)
  expect(await p.ok('policy', 'unpin')).toContain('There is no policy')
})

test('F33: rival foundings under one name are not taken for no policy', async () => {
  const [p, other] = [signedProject(), await governed()]
  const { history } = await p.seed(({ ledger }) => ledger.amend({ action: 'found' }))
  p.put('.moot/claims/other.jsonl', `${other.lines()[0]}\n`)
  const { out, err } = await p.run(['policy'])
  expect(out).toContain('rival founding policies')
  expect(new Set(err.match(/ann \[\w+\]/g)).size).toBe(2)
  expect(await p.ok('policy', 'pin', history[0].id)).toContain(`by ${history[0].author}`)
})

test('wrong usage exits 2 and changes nothing', async () => {
  const p = await governed()
  const before = p.lines()
  for (const [message, ...args] of [
    ['no policy action', 'grant'],
    ['takes one member', 'admit'],
    ['takes one event', 'pin'],
    ['takes no argument', 'init', 'ann'],
    ['does not take --can', 'revoke', 'ann', '--can', 'write'],
    ['needs a setting', 'set'],
    ['whole number', 'set', '--budget', '-1'],
    ['fraction', 'set', '--share', '0.5'],
    ['ends the review', 'set', '--quorum', 'none', '--share', '1/2'],
    ['"none" alone', 'set', '--anyone', 'none,write'],
    ['"none" alone', 'admit', 'ann', '--can', ''],
  ]) {
    expect(await failure(p, 2, 'policy', ...args)).toEqual({
      code: 'USAGE',
      message: expect.stringContaining(message),
    })
  }
  expect(p.lines()).toEqual(before)
})
