// Reads a commit's message: what is left without the lines that tools add, whether that gives a reason, and which
// commits it names.
import { digest } from '@mootbook/core'
import type { Commit } from './git.js'

/** A subject with no body needs this many words to say more than the diff does. */
const MIN_SUBJECT_WORDS = 4
const MIN_BODY_WORDS = 3
const MAX_SUBJECT = 300
const MAX_NAMED = 20

const BOT: RegExp =
  /\[bot\]|[\s<_-]bot[\s@>]|^(?:dependabot|renovate|greenkeeper|github[ -]actions|weblate)\b/i
/** Lines that git, a forge or a mailing list adds. `Fixes:` and `Bug:` stay, since they lead to the reason. */
const BOILERPLATE: RegExp =
  /^[ \t]*(?:(?:[a-z-]{1,40}-(?:by|to|id|on|signature)|cc|pr-url|reviewers|commit-queue): .*|\(cherry picked from commit \w+\)|-{3,}|\W{0,4}generated with \[.*)$\n?/gim
/** The list of subjects and of conflicts that `git merge` appends. */
const MERGE_LOG: RegExp = /^(?:\* .+:|#? ?Conflicts:)\n(?:#?[ \t]+.*\n?)*/gm
const MERGE_SUBJECT: RegExp = /^(?:Merged? (?:pull request|PR|branch|remote|tag|commit|in )|Auto merge of)/i
/** A line that only points elsewhere, or a squashed commit's short subject. */
const POINTER: RegExp =
  /^(?:[\w -]{1,24}:? +(?:https?:\S+|[\w/.-]*[#!]\d+)(?:[ ,]+\S*[#!]\d+)*\.?|https?:\S+|\* \S+(?: \S+)?)$/gm
/** A subject that tells of upkeep, or of nothing but a version. */
const CHORE: RegExp = new RegExp(
  [
    /^(?:fixup|squash|amend)!|\(release\)|^\W*(?:\S+: )?(?:wip|bump)\b/,
    /\b(?:typos?|whitespace|spelling|review (?:comments|feedback)|bump(?:ed)? (?:the )?version|version bump)\b/,
    /^(?:\S+: )?(?:(?:prepare|release|publish|version)\b.{0,30}|up(?:date|grade).* to |\S* ?)v?\d+\.\d+\S*(?: \[.*\])?$/,
    /^(?:\S+: )?updated? (?:the )?(?:readme|changelog|release[ -]notes|dependencies|deps)\S*$/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
)
const PULL_NUMBER: RegExp = /(?: \([#!]\d+\))+$/

/** Git's own sentence. With other words before "reverts", as in "This partly reverts", the commit is only named. */
const REVERTS: RegExp =
  /(?:\bThis\s+(?:commit\s+)?r|^R)everts\s+(?:commits?\s+)?([\da-f]{7,64}(?:(?:,?\s+and\s+|,\s+)(?:commit\s+)?[\da-f]{7,64})*)\b(?: \(.*\))?(?:,\s+reversing\s+changes\s+made\s+to\s+([\da-f]{7,64}))?[.,;:]?[ \t]*/gm
/** Git's own subject has quotes. Without them it may as well be about a feature named "revert". */
const REVERT_SUBJECT: RegExp = /^(?:Revert(?::? "(.+)"|(?:\([^)]*\))?:? (.+))|Reapply "(.+)")$/i
/** Where a revert that was written by hand gives its hash. */
const REVERTED_HASH: RegExp = /^(?:Revert:? (?:commit )?|Refs: )([\da-f]{7,64})\b/im
const ISSUE: RegExp = /\b\w+:? +[\w/.-]{0,100}[#!]\d+/g
const IN_PART: RegExp =
  /\b(?:partial(?:ly)?|partly|parts? of)\b[^\n.]{0,30}\brevert|\brevert\w*\b[^\n.]{0,10}\b(?:partial(?:ly)?|parts? of)\b/i
/** Chinese and Japanese have no spaces, so two of their characters count as a word. */
const WORD: RegExp = /[\u3040-\u9fff]{2}|[\w\xc0-\u1fff\uac00-\ud7ff]+/g
const HASH: RegExp = /(?<![\w-])[\da-f]{7,64}\b/g

export interface Message {
  /** The first line, without a pull request's number. A revert that lacks the hash quotes this. */
  subject: string
  text: string
  givesReason: boolean
  /** A merge of a branch, and not of a pull request, that lists the commits which it sums up. */
  isSummary: boolean
  /** The hashes in it, as they were typed. */
  named: string[]
  revert?: Revert
}

export interface Revert {
  /** `mainline` is given for a merge: the parent whose side was kept. */
  commits: { hash: string; mainline?: string }[]
  subject?: string
  /** What its author wrote. It may be empty. */
  reason: string
  /** If not, it counts as a revert only where the commit that it undoes is found. */
  isCertain: boolean
}

function tidy(text: string): string {
  return text.replace(/\n{3,}/g, '\n\n').trim()
}

function hasWords(text: string, least: number): boolean {
  return (text.slice(0, 100).match(WORD)?.length ?? 0) >= least
}

function splitSubject(text: string): [subject: string, body: string] {
  const end = text.indexOf('\n')
  return end < 0 ? [text, ''] : [text.slice(0, end), text.slice(end + 1).trim()]
}

/** A merge's own subject only names branches, so the text that it carries takes its place. */
function unwrapMerge(text: string): string {
  const [subject, body] = splitSubject(text)
  if (!MERGE_SUBJECT.test(subject)) return text
  const carried = tidy(body.replace(MERGE_LOG, ''))
  const number = /[#!]\d+/.exec(subject)?.[0]
  if (number) return carried.replace(/^.+/, (title) => `${title} (${number})`)
  // Azure DevOps puts the title in the subject.
  return [/^Merged PR \d+: (.+)/.exec(subject)?.[1] ?? '', carried].join('\n\n').trim()
}

function parseRevert(subject: string, body: string): Revert | undefined {
  const titled = REVERT_SUBJECT.exec(subject)
  if (!titled && !body.includes('everts')) return undefined
  const commits: Revert['commits'] = [...body.matchAll(REVERTS)].flatMap(([, hashes = '', mainline]) =>
    (hashes.match(HASH) ?? []).map((hash) => ({ hash, mainline })),
  )
  // Beside git's own sentence, only the subject can say that a part was meant.
  const isPartial = IN_PART.test(`${subject.replace(/".*"/, '')}\n${commits.length > 0 ? '' : body}`)
  if (isPartial || (!titled && commits.length === 0)) return undefined
  const [, quoted, unquoted, reapplied] = titled ?? []
  const isCertain = commits.length > 0 || unquoted === undefined
  const hash = commits.length === 0 && REVERTED_HASH.exec(`${subject}\n${body}`)?.[1]
  if (hash) commits.push({ hash })
  const undone = quoted ?? unquoted ?? (reapplied && `Revert "${reapplied}"`)
  // A subject in its author's own words may give the reason.
  const isOwn = !titled || (unquoted !== undefined && /\b(?:because|since|due to|as it)\b/.test(unquoted))
  const reason = tidy(`${isOwn ? subject : ''}\n\n${body.replace(REVERTS, '').replace(/^Refs: .*/gm, '')}`)
  const isSaid = hasWords(reason.replace(POINTER, '').replace(ISSUE, ''), 1)
  return { commits, subject: undone?.replace(PULL_NUMBER, ''), reason: isSaid ? reason : '', isCertain }
}

/** A revert that is written by hand may change a subject's case, or leave out its conventional type. */
export function digestSubject(subject: string): string {
  return digest(subject.toLowerCase().replace(/^(?:feat|fix|perf|refactor|chore)(?:\([^)]*\))?!?: /, ''))
}

export function parseMessage({ message, author, parents }: Commit): Message {
  const isMerge = parents.length > 1
  const clean = tidy(message.replaceAll('\r', '').replace(BOILERPLATE, ''))
  const text = isMerge ? unwrapMerge(clean) : clean
  const [title, body] = splitSubject(text)
  const subject = title.replace(PULL_NUMBER, '')
  const isExplained = hasWords(body.replace(POINTER, ''), MIN_BODY_WORDS)
  const saysEnough =
    isExplained || (hasWords(subject, MIN_SUBJECT_WORDS) && !CHORE.test(subject.slice(0, MAX_SUBJECT)))
  return {
    subject,
    text,
    // A merge queue's commits carry what people wrote.
    givesReason: saysEnough && (isMerge || !BOT.test(author)),
    isSummary: isMerge && /^Merge branch [^\n]*\n.*^\* [^\n]+:\n /ms.test(clean),
    named: [...new Set(text.match(HASH))].slice(0, MAX_NAMED),
    revert: parseRevert(subject, body),
  }
}
