// Reads commits from git in batches, and decides which of their messages are kept.
import { checkSecrets, ignoreRefusal } from '@mootbook/core/driver'
import { type ChangedFile, type Commit, listCommits, readChanges, readCommits } from './git.js'
import { type Message, parseMessage, type Revert } from './message.js'
import { findRenames, type Rename } from './renames.js'

/** The first batch is small, so that the newest commits are served soon. */
const FIRST_BATCH = 250
const BATCH = 2000
/** A commit that changes more files says little about any one of them, apart from those that it creates. */
const MAX_FILES = 20
/** How far back a merge is looked for by its title. */
const REVERTED_WITHIN_SECONDS: number = 180 * 24 * 3600

export interface Source {
  root: string
  /** The project is a folder below the top of its repository. */
  isSubfolder: boolean
  /** The commits whose parents a shallow clone lacks, so that it cannot tell what they changed. */
  shallow: ReadonlySet<string>
}

export interface ReadCommit extends Pick<Commit, 'hash' | 'author' | 'date'> {
  /** Absent if nothing of it is kept. */
  message?: Message
  files: string[]
  renames: Rename[]
  /** The commits that came with a merge which this one reverts. */
  unmerged: string[]
}

/** Leaves out a message that holds a credential, before any of its words reach the index. */
async function keepMessage(message: Message, author: string): Promise<Message | undefined> {
  const { givesReason, revert, text } = message
  if (!givesReason && !revert) return undefined
  if (await checkSecrets('write', { text: `${author}\n${text}` }).catch(ignoreRefusal)) return message
  // What it reverted must still not pass for how things stand.
  return revert && { ...message, text: '', named: [], revert: { ...revert, reason: '' } }
}

/** A forge's revert button names no hash, and only quotes the title of the pull request. */
async function findMergeByTitle(
  root: string,
  { hash, date }: Commit,
  title: string,
): Promise<string | undefined> {
  const since = Math.max(0, Date.parse(date) / 1000 - REVERTED_WITHIN_SECONDS)
  const found = await listCommits(
    root,
    '--merges',
    '--fixed-strings',
    `--grep=${title}`,
    `--max-age=${since}`,
    hash,
  )
  return (await readCommits(root, found.slice(0, 10))).find((merge) => parseMessage(merge).subject === title)
    ?.hash
}

async function listUnmerged(root: string, commit: Commit, { commits, subject }: Revert): Promise<string[]> {
  const named = commits.find(({ mainline }) => mainline)
  if (named) return (await listCommits(root, `${named.mainline}..${named.hash}`)).slice(1)
  const merge = commits.length === 0 && subject && (await findMergeByTitle(root, commit, subject))
  return merge ? (await listCommits(root, `${merge}^..${merge}`)).slice(1) : []
}

/** A renamed file counts once, under its new name. */
function listFiles(changes: readonly ChangedFile[], renames: readonly Rename[]): string[] {
  const [oldNames, newNames] = [
    new Set(renames.map(({ from }) => from)),
    new Set(renames.map(({ to }) => to)),
  ]
  const all = changes.filter(({ path }) => !oldNames.has(path))
  const kept =
    all.length <= MAX_FILES ? all : all.filter(({ status, path }) => status === 'A' && !newNames.has(path))
  return kept.length <= MAX_FILES ? kept.map(({ path }) => path) : []
}

async function describe(source: Source, commits: readonly Commit[]): Promise<ReadCommit[]> {
  const { root, isSubfolder, shallow } = source
  const messages = commits.map(parseMessage)
  const compared = commits.filter(({ hash, parents }, at) => {
    const { givesReason, isSummary } = messages[at] as Message
    // Any other commit may rename a file, but a merge matters only for its text. A summary leaves files to its commits.
    return !shallow.has(hash) && (parents.length < 2 || (givesReason && (!isSummary || isSubfolder)))
  })
  const changesByHash = await readChanges(root, compared)
  const batch: ReadCommit[] = []
  for (const [at, commit] of commits.entries()) {
    const { hash, author, date, parents } = commit
    const changes = changesByHash.get(hash) ?? []
    const isOutside = isSubfolder && changes.length === 0
    const message = isOutside ? undefined : await keepMessage(messages[at] as Message, author)
    const renames = parents.length === 1 ? findRenames(changes) : []
    // What a revert names may be missing, as in a shallow clone.
    const revert = parents.length === 1 && message?.revert?.isCertain && message.revert
    const unmerged = (revert && (await listUnmerged(root, commit, revert).catch(ignoreRefusal))) || []
    batch.push({ hash, author, date, message, files: listFiles(changes, renames), renames, unmerged })
  }
  return batch
}

/** Git compares the trees of the next batch while the caller indexes one. */
export async function* readBatches(source: Source, hashes: readonly string[]): AsyncGenerator<ReadCommit[]> {
  let earlier: Promise<ReadCommit[]> | undefined
  for (let start = 0, end = FIRST_BATCH; start < hashes.length; start = end, end += BATCH) {
    const batch = describe(source, await readCommits(source.root, hashes.slice(start, end)))
    // The caller may stop before it asks for this one.
    batch.catch(() => {})
    if (earlier) yield await earlier
    earlier = batch
  }
  if (earlier) yield await earlier
}
