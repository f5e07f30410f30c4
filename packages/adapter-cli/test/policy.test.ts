import { expect, test } from 'vitest'
import { failure, signedProject } from './support/signed.js'

/** The CLI's ann founds a policy and admits these authors. */
function governed(...names) {
  const p = signedProject()
  p.ok('policy', 'init')
  for (const name of names) p.ok('policy', 'admit', p.ok('key', '--author', name).trim(), '--name', name)
  return p
}

test('a review, from refusal to acceptance', () => {
  const p = governed('bob', 'cleo', 'dan')
  p.put('report.txt', 'No errors.')
  const id = p.ok('write', 'deploy', 'Safe.').trim()
  expect(p.ok('policy', 'set', '--quorum', '2', '--advocates', 'bob')).toMatch(
    /review: 2 independent members citing evidence, 2\/3 in favour\n.*devil's advocate bob \[/,
  )
  const refusal = (...args) => failure(p, 1, 'resolve', id, 'accept', ...args)
  const say = (author, verb) => p.ok(verb, id, 'Checked.', '--evidence', 'report.txt', '--author', author)

  expect(refusal()).toEqual({ code: 'DENIED', message: expect.stringContaining('needs 2') })
  expect(failure(p, 1, 'support', id, '--author', 'eve').code).toBe('DENIED')
  say('cleo', 'support')
  say('dan', 'support')
  expect(refusal().message).toMatch(/advocate.*bob/)
  say('bob', 'contest')
  expect(refusal('--author', 'bob').message).toContain('adjudicate')
  expect(p.ok('resolve', id, 'accept')).toBe(`${id}  accepted\n`)
  expect(p.ok('show', id)).toMatch(/contest by bob.*accepted by ann/s)
})

test('admit, set and revoke change what they name, and none clears it', () => {
  const p = governed('bob')
  expect(p.ok('policy', 'admit', 'bob', '--can', 'write', '--budget', '1')).toMatch(
    /bob \[\w+\]: write; 0 of 1 events used/,
  )
  const id = p.ok('write', 'deploy', 'Safe.', '--author', 'bob').trim()
  expect(failure(p, 1, 'write', 'deploy', 'More.', '--author', 'bob').code).toBe('DENIED')
  expect(
    p.ok('policy', 'set', '--anyone', 'support,contest', '--budget', '9', '--quorum', '1', '--share', '75%'),
  ).toMatch(/anyone else: support, contest; 9 events each\n.*1 independent member citing evidence, 75\/100/)
  const { policy } = p.json('policy', 'set', '--anyone', 'none', '--budget', 'none', '--quorum', 'none')
  expect([policy.anyone, policy.budget, policy.review]).toEqual([[], undefined, undefined])
  const { key } = policy.members[1]
  expect(p.ok('policy', 'revoke', 'bob')).toContain(`counts up to ${id}`)
  expect(p.ok('policy', 'revoke', key, '--last', 'none')).toContain('none of its events count')
  expect(p.ok('latest')).toBe('')
  expect(failure(p, 1, 'policy', 'revoke', 'ann').message).toContain('admin')
})

test('a supersede says when it is only a proposal', () => {
  const p = governed('bob')
  const id = p.ok('write', 'deploy', 'Safe.').trim()
  const { out, err } = p.run(['supersede', id, 'Unsafe.', '--author', 'bob'])
  expect(err).toContain(`only proposes a replacement: ${id} is contested`)
  expect(p.ok('show', id)).toContain(`proposes the replacement ${out}`)
  expect(p.run(['supersede', id, 'Unsure.'])).toMatchObject({
    status: 0,
    err: expect.not.stringContaining('proposes'),
  })
})

test('pin and unpin, and a pinned policy that has gone', () => {
  const p = governed()
  const [founding, second] = p.json('policy', 'set', '--budget', '5').history.map(({ id }) => id)
  expect(p.json('policy', 'pin', second.slice(0, 12)).pinned).toBe(second)
  expect(p.run(['policy', 'unpin'])).toMatchObject({
    out: expect.stringContaining(`pinned to ${founding.slice(0, 12)}`),
    err: expect.stringContaining('pinned again'),
  })
  expect(failure(p, 1, 'policy', 'pin', '0').code).toBe('NOT_FOUND')
  p.rewrite(() => '')
  expect(p.ok('policy')).toMatch(/pinned policy \w+ is not here/)
  expect(p.ok('policy', 'unpin')).toContain('There is no policy')
})

test('F33: rival foundings under one name are not taken for no policy', async () => {
  const [p, other] = [signedProject(), governed()]
  const { history } = await p.seed(({ ledger }) => ledger.amend({ action: 'found' }))
  p.put('.moot/claims/other.jsonl', `${other.lines()[0]}\n`)
  const { out, err } = p.run(['policy'])
  expect(out).toContain('rival founding policies')
  expect(new Set(err.match(/ann \[\w+\]/g)).size).toBe(2)
  expect(p.ok('policy', 'pin', history[0].id)).toContain(`by ${history[0].author}`)
})

test('wrong usage exits 2 and changes nothing', () => {
  const p = governed()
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
    expect(failure(p, 2, 'policy', ...args)).toEqual({
      code: 'USAGE',
      message: expect.stringContaining(message),
    })
  }
  expect(p.lines()).toEqual(before)
})
