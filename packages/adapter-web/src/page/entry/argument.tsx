import {
  type Act,
  type Answer,
  type Conflict,
  type Contest,
  type Evidence,
  type Side,
  safe,
} from '@mootbook/core'
import { describeProposal, isLost, sideAlias, sideDifferences } from '@mootbook/core/view'
import type { ComponentChildren, VNode } from 'preact'
import type { Card, Detail } from '../../views/api.js'
import { Badge, EntryLink, When, Who } from '../parts/bits.js'
import { CardLink } from '../parts/card.js'
import { isWebAddress, Markdown, OutsideLink } from '../parts/markdown.js'

const ANSWERS: Record<Answer['type'], string> = {
  resolve: 'Answered by a resolution',
  supersede: 'Answered with a replacement',
  take: 'Taken',
  decline: 'Declined',
}

interface BranchProps {
  tone?: 'good' | 'bad' | 'warn'
  label: ComponentChildren
  act?: Act
  text?: string
  children?: ComponentChildren
  branches?: VNode[]
}

function Branch({ tone, label, act, text, children, branches = [] }: BranchProps): VNode {
  return (
    <li class={tone}>
      <div class="label">
        <strong>{label}</strong>{' '}
        {act && (
          <span>
            <Who voice={act} /> · <When at={act.at} />
          </span>
        )}
      </div>
      {text && <Markdown text={text} />}
      {children}
      {branches.length > 0 && <ul>{branches}</ul>}
    </li>
  )
}

function stateOf({ freshness, movedTo, material }: Evidence): string | undefined {
  if (freshness === 'moved') return `moved to ${safe(movedTo ?? '')}`
  if (freshness === 'stale') return 'stale: the code has changed'
  if (freshness === 'missing') return 'missing: the file is gone'
  return freshness ?? (material && (material === 'differs' ? 'has changed since' : 'matches its hash'))
}

function evidenceBranches(evidence: readonly Evidence[]): VNode[] {
  return evidence.map((item, at) => {
    const isDoubtful = isLost(item) || (!item.freshness && item.material === 'differs')
    const state = stateOf(item)
    return (
      <li key={`evidence ${at}`} class={isDoubtful ? 'warn' : undefined}>
        <div class="label">
          <strong>Evidence</strong>{' '}
          {isWebAddress(item.ref) ? (
            <OutsideLink href={item.ref}>{safe(item.ref)}</OutsideLink>
          ) : (
            <code>{safe(item.ref)}</code>
          )}{' '}
          {state && <span class="state">{state}</span>}
        </div>
      </li>
    )
  })
}

function contestBranch(contest: Contest, entry: Detail['entry']): VNode {
  const { id, kb } = entry
  const proposes = describeProposal(contest, entry)
  const { open, on, reason, disputedText, replacement, answeredBy } = contest
  const branches = evidenceBranches(contest.evidence)
  if (disputedText)
    branches.unshift(<Branch key="earlier" label="About the earlier text" text={disputedText} />)
  if (replacement)
    branches.unshift(
      <Branch
        key="proposes"
        label={
          <>
            Proposes the replacement <EntryLink kb={kb} id={replacement} />
          </>
        }
      />,
    )
  if (answeredBy) {
    // The latest resolution has a branch of its own, with its note.
    const note = answeredBy.id === entry.resolution?.id ? undefined : answeredBy.note
    branches.push(<Branch key="answer" label={ANSWERS[answeredBy.type]} act={answeredBy} text={note} />)
  }
  const label = (
    <>
      {proposes ? `${open ? 'Proposes' : 'Proposed'} ${safe(proposes)}` : open ? 'Open contest' : 'Contest'}
      {on !== id && (
        <>
          {' '}
          of <EntryLink kb={kb} id={on} />
        </>
      )}
    </>
  )
  return (
    <Branch
      key={contest.id}
      tone={open ? 'bad' : 'warn'}
      label={label}
      act={contest}
      text={reason || '(erased)'}
      branches={branches}
    />
  )
}

export function sideName(side: Side, conflict: Conflict): string {
  return `${side.type === 'supersede' ? 'replacement' : side.type} ${safe(sideAlias(side, conflict))}`
}

export function sideText({ type, content, note }: Side): string | undefined {
  return type === 'edit' || type === 'supersede' ? content.text : note
}

function conflictBranch(conflict: Conflict): VNode {
  const sides = conflict.sides.map((side) => (
    <Branch key={side.id} label={`Side: ${sideName(side, conflict)}`} act={side} text={sideText(side)}>
      {(side.type === 'edit' || side.type === 'supersede') &&
        sideDifferences(side, conflict).map((line) => (
          <p key={line} class="aside">
            {safe(line)}
          </p>
        ))}
    </Branch>
  ))
  return (
    <Branch
      key="conflict"
      tone="bad"
      label="Conflict: these changes were made without sight of each other"
      branches={sides}
    />
  )
}

/** `end` is the id that the line goes on to, which may name an entry that has been removed. */
function lineBranches(label: string, cards: readonly Card[], end: string | null, kb: string): VNode[] {
  const [card, ...rest] = cards
  if (!card)
    return end
      ? [
          <Branch
            key={label}
            label={
              <>
                {label} <EntryLink kb={kb} id={end} />
              </>
            }
          />,
        ]
      : []
  return [
    <Branch key={label} label={label} branches={lineBranches(label, rest, null, kb)}>
      <CardLink card={card} />
    </Branch>,
  ]
}

/** Everything that has been said for and against an entry. */
export function Argument({ detail: { entry, earlier, later } }: { detail: Detail }): VNode {
  const { kb, conflict, resolution } = entry
  const branches = [
    ...evidenceBranches(entry.evidence),
    ...entry.supports.map((support) => (
      <Branch
        key={support.id}
        tone="good"
        label="Support"
        act={support}
        text={support.note}
        branches={evidenceBranches(support.evidence)}
      />
    )),
    ...entry.contests.map((contest) => contestBranch(contest, entry)),
    ...(entry.rivals ?? []).map((rival) => (
      <Branch
        key={rival.id}
        tone="warn"
        label={
          <>
            Rival claim <EntryLink kb={kb} id={rival.id} />
          </>
        }
      >
        <p>
          <Badge status={rival.status} /> <Who voice={rival} /> says <q>{safe(rival.object)}</q>
        </p>
      </Branch>
    )),
    ...entry.uncounted.map((event) => (
      <Branch key={event.id} label={`Uncounted ${safe(event.type)}`} act={event} text={event.note}>
        <p class="aside">{safe(event.why)}</p>
      </Branch>
    )),
    conflict && conflictBranch(conflict),
    resolution && (
      <Branch
        key="resolution"
        tone={resolution.verdict === 'retract' ? 'warn' : 'good'}
        label={
          { accept: 'Accepted', retract: 'Retracted', pick: 'Side picked' }[resolution.verdict ?? 'pick']
        }
        act={resolution}
        text={resolution.note}
      />
    ),
    ...lineBranches('Replaces', earlier, entry.supersedes, kb),
    ...lineBranches('Replaced by', later, entry.supersededBy, kb),
  ].filter(Boolean)
  return (
    <section aria-label="Argument">
      <h3 id="argument" tabIndex={-1}>
        Argument
      </h3>
      {branches.length > 0 ? (
        <ul class="tree">{branches}</ul>
      ) : (
        <p class="aside">Nobody has spoken for or against it yet.</p>
      )}
    </section>
  )
}
