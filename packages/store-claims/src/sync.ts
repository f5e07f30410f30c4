// `moot sync`: makes this copy and a git remote's the union of both. It touches no branch, index or tracked file.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { digest, eventFault, MootError, newerFormatError, newerVersionOf } from '@mootbook/core'
import { invalid, randomId } from '@mootbook/core/driver'
import type { SyncResult } from '@mootbook/core/extensions'
import { counted } from '@mootbook/core/view'
import { asLines, type Log, type LogLine, linesIn } from '@mootbook/log'
import { toUtf8 } from '@mootbook/node'
import { GitCommands, type TreeItem } from '@mootbook/node/git-commands'
import { CLAIMS_FOLDER } from './files.js'
import { hasEvent } from './graph.js'
import { type SignedLog, splitIntoSegments } from './signed-log.js'
import { type SignedEvent, signatureFault } from './signing.js'

/** It is not a branch, so `git pull` and `git clone` leave it alone. */
const SYNC_REF = 'refs/mootbook/claims'
/** A push that lost a race is tried this often. One that is refused with nobody racing is given up sooner. */
const MAX_PUSHES = 12
const MAX_REFUSALS = 3
const FETCH: readonly string[] = [
  ...['fetch', '--quiet', '--no-tags', '--no-write-fetch-head'],
  ...['--no-recurse-submodules', '--no-auto-gc', '--refmap='],
]
const PUSH: readonly string[] = ['push', '--quiet', '--no-follow-tags', '--recurse-submodules=no']
/** Events carry their own authors, so the commits that hold them need none of the user's. */
const COMMITTER: NodeJS.ProcessEnv = {
  GIT_AUTHOR_NAME: 'Mootbook',
  GIT_AUTHOR_EMAIL: 'sync@mootbook.invalid',
  GIT_COMMITTER_NAME: 'Mootbook',
  GIT_COMMITTER_EMAIL: 'sync@mootbook.invalid',
}

/** Lines by their JSON, so that only those that the other side lacks need a signature check. */
type Lines = Map<string, LogLine>

/** Keeps a remote or a ref from being read as one of git's options. */
function checkOperand(value: unknown, what: string): void {
  if (typeof value !== 'string' || !/^[^-\s\0][^\0\n]*$/.test(value))
    throw invalid(`${what} must be text that does not begin with a dash.`)
}

/** One KB's segments in git's commits. */
class KbCommits {
  readonly git: GitCommands
  /** The KB's path from the top of the repository. */
  readonly folder: string
  /** Each KB of a repository has a sync ref of its own. */
  readonly ref: string

  private constructor(git: GitCommands, folder: string) {
    this.git = git
    this.folder = folder
    this.ref = folder === CLAIMS_FOLDER ? SYNC_REF : `${SYNC_REF}-${digest(folder)}`
  }

  static async open({ root, dir }: Log): Promise<KbCommits> {
    const git = new GitCommands(root, MootError)
    return new KbCommits(git, (await git.prefix()) + dir)
  }

  async listSegments(commit: string | undefined): Promise<TreeItem[]> {
    if (commit === undefined) return []
    const items = await this.git.listTree(['--full-tree', commit, '--', `${this.folder}/`])
    return items.filter(({ isFile, path }) => isFile && path.endsWith('.jsonl'))
  }

  /** The lines are parsed one at a time, as they are used. */
  async readLines(segments: readonly TreeItem[]): Promise<Iterable<LogLine>> {
    const contents = await this.git.readFiles(segments)
    return (function* (): Generator<LogLine> {
      for (const { path, bytes } of contents) yield* linesIn(path, toUtf8(bytes))
    })()
  }

  /** Fetches one of the remote's refs, and returns its commit. Returns undefined if the remote lacks the ref. */
  async fetch(remote: string, ref: string): Promise<string | undefined> {
    // The pattern also matches any ref that only ends in this name.
    const listed = (await this.git.text(['ls-remote', remote, ref])).split('\n')
    if (!listed.some((row) => row.endsWith(`\t${ref}`))) return undefined
    // A ref of this run's own, so that syncs from two worktrees never read each other's fetch.
    const temporary = `refs/mootbook/fetch/${randomId()}`
    await this.git.run([...FETCH, remote, `+${ref}:${temporary}`])
    const tip = await this.git.text(['rev-parse', temporary])
    await this.git.run(['update-ref', '-d', temporary])
    return tip
  }

  /** Makes a commit that adds the events to `parent`, using an index of its own. */
  async commit(parent: string | undefined, events: readonly SignedEvent[]): Promise<string> {
    const { git } = this
    const scratch = mkdtempSync(join(tmpdir(), 'moot-sync-'))
    const env = { ...COMMITTER, GIT_INDEX_FILE: join(scratch, 'index') }
    try {
      await git.run(['read-tree', '--no-sparse-checkout', parent ?? '--empty'], { env })
      for (const segment of splitIntoSegments(events)) {
        const blob = await git.text(['hash-object', '-w', '--stdin'], { input: asLines(segment) })
        const input = `100644 ${blob}\t${this.folder}/${randomId()}.jsonl\0`
        await git.run(['update-index', '--no-split-index', '-z', '--index-info'], { env, input })
      }
      const tree = await git.text(['write-tree'], { env })
      const details = ['-m', `Add ${counted(events.length, 'event')}`, ...(parent ? ['-p', parent] : [])]
      return await git.text(['commit-tree', '--no-gpg-sign', tree, ...details], { env })
    } finally {
      rmSync(scratch, { recursive: true, force: true })
    }
  }
}

/** Reads the KB's lines as a commit has them. `SYNC_REF` stands for this KB's own sync ref. */
export async function readLinesAt(log: Log, ref: string): Promise<Iterable<LogLine>> {
  checkOperand(ref, 'The git ref')
  const commits = await KbCommits.open(log)
  const commit = await commits.git.resolveCommit(ref === SYNC_REF ? commits.ref : ref)
  if (commit) return commits.readLines(await commits.listSegments(commit))
  const why = ref === SYNC_REF ? ': this KB has not synced any event yet' : ' in this repository'
  throw new MootError('NOT_FOUND', `${JSON.stringify(ref)} names no commit${why}.`)
}

/** Returns the event on a line if it is genuine. */
export function genuineEvent(line: LogLine): SignedEvent | undefined {
  if (!('value' in line) || eventFault(line.value)) return undefined
  const event = line.value as SignedEvent
  return signatureFault(event) ? undefined : event
}

function indexLines(lines: Iterable<LogLine>): Lines {
  return new Map(
    Array.from(lines, (line) => ['value' in line ? line.json : `${line.file}:${line.line}`, line]),
  )
}

/** Refuses lines of a newer format. Copying only those that this release can read would leave holes in the graph. */
function checkFormat(lines: Lines, whose: string): void {
  for (const line of lines.values()) {
    const version = 'value' in line && newerVersionOf(line.value)
    if (version) throw newerFormatError({ place: `${whose}${line.file}:${line.line}`, version })
  }
}

function distinct(events: readonly SignedEvent[]): SignedEvent[] {
  return [...new Map(events.map((event) => [event.id, event])).values()]
}

/** The genuine events on the lines that `other` lacks, and the number of those lines that fail verification. */
function subtract(lines: Lines, other: Lines): { events: SignedEvent[]; refused: number } {
  const extra = [...lines].filter(([json]) => !other.has(json))
  const events = extra.flatMap(([, line]) => genuineEvent(line) ?? [])
  return { events: distinct(events), refused: extra.length - events.length }
}

/** Takes in what the remote's sync ref has at `tip`, and returns the events that it lacks. */
async function receive(
  signed: SignedLog,
  commits: KbCommits,
  tip: string | undefined,
  onBranch: Lines,
): Promise<{ received: number; refused: number; outgoing: SignedEvent[] }> {
  const local: LogLine[] = []
  signed.log.eachLine((line) => local.push(line))
  const here = indexLines(local)
  const segments = await commits.listSegments(tip)
  const there = indexLines(await commits.readLines(segments))
  checkFormat(here, '')
  for (const lines of [there, onBranch]) checkFormat(lines, "the remote's ")

  // This sync replaces the record of the last one. An event that both sides have dropped since would leave no trace.
  const kept = new Set(segments.map(({ object }) => object))
  const lastSync = await commits.listSegments(await commits.git.resolveCommit(commits.ref))
  const dropped = indexLines(await commits.readLines(lastSync.filter(({ object }) => !kept.has(object))))

  const { events: incoming, refused } = subtract(there, here)
  const recovered = subtract(new Map([...onBranch, ...dropped]), here).events
  const unknown = await signed.log.read((tables) =>
    distinct([...incoming, ...recovered]).filter(({ id }) => !hasEvent(tables, id)),
  )
  // They go to a segment that git has never seen, which no later pull can collide with.
  await signed.append(unknown)

  // The remote may have one of our events with its JSON spelt differently.
  const incomingIds = new Set(incoming.map(({ id }) => id))
  const outgoing = distinct([...subtract(here, there).events, ...recovered]).filter(
    (event) => !incomingIds.has(event.id) && !there.has(JSON.stringify(event)),
  )
  return { received: unknown.length, refused, outgoing }
}

export async function sync(signed: SignedLog, remote: string): Promise<SyncResult> {
  checkOperand(remote, 'The remote')
  const commits = await KbCommits.open(signed.log)
  const { git, ref } = commits
  // A copy that commits its events and has never synced holds them on its branch alone.
  const head = await commits.fetch(remote, 'HEAD')
  const onBranch = indexLines(await commits.readLines(await commits.listSegments(head)))
  let received = 0
  let refusals = 0
  let lastTip: string | undefined

  for (let pushes = 1; ; pushes++) {
    const tip = await commits.fetch(remote, ref)
    const { outgoing, ...counts } = await receive(signed, commits, tip, onBranch)
    received += counts.received
    const commit = outgoing.length > 0 ? await commits.commit(tip, outgoing) : tip
    try {
      if (commit !== tip) await git.run([...PUSH, remote, `${commit}:${ref}`])
    } catch (cause) {
      if (!(cause instanceof MootError) || cause.code !== 'STORAGE') throw cause
      refusals = tip === lastTip ? refusals + 1 : 1
      lastTip = tip
      if (refusals >= MAX_REFUSALS || pushes >= MAX_PUSHES) {
        const message = `Received ${counted(received, 'event')}, but could not send ${outgoing.length}. Nothing is lost; sync again once the remote accepts ${ref}.`
        throw new MootError('STORAGE', `${message}\n${cause.message}`, { cause })
      }
      await sleep(Math.random() * 100 * pushes)
      continue
    }
    // The ref is kept, so that the next fetch is small and `verify --against` has the last exchange to go by.
    if (commit) await git.run(['update-ref', ref, commit])
    return { received, sent: outgoing.length, refused: counts.refused }
  }
}
