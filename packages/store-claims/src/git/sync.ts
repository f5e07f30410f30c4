import { MootError, newerFormatError, newerVersionOf, type SyncResult } from '@mootbook/core'
import { randomId } from '@mootbook/core/driver'
import { counted } from '@mootbook/core/view'
import { asLines, type Log, type LogLine } from '@mootbook/log'
import { inspect } from '../audit.js'
import { hasEvent } from '../graph.js'
import type { SignedEvent } from '../signed-event.js'
import { appendEvents, inFiles } from '../signer.js'
import { syncRefOf } from './refs.js'
import { checkOperand, GitError, Repository, type Segment } from './repository.js'

/** A push that lost a race is tried this often; one that is refused with nobody racing, less. */
const MAX_PUSHES = 12
const MAX_REFUSALS = 3

/** Lines by their JSON, so that only those that the other side lacks need a signature check. */
type Lines = Map<string, LogLine>

function keep(lines: Lines, line: LogLine): void {
  lines.set('value' in line ? line.json : `${line.file}:${line.line}`, line)
}

/** Copying only the events that this release can read would leave a graph with holes. */
function checkFormat(lines: Lines, whose: string): void {
  for (const line of lines.values()) {
    const version = 'value' in line && newerVersionOf(line.value)
    if (version) throw newerFormatError({ place: `${whose}${line.file}:${line.line}`, version })
  }
}

function distinct(events: readonly SignedEvent[]): SignedEvent[] {
  return [...new Map(events.map((event) => [event.id, event])).values()]
}

function genuineOnlyIn(lines: Lines, other: Lines): { events: SignedEvent[]; refused: number } {
  const inspected = [...lines].filter(([json]) => !other.has(json)).map(([, line]) => inspect(line))
  const events = inspected.flatMap((each) => ('event' in each ? [each.event] : []))
  return { events: distinct(events), refused: inspected.length - events.length }
}

async function linesOf(git: Repository, segments: readonly Segment[]): Promise<Lines> {
  const lines: Lines = new Map()
  for (const line of await git.linesOf(segments)) keep(lines, line)
  return lines
}

/**
 * What the last sync had and the remote has lost since. This sync replaces that record, so an event
 * that was dropped here as well would otherwise leave no trace.
 */
async function lostSince(git: Repository, folder: string, remote: readonly Segment[]): Promise<Lines> {
  const kept = new Set(remote.map(({ blob }) => blob))
  const last = await git.segmentsAt(await git.commitNamed(syncRefOf(folder)), folder)
  return linesOf(
    git,
    last.filter(({ blob }) => !kept.has(blob)),
  )
}

async function fetchTip(git: Repository, remote: string, ref: string): Promise<string | undefined> {
  // The pattern also matches any ref that only ends in this name.
  const listed = (await git.text(['ls-remote', remote, ref])).split('\n')
  if (!listed.some((row) => row.endsWith(`\t${ref}`))) return undefined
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

/** Received events go to a segment that git has never seen, which no later pull can collide with. */
export async function sync(log: Log, address: string): Promise<SyncResult> {
  const remote = checkOperand(address, 'The remote')
  const git = new Repository(log.root)
  const folder = await git.pathOf(log.dir)
  const ref = syncRefOf(folder)
  const result: SyncResult = { received: 0, sent: 0, refused: 0 }
  // A copy that commits its events and has never synced holds them on its branch alone.
  const committed = await linesOf(git, await git.segmentsAt(await fetchTip(git, remote, 'HEAD'), folder))
  let refusals = 0
  let lastTip: string | undefined

  for (let pushes = 1; ; pushes++) {
    const tip = await fetchTip(git, remote, ref)
    const here: Lines = new Map()
    log.eachLine((line) => keep(here, line))
    const segments = await git.segmentsAt(tip, folder)
    const there = await linesOf(git, segments)
    checkFormat(here, '')
    for (const lines of [there, committed]) checkFormat(lines, "the remote's ")

    const incoming = genuineOnlyIn(there, here)
    const offRef = new Map([...committed, ...(await lostSince(git, folder, segments))])
    const recovered = genuineOnlyIn(offRef, here).events
    const unknown = await log.read((tables) =>
      distinct([...incoming.events, ...recovered]).filter(({ id }) => !hasEvent(tables, id)),
    )
    for (const events of inFiles(unknown)) await appendEvents(log, events)
    result.received += unknown.length
    result.refused = incoming.refused

    const spelledOtherwise = new Set(incoming.events.map(({ id }) => id))
    const outgoing = distinct([...genuineOnlyIn(here, there).events, ...recovered]).filter(
      (event) => !spelledOtherwise.has(event.id) && !there.has(JSON.stringify(event)),
    )
    const files = inFiles(outgoing).map((events) => ({
      path: `${folder}/${randomId()}.jsonl`,
      text: asLines(events),
    }))
    const commit =
      files.length > 0 ? await git.commitOnto(tip, files, `Add ${counted(outgoing.length, 'event')}`) : tip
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
        const kept = `Received ${counted(result.received, 'event')}, but could not send ${outgoing.length}. Nothing is lost; sync again once the remote accepts ${ref}.`
        throw new MootError('STORAGE', `${kept}\n${cause.message}`, { cause })
      }
      await new Promise((resolve) => setTimeout(resolve, Math.random() * 100 * pushes))
      continue
    }
    // Kept, so that the next fetch is small and `verify --against` has the last exchange to go by.
    if (commit) await git.run(['update-ref', ref, commit])
    return { ...result, sent: outgoing.length }
  }
}
