import { createPublicKey, generateKeyPairSync, type KeyObject, verify } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { MemoryEvent, MemoryStore } from '@mootbook/core'
import { createClaimsStore, type SignedEvent, signEvent, signedBytes } from '@mootbook/store-claims'
import { createJsonlStore } from '@mootbook/store-jsonl'
import { MOOT, type Runner, runnerIn, timed } from './measure.js'
import { makeProject, writeEvents } from './project.js'
import { printTable, printTarget, ratio, spread } from './report.js'
import { seeded, textsFrom } from './text.js'

const SIGNERS = 3
const VERIFY_ROUNDS = 3

/** A signature with its message and key ready, so that checking it is nothing but Ed25519. */
interface Bare {
  bytes: Buffer
  signature: Buffer
  key: KeyObject
}

interface Subject {
  run: Runner
  store: MemoryStore
  times: Record<'search' | 'inProcess' | 'write', number[]>
}

/** One chain, signed by several keys in turn. */
function signAll(events: readonly MemoryEvent[]): { signed: SignedEvent[]; bare: Bare[] } {
  const keys = Array.from({ length: SIGNERS }, () => generateKeyPairSync('ed25519').privateKey)
  const publicKeys = keys.map((key) => createPublicKey(key))
  const signed: SignedEvent[] = []
  const bare = events.map((event, index): Bare => {
    const place = { seq: Math.floor(index / SIGNERS) + 1, prev: signed.slice(-1).map(({ id }) => id) }
    const next = signEvent(event, place, keys[index % SIGNERS] as KeyObject)
    signed.push(next)
    return {
      bytes: signedBytes(next),
      signature: Buffer.from(next.sig, 'base64url'),
      key: publicKeys[index % SIGNERS] as KeyObject,
    }
  })
  return { signed, bare }
}

function checkBare(bare: readonly Bare[]): void {
  if (!bare.every(({ bytes, key, signature }) => verify(null, bytes, key, signature)))
    throw new Error('A signature is wrong.')
}

/** The claims store beside the JSONL store, on the same entries. */
export async function benchClaims(count: number, rounds: number, corpus: string | undefined): Promise<void> {
  console.error(`Measuring ${count} signed events…`)
  const scratch = mkdtempSync(join(tmpdir(), 'moot-bench-'))
  try {
    const random = seeded(count)
    const texts = textsFrom(corpus, random)
    const events = writeEvents(count, texts, random)
    const { signed, bare } = signAll(events)
    const subject = (name: 'jsonl' | 'claims', held: readonly MemoryEvent[]): Subject => {
      const root = join(scratch, name)
      makeProject(root, name, held)
      const options = {
        root,
        cacheDir: join(scratch, 'cache', 'mootbook'),
        trustDir: join(scratch, 'mootbook'),
      }
      const store = (name === 'jsonl' ? createJsonlStore : createClaimsStore)(options)
      return { run: runnerIn(root, scratch), store, times: { search: [], inProcess: [], write: [] } }
    }
    const jsonl = subject('jsonl', events)
    const claims = subject('claims', signed)
    const builds = [jsonl, claims].map(({ run }) => run([MOOT, 'search', texts.query()]).ms)

    const bareTimes: number[] = []
    const verifyTimes: number[] = []
    for (let round = 0; round < VERIFY_ROUNDS; round++) {
      bareTimes.push(await timed(() => checkBare(bare)))
      const { ms, stdout } = claims.run([MOOT, 'verify', '--json'])
      if (JSON.parse(stdout).events !== count) throw new Error(`Not every event was verified: ${stdout}`)
      verifyTimes.push(ms)
    }
    for (const query of Array.from({ length: rounds }, texts.query)) {
      for (const { run, store, times } of [jsonl, claims]) {
        times.search.push(run([MOOT, 'search', query]).ms)
        times.inProcess.push(await timed(() => store.search({ query })))
        times.write.push(run([MOOT, 'write', 'bench', query]).ms)
      }
    }
    claims.run([MOOT, 'policy', 'init'])
    const governed = Array.from(
      { length: VERIFY_ROUNDS },
      () => claims.run([MOOT, 'write', 'bench', texts.entry()]).ms,
    )
    await Promise.all([jsonl.store.close(), claims.store.close()])

    const row = (name: string, ours: readonly number[], base: readonly number[]): string[] => [
      name,
      spread(ours),
      spread(base),
      ratio(ours, base).toFixed(2),
    ]
    printTable(
      [`${count.toLocaleString('en')} events`, 'Claims', 'Baseline', 'Ratio'],
      [
        row('CLI search, against JSONL', claims.times.search, jsonl.times.search),
        row('Library search, against JSONL', claims.times.inProcess, jsonl.times.inProcess),
        row('CLI write, against JSONL', claims.times.write, jsonl.times.write),
        row(`CLI write under a policy (${VERIFY_ROUNDS} rounds), against JSONL`, governed, jsonl.times.write),
        row('Building the index (1 round), against JSONL', builds.slice(1), builds.slice(0, 1)),
        row(
          `\`moot verify\` (${VERIFY_ROUNDS} rounds), against bare signature checks`,
          verifyTimes,
          bareTimes,
        ),
      ],
    )
    printTarget('claims ÷ JSONL, CLI search', ratio(claims.times.search, jsonl.times.search), 1.5)
    printTarget('claims ÷ JSONL, library search', ratio(claims.times.inProcess, jsonl.times.inProcess), 1.5)
    printTarget('verify ÷ bare signature checks', ratio(verifyTimes, bareTimes), 2)
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}
