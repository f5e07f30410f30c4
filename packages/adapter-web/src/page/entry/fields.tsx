import { type Conflict, safe } from '@mootbook/core'
import { describeProposal, isLegal, isLost, snippetOf } from '@mootbook/core/view'
import type { ComponentChildren, VNode } from 'preact'
import type { Action, Detail } from '../../views/api.js'
import { Who } from '../parts/bits.js'
import { sideName, sideText } from './argument.js'
import type { Draft } from './draft.js'

interface Props {
  draft: Draft
  update(changes: Partial<Draft>): void
}

const TEXT_LABELS: Record<Action, string> = {
  support: 'Note (optional)',
  contest: 'Why is it wrong?',
  resolve: 'Note (optional)',
  supersede: 'What holds instead?',
  confirm: 'File and lines where the code is now (optional)',
}

function Radio(props: {
  name: string
  checked: boolean
  onPick(): void
  children: ComponentChildren
}): VNode {
  return (
    <label class="radio">
      <input type="radio" name={props.name} required checked={props.checked} onChange={props.onPick} />
      <span>{props.children}</span>
    </label>
  )
}

function Sides({ conflict, draft, update }: Props & { conflict: Conflict }): VNode {
  return (
    <fieldset>
      <legend>Which side holds?</legend>
      {conflict.sides.map((side) => (
        <Radio
          key={side.id}
          name="pick"
          checked={draft.pick === side.id}
          onPick={() => update({ pick: side.id })}
        >
          The {sideName(side, conflict)} by <Who voice={side} />
          <small>{safe(snippetOf(sideText(side) ?? ''))}</small>
        </Radio>
      ))}
    </fieldset>
  )
}

function Verdicts({ entry, draft, update }: Props & { entry: Detail['entry'] }): VNode {
  const proposals = entry.contests.filter(({ open, proposal }) => open && proposal)
  return (
    <fieldset>
      <legend>Verdict</legend>
      {proposals.flatMap((proposal) =>
        (['take', 'decline'] as const).map((verdict) => (
          <Radio
            key={verdict + proposal.id}
            name="verdict"
            checked={draft.verdict === verdict && draft.pick === proposal.id}
            onPick={() => update({ verdict, pick: proposal.id })}
          >
            {verdict === 'take' ? 'Take' : 'Decline'} the proposal by <Who voice={proposal} />
            <small>
              {verdict === 'take'
                ? safe(`Proposes ${describeProposal(proposal, entry)}: ${snippetOf(proposal.reason)}`)
                : 'The entry stays as it was.'}
            </small>
          </Radio>
        )),
      )}
      {isLegal('accept', entry.status) && (
        <Radio
          name="verdict"
          checked={draft.verdict === 'accept'}
          onPick={() => update({ verdict: 'accept' })}
        >
          Accept<small>It holds as it is worded now. From then on it cannot be edited.</small>
        </Radio>
      )}
      <Radio
        name="verdict"
        checked={draft.verdict === 'retract'}
        onPick={() => update({ verdict: 'retract' })}
      >
        Retract<small>It is wrong. Searches will leave it out, for good.</small>
      </Radio>
    </fieldset>
  )
}

function NewPlace({ entry, draft, update }: Props & { entry: Detail['entry'] }): VNode {
  const lost = entry.evidence.filter(isLost)
  return (
    <>
      <p class="aside">
        This says that the entry still holds, and anchors its citations to the code as it is now.
      </p>
      <label>
        {TEXT_LABELS.confirm}
        <input
          value={draft.text}
          placeholder="src/file.ts:10-20"
          onInput={({ currentTarget }) => update({ text: currentTarget.value })}
        />
      </label>
      {lost.length > 1 && draft.text.trim() !== '' && (
        <fieldset>
          <legend>In place of</legend>
          {lost.map(({ ref }) => (
            <Radio
              key={ref}
              name="replaces"
              checked={draft.replaces === ref}
              onPick={() => update({ replaces: ref })}
            >
              <code>{safe(ref)}</code>
            </Radio>
          ))}
        </fieldset>
      )}
    </>
  )
}

export function Fields({
  action,
  entry,
  ...props
}: Props & { action: Action; entry: Detail['entry'] }): VNode {
  const { draft, update } = props
  if (action === 'confirm') return <NewPlace entry={entry} {...props} />
  return (
    <>
      {action === 'resolve' &&
        (entry.conflict ? (
          <Sides conflict={entry.conflict} {...props} />
        ) : (
          <Verdicts entry={entry} {...props} />
        ))}
      <label>
        {TEXT_LABELS[action]}
        <textarea
          rows={action === 'supersede' ? 6 : 3}
          required={action === 'contest' || action === 'supersede'}
          value={draft.text}
          onInput={({ currentTarget }) => update({ text: currentTarget.value })}
        />
      </label>
      {action !== 'resolve' && (
        <label>
          Evidence (optional, one on each line)
          <textarea
            rows={1}
            placeholder="src/file.ts:10-20, a commit or a URL"
            value={draft.evidence}
            onInput={({ currentTarget }) => update({ evidence: currentTarget.value })}
          />
        </label>
      )}
    </>
  )
}
