import { digest, MootError, randomId, type SyncResult } from '@mootbook/core'
import type { Log, LogLine } from '@mootbook/store-jsonl/internal'
import { inspect } from '../audit.js'
import { hasEvent } from '../graph.js'
import type { SignedEvent } from '../signed-event.js'
import { appendEvents } from '../signer.js'
import { checkOperand, GitError, Repository } from './repository.js'

/** A push that lost a race is tried this often; one that is refused with nobody racing, less. */
const MAX_PUSHES = 12
const MAX_REFUSALS = 3
const FILE_BYTES: number = 4 * 1024 * 1024

/** Lines by their JSON, so that only those that the other side lacks need a signature check. */
type Lines = Map<string, LogLine>

function keep(lines: Lines, line: LogLine): void {
  lines.set('value' in line ? line.json : `${line.file}:${line.line}`, line)
}

function genuineOnlyIn(lines: Lines, other: Lines): { events: SignedEvent[]; refused: number } {
  const inspected = [...lines].filter(([json]) => !other.has(json)).map(([, line]) => inspect(line))
  const events = inspected.flatMap((each) => ('event' in each ? [each.event] : []))
  return {
    events: [...new Map(events.map((event) => [event.id, event])).values()],
    refused: inspected.length - events.length,
  }
}

function inFiles(events: readonly SignedEvent[]): SignedEvent[][] {
  const files: SignedEvent[][] = []
  let bytes = FILE_BYTES
  for (const event of events) {
    if (bytes >= FILE_BYTES) {
      files.push([])
      bytes = 0
    }
    files.at(-1)?.push(event)
    bytes += JSON.stringify(event).length
  }
  return files
}

/** One ref for each KB of a repository. It is no branch, so `git pull` and `git clone` leave it alone. */
function refFor(folder: string): string {
  return folder === '.moot/claims' ? 'refs/mootbook/claims' : `refs/mootbook/claims-${digest(folder)}`
}

async function fetchTip(git: Repository, remote: string, ref: string): Promise<string | undefined> {
  if ((await git.text(['ls-remote', remote, ref])) === '') return undefined
  // A ref of this run's own, so that syncs from two worktrees never read each other's fetch.
  const landing = `refs/mootbook/fetch/${randomId()}`
  const quietly = [
    '--quiet',
    '--no-tags',
    '--no-write-fetch-head',
    '--no-recurse-submodules',
    '--no-auto-gc',
    '--refmap=',
  ]
  await git.run(['fetch', ...quietly, remote, `+${ref}:${landing}`])
  const tip = await git.text(['rev-parse', landing])
  await git.run(['update-ref', '-d', landing])
  return tip
}

/** Received events go to a segment of a new name, which no later pull can collide with. */
export async function sync(log: Log, address: string): Promise<SyncResult> {
  const remote = checkOperand(address, 'The remote')
  const git = new Repository(log.root)
  const folder = await git.pathOf(log.dir)
  const ref = refFor(folder)
  const result: SyncResult = { received: 0, sent: 0, refused: 0 }
  let refusals = 0
  let lastTip: string | undefined

  for (let pushes = 1; ; pushes++) {
    const tip = await fetchTip(git, remote, ref)
    const here: Lines = new Map()
    const there: Lines = new Map()
    log.eachLine((line) => keep(here, line))
    for (const line of tip ? await git.logAt(tip, log.dir) : []) keep(there, line)

    const incoming = genuineOnlyIn(there, here)
    const unknown = await log.read((tables) => incoming.events.filter(({ id }) => !hasEvent(tables, id)))
    for (const events of inFiles(unknown)) await appendEvents(log, events)
    result.received += unknown.length
    result.refused = incoming.refused

    const spelledOtherwise = new Set(incoming.events.map(({ id }) => id))
    const outgoing = genuineOnlyIn(here, there).events.filter(({ id }) => !spelledOtherwise.has(id))
    const files = inFiles(outgoing).map((events) => ({
      path: `${folder}/${randomId()}.jsonl`,
      text: events.map((event) => `${JSON.stringify(event)}\n`).join(''),
    }))
    const commit = files.length > 0 ? await git.commitOnto(tip, files, `Add ${outgoing.length} events`) : tip
    try {
      if (commit !== tip)
        await git.run([
          'push',
          '--quiet',
          '--no-follow-tags',
          '--recurse-submodules=no',
          remote,
          `${commit}:${ref}`,
        ])
    } catch (cause) {
      if (!(cause instanceof GitError)) throw cause
      refusals = pushes > 1 && tip !== lastTip ? 1 : refusals + 1
      lastTip = tip
      if (refusals >= MAX_REFUSALS || pushes >= MAX_PUSHES) {
        const kept = `${result.received} events were received, and ${outgoing.length} could not be sent. Nothing is lost; sync again once the remote accepts ${ref}.`
        throw new MootError('STORAGE', `${kept} ${cause.message}`, { cause })
      }
      await new Promise((resolve) => setTimeout(resolve, Math.random() * 100 * pushes))
      continue
    }
    // Kept, so that the next fetch is small and `verify --against` has the last exchange to go by.
    if (commit) await git.run(['update-ref', ref, commit])
    return { ...result, sent: outgoing.length }
  }
}
