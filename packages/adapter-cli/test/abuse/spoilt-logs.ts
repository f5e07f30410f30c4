import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createTools } from '@mootbook/core'
import { openProject } from '@mootbook/sdk'
import { signEvent } from '@mootbook/store-claims'
import { expect } from 'vitest'
import { fuzzer } from '../../../../test/support/fuzz.js'
import { Keyring } from '../../../store-claims/src/keyring.js'
import { ENTRIES, eventLine, folder, gnosisLine, put } from '../../../store-jsonl/test/helpers.js'
import { runMoot } from '../support/cli.js'
import { expectSafeForModel, expectSafeForTerminal } from './outputs.js'

const LOGS = { own: '.moot/log', gnosis: '.gnosis/log', claims: '.moot/claims' }
export const KINDS = Object.keys(LOGS)
const GOOD = 'The walrus survives.'
const samples = {}

function emptyProject(kind) {
  const root = folder()
  put(root, 'pool.ts', 'export const size = 10\n')
  put(
    root,
    '.moot/config.json',
    JSON.stringify({ kbs: { project: { store: kind === 'claims' ? kind : 'jsonl' } } }),
  )
  if (kind === 'gnosis') put(root, ENTRIES, '')
  return root
}

const parsed = (file) =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

/** What the product itself stores, with every type of event and every field. */
async function sampleOf(kind) {
  const root = emptyProject(kind)
  const memory = await openProject(root, { author: 'Ada', agent: 'pi' })
  const person = await openProject(root, { author: 'Ada' })
  await person.ledger?.amend({ action: 'found' })
  const evidence = ['pool.ts:1', 'a finding']
  const write = async (text, related = []) => {
    const claim = { subject: 'pool', predicate: 'has', object: text }
    const fields = { kind: 'constraint', confidence: 80, claim, evidence, related }
    return (await memory.write({ topics: ['db'], text: `Needle ${text}.`, ...fields })).entry.id
  }
  const first = await write('first')
  const [second, third] = [await write('second', [first]), await write('third')]
  if (memory.capabilities.edit) await memory.edit({ id: first, text: 'Needle reworded.' })
  await memory.support({ id: first, note: 'Seen it.', evidence, agent: 'other' })
  await memory.addEvidence({ id: first, evidence: ['pool.ts'] })
  for (const id of [first, second, third]) await memory.contest({ id, reason: 'It leaks.', evidence })
  await memory.supersede({ id: second, text: 'Needle replaced.', evidence })
  await person.resolve({ id: third, verdict: 'accept', note: 'It does not.' })
  await memory.supersede({ id: third, text: 'Needle proposed.', evidence })
  await person.ledger?.amend({ action: 'set', budget: 99, anyone: ['write'], review: { quorum: 1 } })
  await Promise.all([memory.close(), person.close()])
  const dir = join(root, LOGS[kind])
  const events = readdirSync(dir).flatMap((name) => parsed(join(dir, name)))
  return { events, records: kind === 'gnosis' ? parsed(join(root, ENTRIES)) : [] }
}

/** As a member with a key of their own could: each event keeps its place in the graph, and verifies. */
function signedAgain(events, originals) {
  const key = new Keyring(join(process.env.XDG_CONFIG_HOME, 'mootbook'), '', () => {}).privateKey('Ada')
  const renamed = new Map()
  return events.map((event, at) => {
    const { sig, id, seq, prev, ...content } = JSON.parse(
      JSON.stringify(event).replace(/[a-z]{50,}/g, (old) => renamed.get(old) ?? old),
    )
    const author = typeof content.author === 'string' ? content.author : 'Ada'
    const signed = signEvent({ ...content, author: author.replace(/ \(\w+\)/, '') }, { seq, prev }, key)
    renamed.set(originals[at].id, signed.id)
    return signed
  })
}

/** The value with `suffix` after every text in it, ids too where the log allows, so that links still hold. */
function withSuffix(value, suffix, kind) {
  const kept = ['type', 'verdict', 'created_at', 'updated_at']
  const isKept = (field, text) => kept.includes(field) || (kind === 'claims' && /^\w{50,}$/.test(text))
  const suffixed = (field, each) =>
    typeof each === 'string' &&
    !isKept(field, each) &&
    !/^(write|support|contest|adjudicate|admin)$/.test(each)
      ? each + suffix
      : each
  return JSON.parse(JSON.stringify(value), suffixed)
}

/** A project whose log is damaged at random, or else has `suffix` after every text. */
export async function spoiltProject(kind, seed, suffix?) {
  samples[kind] ??= await sampleOf(kind)
  const random = fuzzer(seed)
  const { below, shuffle, spoilJson, spoilText, pick } = random
  const { events, records } = samples[kind]
  const kin = [...events.flatMap(({ id, type }) => [id, [id], type]), ...records.map(({ id }) => id)]
  const spoilt = (values) =>
    suffix
      ? withSuffix(values, suffix, kind)
      : values.map((value) => (below(3) ? value : spoilJson(value, kin)))
  const asFile = (values, good) => {
    const lines = values.map((value) => JSON.stringify(value))
    // No line may be of a newer format, which has a test of its own.
    const torn = [0, 1, 2].map(() => spoilText(pick(lines)).replace(/"v":\d+/, '"v":1'))
    return shuffle([...lines, ...torn, ...good]).join('\n')
  }
  const root = emptyProject(kind)
  // A copy under another id is a concurrent change.
  const twins = spoilt(events.filter(() => below(5) === 0).map((event) => ({ ...event, id: random.id() })))
  const all = [...spoilt(events), ...twins]
  if (kind === 'gnosis') put(root, ENTRIES, asFile(spoilt(records), [gnosisLine('zzzzzz', GOOD)]))
  const [stored, good] =
    kind === 'claims'
      ? [
          signedAgain([JSON.parse(eventLine(GOOD, { seq: 1, prev: [] })), ...all], [{}, ...events, ...twins]),
          [],
        ]
      : [all, kind === 'own' ? [eventLine(GOOD)] : []]
  const file = put(root, `${LOGS[kind]}/sample.jsonl`, asFile(stored, good))
  return { root, file, goodId: stored[0].id }
}

/** A refusal is an answer. A crash is not, though it reaches the user as an error too. */
const CRASH =
  /INTERNAL|The store failed|is not a function|Cannot read|Cannot convert|not iterable|Invalid time|\[object /

export async function moot(root, ...args) {
  const { status, out, err } = await runMoot(['--author', 'Ada', ...args], { cwd: root })
  const text = err + out
  const what = `moot ${args.join(' ')}`
  expectSafeForTerminal(text, what)
  expect(text, what).not.toMatch(CRASH)
  return { status, text }
}

export async function expectHarmless(kind, { root, file, goodId }) {
  const bytes = readFileSync(file)
  for (const line of [
    'latest --all',
    'search needle --all',
    'topics',
    'graph --all',
    'graph --markdown',
    'show db --all',
    'latest --all --json',
  ]) {
    const { status, text } = await moot(root, ...line.split(' '))
    if (!line.startsWith('show')) expect(status, `${line}: ${text}`).toBe(0)
    if (line.includes('markdown')) expect(text).not.toMatch(/(?<!\\)<(img|script)/)
  }
  for (const command of kind === 'claims' ? ['check', 'verify', 'policy'] : ['check'])
    await moot(root, command)

  const memory = await openProject(root, { author: 'Ada', onWarning: () => {} })
  try {
    const tools = await createTools(memory)
    const call = async (name, args) => {
      const { text, data } = await tools.find((tool) => tool.name === `memory_${name}`).execute(args)
      expectSafeForModel(text, `${name} ${JSON.stringify(args)}`)
      expect(text).not.toMatch(CRASH)
      expect(() => JSON.stringify(data)).not.toThrow()
    }
    const { hits } = await memory.search({ query: 'walrus' })
    // Under a spoilt policy a genuine write may not count. It is then no entry, and `verify` says so.
    const notices = (await memory.ledger?.verify())?.notices ?? []
    const isUncounted = notices.some(({ code, event }) => code === 'UNCOUNTED' && event === goodId)
    expect(hits.some(({ entry }) => entry.text === GOOD) || isUncounted).toBe(true)
    for (const request of [{}, { query: 'needle pool' }, { files: ['pool.ts'] }])
      expectSafeForModel((await memory.context(request)).text, 'context')
    await call('search', { query: 'needle', all: true })
    await call('list', { all: true })
    await call('write', { topics: ['db'], text: 'Needle first again.' })
    for (const { key: id } of (await memory.list({ all: true })).entries) {
      await moot(root, 'show', '--', id)
      expect((await moot(root, 'show', '--markdown', '--', id)).text).not.toMatch(/(?<!\\)<(img|script)/)
      await call('read', { id })
      await call('contest', { id, reason: 'No.' })
      await call('write', { id, action: 'resolve', verdict: 'accept' })
      await call('write', { id, action: 'supersede', text: 'Better.' })
    }
  } finally {
    await memory.close()
  }
  if (kind !== 'claims') expect((await moot(root, 'write', 'db', 'Still writable.')).status).toBe(0)
  expect(readFileSync(file).equals(bytes)).toBe(true)
}
