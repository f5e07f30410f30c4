import { type Contest, dissentOf, type Entry, type QueryNode, type Voice } from '@mootbook/core'
import {
  answeredContests,
  describeAnswer,
  describeProposal,
  findMatches,
  isLost,
  missingNotice,
  snippetOf,
} from '@mootbook/core/view'
import type { Card } from './api.js'
import { withTitleMarked } from './document.js'

const CONTESTS_SHOWN = 2

/** More than a snippet shows, unless most of it is white space. */
const OPENING = 2000
const HEADING: RegExp = /^#{1,6} (.{1,200})$(?=\s+\S)/gm
const CODE_OR_BOLD: RegExp = /(?<!`)`([^`\n]{1,200})`(?!`)|(?<![\w*/])\*\*(\w[^*\n]{0,200})\*\*(?![\w*/])/g
const LINK: RegExp = /(?<![\w\]])!?\[([^[\]\n]{1,200})\]\([^()\s]{1,500}\)/g

/** On one line, the commonest marks of Markdown are only clutter. */
function unmarked(text: string): string {
  return withTitleMarked(text).replace(HEADING, '$1 ·').replace(LINK, '$1').replace(CODE_OR_BOLD, '$1$2')
}

function quoted({ author, agent, reason }: Contest): Voice & { reason: string } {
  return { author, agent, reason: snippetOf(reason) }
}

/** With `query`, the snippet is the part of the text that fits it best. */
export function cardOf(entry: Entry, query?: QueryNode | null): Card {
  const snippet = snippetOf(unmarked(query ? entry.text : entry.text.trimStart().slice(0, OPENING)), query)
  const { id, key, kb = '', status, kind, topics, author, agent, createdAt, supersededBy, claim } = entry
  const dissent = dissentOf(entry)
  const first = dissent
    .toSorted((a, b) => Number(b.open) - Number(a.open))
    .slice(0, CONTESTS_SHOWN)
    .map((contest) => ({
      ...quoted(contest),
      open: contest.open,
      proposes: describeProposal(contest, entry),
    }))
  return {
    ...{ id, key, kb, status, kind, topics, author, agent, createdAt, supersededBy, claim },
    snippet,
    marks: query ? findMatches(snippet, query).map(({ start, end }) => [start, end]) : [],
    supports: entry.supports.length,
    dissent: { count: dissent.length, first },
    answered: answeredContests(entry)
      .slice(0, CONTESTS_SHOWN)
      .map((contest) => ({ ...quoted(contest), answer: describeAnswer(contest) })),
    missing: missingNotice(entry),
    editedBy: entry.editedBy,
    conflict: entry.conflict?.entry ?? null,
    rivals: entry.rivals?.length ?? 0,
    lost: entry.evidence.filter(isLost).map(({ ref, freshness }) => ({ ref, freshness })),
  }
}
