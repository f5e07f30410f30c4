import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { folder, project } from './support/cli.js'
import { failure, signedProject } from './support/signed.js'

describe('init --store claims', () => {
  test('sets up a KB that signs, and will not then hide its entries', async () => {
    const p = project()
    expect(await p.json('init', '--store', 'claims')).toMatchObject({ store: 'claims', changed: true })
    const { fingerprint, key } = await p.json('key')
    expect(await p.ok('key')).toBe(`${key}\n`)
    expect((await p.json('write', 'deploy', 'Safe.')).entry.author).toBe(`ann [${fingerprint}]`)
    expect((await failure(p, 1, 'init', '--store', 'jsonl')).message).toContain(
      'has entries in the store "claims"',
    )
  })

  test('will not hide unsigned entries, but can stand beside them', async () => {
    const p = project()
    const id = await p.add('Unsigned.')
    expect((await failure(p, 1, 'init', '--store', 'claims')).message).toContain(
      'has entries in the store "jsonl"',
    )
    await p.ok('init', '--store', 'claims', '--kb', 'signed')
    expect(await p.json('verify', '--kb', 'signed')).toMatchObject({ ok: true, events: 0 })
    expect(await p.ok('graph')).toContain(id)
  })

  test('a policy alone is not hidden either', async () => {
    const p = signedProject()
    await p.seed(({ ledger }) => ledger.amend({ action: 'found' }))
    expect((await failure(p, 1, 'init', '--store', 'jsonl')).message).toContain('has a policy')
  })
})

describe('verify', () => {
  test.each([
    ['text', 'is unsafe', 'is onsafe'],
    ['author', '"author":"ann', '"author":"amn'],
    ['time', '"at":"2', '"at":"1'],
  ])('F25: a changed %s fails, is named once, and is not shown', async (_, from, to) => {
    const p = signedProject()
    await p.add('It is unsafe.')
    const event = p.eventWith('unsafe')
    p.rewrite((text) => text.replace(from, to))
    expect(await p.run(['verify'])).toEqual({
      status: 1,
      out: expect.stringMatching(
        `^problem: .*jsonl:1: event ${event} was altered.*\nFAILED: .*\n.*delete the lines`,
      ),
      err: '',
    })
    expect(await p.run(['latest'])).toEqual({
      status: 0,
      out: '',
      err: expect.stringContaining(event.slice(0, 12)),
    })
  })

  test('F26: a deleted contest that a later event had seen is named', async () => {
    const p = signedProject()
    const id = await p.add('Safe.')
    await p.seed((memory) => memory.contest({ id, reason: 'It drops writes.', author: 'bob' }))
    await p.add('Later.')
    expect(await p.ok('verify', '--strict')).toBe('Verified: 3 genuine events, 0 problems, 0 notices.\n')
    const event = p.eventWith('drops writes')
    p.drop('drops writes')
    const { status, out } = await p.run(['verify', '--json'])
    expect([status, JSON.parse(out)]).toMatchObject([
      1,
      { ok: false, events: 2, problems: [{ code: 'MISSING', event }], error: { code: 'CHECK_FAILED' } },
    ])
    const text = (await p.run(['verify'])).out
    expect(text).toContain(`problem: Event ${event} is missing`)
    expect(text).not.toContain('delete')
  })

  test('a notice fails only with --strict', async () => {
    const p = signedProject()
    p.put('report.txt', 'No errors.')
    await p.add('Safe.', { evidence: ['report.txt'] })
    p.put('report.txt', 'Some errors.')
    expect(await p.ok('verify')).toMatch(/^notice: The evidence report.txt .*\nVerified/)
    const { status, out } = await p.run(['verify', '--strict', '--json'])
    expect([status, JSON.parse(out)]).toMatchObject([
      1,
      { ok: false, problems: [], notices: [{ code: 'EVIDENCE' }] },
    ])
  })

  test('F27: --against names what was dropped, and sync brings it back', async () => {
    const p = signedProject()
    const remote = folder()
    p.git('init', '-q', '--bare', remote)
    await p.add('Newest.')
    expect(await p.ok('sync', remote)).toBe('Received 0 events and sent 1.\n')
    const event = p.eventWith('Newest')
    p.drop('Newest')
    expect(await p.run(['verify', '--against', 'refs/mootbook/claims'])).toMatchObject({
      status: 1,
      out: expect.stringContaining(event),
    })
    expect(await p.json('sync', remote)).toEqual({ received: 1, sent: 0, refused: 0 })
    expect((await failure(p, 1, 'verify', '--against', 'nowhere')).code).toBe('NOT_FOUND')
    expect((await failure(p, 1, 'sync', '--', '--upload-pack=true')).code).toBe('INVALID_INPUT')
  })
})

test('edit and rm are refused, with the way forward', async () => {
  const p = signedProject()
  const id = await p.add('Safe.')
  const before = p.files()
  for (const args of [
    ['edit', id, 'Unsafe.'],
    ['rm', id],
    ['rm', '--purge', id],
  ]) {
    expect(await failure(p, 1, ...args)).toEqual({
      code: 'UNSUPPORTED',
      message: expect.stringMatching(/Supersede|Retract/),
    })
  }
  expect(p.files()).toEqual(before)
})

test('an unsigned KB refuses the commands of a signed one, and gains no file', async () => {
  const p = project()
  for (const args of [['verify'], ['sync', 'origin'], ['key'], ['policy', 'init']]) {
    expect(await failure(p, 1, ...args)).toEqual({
      code: 'UNSUPPORTED',
      message: expect.stringContaining('init --store claims'),
    })
  }
  expect(p.files()).toEqual({})
})

test('writes: deny stops sync and policy changes, but not checks', async () => {
  const p = signedProject()
  const remote = folder()
  p.git('init', '-q', '--bare', remote)
  await p.add('Safe.')
  p.userConfig({ writes: 'deny' })
  for (const args of [
    ['sync', remote],
    ['policy', 'init'],
    ['policy', 'set', '--budget', '1'],
    ['policy', 'unpin'],
  ])
    expect((await failure(p, 1, ...args)).code).toBe('DENIED')
  expect(String(p.git('ls-remote', remote))).toBe('')
  expect([(await p.json('verify')).events, (await p.json('policy')).policy]).toEqual([1, null])
})

test('only a signed KB loads the claims code', () => {
  const loadsClaims = (p) => {
    const dir = folder()
    expect(p.spawn(['search', 'sqlite'], { env: { NODE_V8_COVERAGE: dir } }).status).toBe(0)
    const { result } = JSON.parse(readFileSync(join(dir, readdirSync(dir)[0]), 'utf8'))
    return result
      .flatMap(({ functions }) => functions)
      .some(({ functionName }) => functionName === 'createClaimsStore')
  }
  expect([loadsClaims(project()), loadsClaims(signedProject())]).toEqual([false, true])
})
