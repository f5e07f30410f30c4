import type { Claim, Filter, Status } from '@mootbook/core'
import { Option } from 'commander'
import { collect, collectList, parseClaim, parseConfidence, parseLimit } from './arguments.js'

export interface ContentOptions {
  related?: string[]
  kind?: string
  confidence?: number
  claim?: Claim
}

export interface EvidenceOptions {
  evidence?: string[]
}

export interface ListingOptions extends Pick<Filter, 'all' | 'topic' | 'kind' | 'file'>, Partial<Claim> {
  limit?: number
  status?: Status[]
}

export function contentOptions(): Option[] {
  return [
    new Option('--related <ids>', 'related entries, separated by commas').argParser(collectList),
    new Option('--kind <kind>', 'note, decision, constraint, finding, or your own word'),
    new Option('--confidence <n>', 'from 0 to 100').argParser(parseConfidence),
    new Option('--claim <subject predicate object>', 'what it asserts, in three arguments').argParser(
      parseClaim,
    ),
  ]
}

export function evidenceOption(): Option {
  return new Option(
    '--evidence <ref>',
    'a path, path:10-20, a commit, a URL or free text; repeatable',
  ).argParser(collect)
}

export function topicsOption(): Option {
  return new Option('--topics <topics>', 'new topics, separated by commas').argParser(collectList)
}

export function allOption(): Option {
  return new Option('--all', 'include retracted and superseded entries')
}

export function markdownOption(): Option {
  return new Option('--markdown', 'print Markdown')
}

/** The options as the library takes them. */
export function requestOf({
  subject,
  predicate,
  object,
  ...rest
}: ListingOptions): Filter & { limit?: number } {
  return { ...rest, claim: { subject, predicate, object } }
}

export function listingOptions(): Option[] {
  return [
    new Option('--limit <n>', 'at most this many entries (20 by default)').argParser(parseLimit),
    ...filterOptions(),
  ]
}

export function filterOptions(): Option[] {
  return [
    allOption(),
    new Option('--topic <topic>', 'only entries with this topic'),
    new Option('--kind <kind>', 'only entries of this kind'),
    new Option('--file <path>', 'only entries that cite this file'),
    new Option('--status <statuses>', 'only entries in these statuses, separated by commas').argParser(
      collectList,
    ),
    ...['subject', 'predicate', 'object'].map(
      (part) => new Option(`--${part} <text>`, `only claims with exactly this ${part}`),
    ),
  ]
}
