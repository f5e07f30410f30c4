import {
  ALIAS_LENGTH,
  type Conflict,
  type Contest,
  type Entry,
  type Evidence,
  type Resolution,
  type Side,
  safe,
  safeLine,
} from '@mootbook/core'
import {
  ANSWERED,
  creditFor,
  describeProposal,
  type Line,
  sideAlias,
  sideDifferences,
} from '@mootbook/core/view'
import type { Style } from '../terminal/style.js'
import { evidenceState } from './freshness.js'
import { byline, excerpt, idAndStatus, rivalLine } from './parts.js'
import type { Branch } from './tree.js'

function evidenceBranches(evidence: readonly Evidence[], style: Style): Branch[] {
  return evidence.map((item) => ({
    label: `${style.colors.dim('evidence')} ${safeLine(item.ref)}${evidenceState(item, style)}`,
  }))
}

function howToAnswer(proposal: Contest, { id, contests }: Entry): string {
  const isOnly = contests.every((other) => other === proposal || !other.open || !other.proposal)
  return safeLine(
    `a person answers with: moot resolve ${id} take|decline${isOnly ? '' : ` --pick ${proposal.id.slice(0, ALIAS_LENGTH)}`}`,
  )
}

function contestBranch(contest: Contest, entry: Entry, style: Style): Branch {
  const { colors } = style
  const { answeredBy, disputedText, on, open } = contest
  const proposes = describeProposal(contest, entry)
  const what = `${open ? 'open ' : ''}${proposes ? 'proposal' : 'contest'}${on === entry.id ? '' : ` of ${safeLine(on)}`}`
  const branches = evidenceBranches(contest.evidence, style)
  if (disputedText)
    branches.unshift({ label: `${colors.dim('about the earlier text')} ${excerpt(disputedText)}` })
  if (contest.replacement)
    branches.unshift({ label: `${colors.dim('proposes the replacement')} ${safeLine(contest.replacement)}` })
  if (answeredBy) {
    // The latest resolution has a branch of its own, with its note.
    const note = answeredBy.id === entry.resolution?.id ? undefined : answeredBy.note
    branches.push({
      label: `${colors.dim(ANSWERED[answeredBy.type])} ${byline(answeredBy, style)}`,
      body: note && safe(note),
    })
  }
  if (open && proposes) branches.push({ label: colors.dim(howToAnswer(contest, entry)) })
  const label = `${(open ? colors.red : colors.yellow)(what)} ${byline(contest, style)}${proposes ? `: ${safeLine(proposes)}` : ''}`
  return { label, body: safe(contest.reason) || colors.dim('(erased)'), branches }
}

function sideBody(side: Side, conflict: Conflict): string | undefined {
  if (side.type !== 'edit' && side.type !== 'supersede') return side.note && safe(side.note)
  return [safe(side.content.text), ...sideDifferences(side, conflict).map(safeLine)].join('\n')
}

function conflictBranch(conflict: Conflict, style: Style): Branch {
  const { red, bold } = style.colors
  return {
    label: `${red('conflict')}; choose with: moot resolve ${safeLine(conflict.entry)} --pick <side>`,
    branches: conflict.sides.map((side) => ({
      label: `${bold(safeLine(sideAlias(side, conflict)))} ${side.type} ${byline(side, style)}`,
      body: sideBody(side, conflict),
    })),
  }
}

function resolutionBranch(resolution: Resolution, style: Style): Branch {
  const { verdict, note } = resolution
  const what = verdict === null ? 'side picked' : `${safeLine(verdict)}ed`
  return { label: `${style.colors.bold(what)} ${byline(resolution, style)}`, body: note && safe(note) }
}

/** `next` is the id that the chain goes on to, which may name an entry that has been removed. */
function chain(
  verb: string,
  link: 'supersedes' | 'supersededBy',
  from: Entry,
  entries: readonly Entry[],
  style: Style,
): Branch[] {
  const end = (entries.at(-1) ?? from)[link]
  const label = style.colors.yellow(verb)
  return entries.reduceRight<Branch[]>(
    (branches, entry) => [
      {
        label: `${label} ${idAndStatus(entry, style)}  by ${creditFor(entry)}`,
        body: excerpt(entry.text),
        branches,
      },
    ],
    end === null ? [] : [{ label: `${label} ${safeLine(end)}` }],
  )
}

/** Everything that has been said for and against an entry. */
export function argumentOf(entry: Entry, line: Line, style: Style): Branch[] {
  const { colors } = style
  return [
    ...evidenceBranches(entry.evidence, style),
    ...chain('replaces', 'supersedes', entry, line.earlier, style),
    ...entry.supports.map((support) => ({
      label: `${colors.green('support')} ${byline(support, style)}`,
      body: support.note && safe(support.note),
      branches: evidenceBranches(support.evidence, style),
    })),
    ...entry.contests.map((contest) => contestBranch(contest, entry, style)),
    ...(entry.rivals ?? []).map((rival) => ({ label: rivalLine(rival, style) })),
    ...entry.uncounted.map((event) => ({
      label: `${colors.dim(`uncounted ${safeLine(event.type)}`)} ${byline(event, style)}: ${safeLine(event.why)}`,
      body: event.note && safe(event.note),
    })),
    ...(entry.conflict ? [conflictBranch(entry.conflict, style)] : []),
    ...(entry.resolution ? [resolutionBranch(entry.resolution, style)] : []),
    ...chain('replaced by', 'supersededBy', entry, line.later, style),
  ]
}
