// What a person needs in front of them to decide about an entry: the sides of a conflict, proposals, changed code
// and look-alikes.

import { safe } from '@mootbook/core'
import {
  type ContestView,
  type EvidenceView,
  listFlags,
  listTerms,
  type View,
  viewEntry,
} from '@mootbook/core/view'
import type { VNode } from 'preact'
import type { Alike, CodeChange } from '../views/api.js'
import { CodeSides, OldAndNew, Side, Words } from './compare.js'
import { isWebAddress, Markdown, OutsideLink } from './markdown.js'
import { Badge, capitalise, EntryLink, When, Who } from './parts.js'

export function Evidence({ item: { ref, state, movedTo } }: { item: EvidenceView }): VNode {
  const states = {
    fresh: 'fresh',
    moved: `moved to ${safe(movedTo ?? '')}`,
    stale: 'stale: the code has changed',
    missing: 'missing: the file is gone',
    changed: 'has changed since',
    matches: 'matches its hash',
  }
  return (
    <>
      {isWebAddress(ref) ? <OutsideLink href={ref}>{safe(ref)}</OutsideLink> : <code>{safe(ref)}</code>}{' '}
      {state && <span class="state">{states[state]}</span>}
    </>
  )
}

export function nameSide(type: string): string {
  return (
    { supersede: 'replacement', remove: 'removal', accept: 'acceptance', retract: 'retraction' }[type] ?? type
  )
}

function Conflict({ entry: { conflict, text } }: { entry: View }): VNode | null {
  if (!conflict) return null
  return (
    <section aria-label="Conflict">
      <h3>Conflict</h3>
      <p class="label">These changes were made without sight of each other, and disagree.</p>
      <div class="sides">
        {conflict.sides.map((side) => (
          <Side
            key={side.id}
            title={
              <>
                {capitalise(nameSide(side.type))} by <Who voice={side} /> · <When at={side.at} />
              </>
            }
          >
            {side.text && (
              <Words
                old={side.type === 'edit' || side.type === 'supersede' ? text : side.text}
                next={side.text}
                side="next"
              />
            )}
            {side.differences.map((field) => (
              <p key={field} class="aside">
                {safe(field)}
              </p>
            ))}
          </Side>
        ))}
      </div>
    </section>
  )
}

/** A signed policy can make a replacement wait too, as a contest that names it. */
export function isOpenProposal({ open, proposes }: ContestView): boolean {
  return open && proposes !== undefined
}

function Proposal({ entry, contest }: { entry: View; contest: ContestView }): VNode {
  const { proposal, proposes, reason, evidence, inheritedFrom, disputedText } = contest
  return (
    <section aria-label={`Proposal ${contest.id.slice(0, 6)}`}>
      <h3>Proposal</h3>
      <p class="label">
        <Who voice={contest} /> proposes {safe(proposes ?? '')} · <When at={contest.at} />
        {inheritedFrom && (
          <>
            {' '}
            · made on <EntryLink kb={entry.kb ?? ''} id={inheritedFrom} />
          </>
        )}
      </p>
      {proposal?.content && reason === entry.text ? (
        <p class="aside">The text stays as it is.</p>
      ) : proposal?.content || contest.replacement ? (
        <OldAndNew old={entry.text} next={reason} titles={['Now', 'Proposed']} />
      ) : (
        <Markdown text={reason || '(erased)'} />
      )}
      {disputedText && <p class="aside">It was made on an earlier text: {safe(disputedText)}</p>}
      {evidence.map((item) => (
        <p key={item.ref} class="label">
          Evidence <Evidence item={item} />
        </p>
      ))}
    </section>
  )
}

/** All that would be given up with this entry, and all that casts doubt on it. */
function AlikeSide({ entry, other }: { entry: View; other: View }): VNode {
  const { claim, evidence } = entry
  const lines = [
    claim && `${claim.subject} · ${claim.predicate} · ${claim.object}`,
    [...listTerms(entry), ...evidence.map(({ ref }) => ref)].join(' · '),
    listFlags({ ...entry, rivals: [] })
      .map(({ label }) => label)
      .join(', '),
  ]
  return (
    <Side
      title={
        <>
          <Badge status={entry.status} commit={entry.commit} />{' '}
          <EntryLink kb={entry.kb ?? ''} id={entry.id} /> <Who voice={entry} />
        </>
      }
    >
      {/* Rivals seldom share their words, so marks would only be noise. */}
      <Words old={claim ? entry.text : other.text} next={entry.text} side="next" />
      {lines.map(
        (line) =>
          line && (
            <p key={line} class="aside">
              {safe(line)}
            </p>
          ),
      )}
    </Side>
  )
}

function LookAlike({ entry, alike }: { entry: View; alike: Alike }): VNode {
  const title = alike.why === 'rival' ? 'Rival claim' : 'Likely repeat'
  const other = viewEntry(alike.entry)
  return (
    <section aria-label={`${title} ${safe(other.id)}`}>
      <h3>{title}</h3>
      <div class="sides alike">
        <AlikeSide entry={entry} other={other} />
        <AlikeSide entry={other} other={entry} />
      </div>
    </section>
  )
}

export function Decisions({
  entry,
  code,
  alikes,
}: {
  entry: View
  code: CodeChange[]
  alikes: Alike[]
}): VNode {
  return (
    <>
      <Conflict entry={entry} />
      {entry.contests.map(
        (contest) => isOpenProposal(contest) && <Proposal key={contest.id} entry={entry} contest={contest} />,
      )}
      {code.length > 0 && (
        <section aria-label="Changed code">
          <h3>Changed code</h3>
          {code.map((change) => (
            <CodeSides key={change.ref} change={change} />
          ))}
        </section>
      )}
      {alikes.map((alike) => (
        <LookAlike key={alike.entry.key} entry={entry} alike={alike} />
      ))}
    </>
  )
}
