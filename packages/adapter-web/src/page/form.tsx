// The buttons under an entry, and the forms that they open.

import { type Approval, LIVE_STATUSES, MootError, messageOf, safe } from '@mootbook/core'
import { isLegal } from '@mootbook/core/driver'
import { makeSnippet, type View } from '@mootbook/core/view'
import type { ComponentChildren, VNode } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { ACTIONS, type Action, type Change, type Outcome, type Question } from '../views/api.js'
import { Dialog, Who } from './parts.js'
import { currentRoute, go } from './route.js'
import { loadItem, saveItem, useSession } from './state.js'

/** For each action: its button and shortcut, the label of its text field, and the button that sends it. */
const FORMS: Record<Action, { button: string; key?: string; text: string; submit: string }> = {
  support: { button: 'Support', key: 's', text: 'Note (optional)', submit: 'Add support' },
  contest: { button: 'Contest', key: 'c', text: 'Why is it wrong?', submit: 'Add contest' },
  resolve: { button: 'Resolve', key: 'r', text: 'Note (optional)', submit: 'Resolve it' },
  supersede: { button: 'Supersede', text: 'What holds instead?', submit: 'Replace it' },
  confirm: {
    button: 'Still holds',
    text: 'File and lines where the code is now (optional)',
    submit: 'Confirm',
  },
}

/** What has been typed into a form. `evidence` has one ref on each line. */
type Draft = Pick<Change, 'verdict' | 'pick' | 'replaces'> & { text: string; evidence: string }

function draftName({ kb, key }: View, action: Action): string {
  return `draft.${kb}.${key}.${action}`
}

/** A draft outlasts an error, a visit to another entry and a reload, until it is sent or discarded. */
function useDraft(entry: View, action: Action): FieldProps {
  const name = draftName(entry, action)
  const [draft, setDraft] = useState<Draft>(
    () =>
      JSON.parse(loadItem('sessionStorage', name) ?? 'null') ?? {
        text: action === 'supersede' ? entry.text : '',
        evidence: '',
      },
  )
  function update(changes: Partial<Draft>): void {
    setDraft((last) => {
      const next = { ...last, ...changes }
      saveItem('sessionStorage', name, JSON.stringify(next))
      return next
    })
  }
  return { entry, action, draft, update }
}

function toChangeFields({ entry, draft }: FieldProps): Partial<Change> {
  const { text, verdict, pick, replaces } = draft
  const refs = draft.evidence.split('\n').flatMap((ref) => ref.trim() || [])
  const isAnswer = verdict === 'take' || verdict === 'decline'
  return {
    ...(text.trim() !== '' && { text, replaces }),
    ...(refs.length > 0 && { evidence: refs }),
    ...(entry.conflict ? { pick } : { verdict, pick: isAnswer ? pick : undefined }),
  }
}

interface FieldProps {
  entry: View
  action: Action
  draft: Draft
  update(changes: Partial<Draft>): void
}

/** Picking it puts `sets` into the draft. A form has at most one group of these. */
function Radio({
  form,
  sets,
  children,
}: {
  form: FieldProps
  sets: Partial<Draft>
  children: ComponentChildren
}): VNode {
  const checked = Object.entries(sets).every(([field, value]) => form.draft[field as keyof Draft] === value)
  return (
    <label class="radio">
      <input type="radio" name="choice" required checked={checked} onChange={() => form.update(sets)} />
      <span>{children}</span>
    </label>
  )
}

function Sides(form: FieldProps): VNode {
  return (
    <fieldset>
      <legend>Which side holds?</legend>
      {form.entry.conflict?.sides.map((side) => (
        <Radio key={side.id} form={form} sets={{ pick: side.id }}>
          The {side.type === 'supersede' ? 'replacement' : side.type} {safe(side.pick)} by{' '}
          <Who voice={side} />
          <small>{safe(makeSnippet(side.text ?? ''))}</small>
        </Radio>
      ))}
    </fieldset>
  )
}

function Verdicts(form: FieldProps): VNode {
  const proposals = form.entry.dissent.filter(({ open, proposal }) => open && proposal)
  return (
    <fieldset>
      <legend>Verdict</legend>
      {proposals.flatMap((proposal) => [
        <Radio key={`take ${proposal.id}`} form={form} sets={{ verdict: 'take', pick: proposal.id }}>
          Take the proposal by <Who voice={proposal} />
          <small>{safe(`Proposes ${proposal.proposes}: ${makeSnippet(proposal.reason)}`)}</small>
        </Radio>,
        <Radio key={`decline ${proposal.id}`} form={form} sets={{ verdict: 'decline', pick: proposal.id }}>
          Decline the proposal by <Who voice={proposal} />
          <small>The entry stays as it was.</small>
        </Radio>,
      ])}
      {isLegal('accept', form.entry.status) && (
        <Radio form={form} sets={{ verdict: 'accept' }}>
          Accept<small>It holds as it is worded now. From then on it cannot be edited.</small>
        </Radio>
      )}
      <Radio form={form} sets={{ verdict: 'retract' }}>
        Retract<small>It is wrong. Searches will leave it out, for good.</small>
      </Radio>
    </fieldset>
  )
}

function ConfirmFields(form: FieldProps): VNode {
  const { entry, draft, update } = form
  const lost = entry.stale.filter(({ freshness }) => freshness)
  return (
    <>
      <p class="aside">
        This says that the entry still holds, and anchors its citations to the code as it is now.
      </p>
      <label>
        {FORMS.confirm.text}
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
            <Radio key={ref} form={form} sets={{ replaces: ref }}>
              <code>{safe(ref)}</code>
            </Radio>
          ))}
        </fieldset>
      )}
    </>
  )
}

function Fields(form: FieldProps): VNode {
  const { entry, action, draft, update } = form
  if (action === 'confirm') return <ConfirmFields {...form} />
  return (
    <>
      {action === 'resolve' && (entry.conflict ? <Sides {...form} /> : <Verdicts {...form} />)}
      <label>
        {FORMS[action].text}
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

const CHANGED =
  'Nothing was saved: the entry has changed since you began. It is shown as it is now. Read it, then send again.'

function Ask({ question, onAnswer }: { question: Question; onAnswer(approval: Approval): void }): VNode {
  return (
    <Dialog title={`Change the KB "${safe(question.kb)}"?`} onCancel={() => onAnswer('deny')}>
      <pre>{safe(question.summary)}</pre>
      <div class="buttons">
        <button type="button" onClick={() => onAnswer('deny')}>
          No
        </button>
        <button type="button" onClick={() => onAnswer('session')}>
          Allow until the server stops
        </button>
        <button type="button" class="primary" onClick={() => onAnswer('once')}>
          Allow once
        </button>
      </div>
    </Dialog>
  )
}

function ActionForm({ action, entry, onClose }: { action: Action; entry: View; onClose(): void }): VNode {
  const { kb = '', key } = entry
  const { source, refresh, onSaved, announce } = useSession()
  const fields = useDraft(entry, action)
  const [error, setError] = useState<string>()
  const [question, setQuestion] = useState<Question>()
  const [isBusy, setBusy] = useState(false)
  // The entry may be refreshed behind the form, so this stays at the revision that the user is known to have seen.
  const [revision, setRevision] = useState(entry.revision)
  const form = useRef<HTMLFormElement>(null)
  useLayoutEffect(() => form.current?.querySelector<HTMLElement>('input, textarea')?.focus(), [])

  async function follow(pending: Promise<Outcome> | undefined): Promise<void> {
    setBusy(true)
    setError(undefined)
    setQuestion(undefined)
    try {
      const outcome = await pending
      if (!outcome || 'question' in outcome) return setQuestion(outcome?.question)
      const { card, proposed } = outcome
      announce(
        `${proposed ? 'Saved as a proposal, since the page acts for an agent' : 'Saved'}. ${safe(card.id)} is ${card.status}.`,
      )
      discard()
      if (card.key !== key && currentRoute().entry?.id === key) go({ entry: { kb: card.kb, id: card.key } })
      onSaved(card)
    } catch (cause) {
      const hasChanged = cause instanceof MootError && cause.code === 'CONFLICT'
      setError(hasChanged ? CHANGED : messageOf(cause))
      if (!hasChanged) return
      refresh()
      const now = await source.read('entry', { kb, id: key }).catch(() => undefined)
      if (now) setRevision(now.entry.revision)
    } finally {
      setBusy(false)
    }
  }

  function submit(event: Event): void {
    event.preventDefault()
    if (!isBusy) void follow(source.change?.({ ...toChangeFields(fields), action, kb, id: key, revision }))
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape' && !event.isComposing) onClose()
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) form.current?.requestSubmit()
  }

  function discard(): void {
    saveItem('sessionStorage', draftName(entry, action), null)
    onClose()
  }

  return (
    <>
      <form
        ref={form}
        class="action"
        aria-label={FORMS[action].submit}
        aria-busy={isBusy}
        onSubmit={submit}
        onKeyDown={onKeyDown}
      >
        <Fields {...fields} />
        {error && (
          <p class="notice bad" role="alert">
            {safe(error)}
          </p>
        )}
        <div class="buttons">
          <button type="button" class="quiet" onClick={discard}>
            Discard
          </button>
          <button type="submit" class="primary" aria-disabled={isBusy}>
            {FORMS[action].submit}
          </button>
        </div>
      </form>
      {question && (
        <Ask
          question={question}
          onAnswer={(approval) => follow(source.answer?.({ id: question.id, approval }))}
        />
      )}
    </>
  )
}

function isOffered(action: Action, { status, stale }: View): boolean {
  if (action !== 'confirm') return isLegal(action, status)
  // Only cited code can be confirmed, and only on an entry that is still live.
  return LIVE_STATUSES.includes(status) && stale.some(({ freshness }) => freshness)
}

export function Actions({ entry }: { entry: View }): VNode | null {
  const { source, overview } = useSession()
  const [open, setOpen] = useState(() =>
    ACTIONS.find((action) => loadItem('sessionStorage', draftName(entry, action))),
  )
  const kb = overview?.kbs.find(({ name }) => name === entry.kb)
  if (!source.change || !kb) return null
  const offered = kb.writes === 'deny' ? [] : ACTIONS.filter((action) => isOffered(action, entry))

  function close(): void {
    setOpen(undefined)
    document.querySelector<HTMLElement>('.detail h2')?.focus()
  }

  return (
    <section class="actions" aria-label="Actions">
      {kb.writes === 'deny' && (
        <p class="notice">
          {safe(`Read-only: "writes" is "deny" for the KB "${kb.name}". ${kb.advice ?? ''}`)}
        </p>
      )}
      <div class="buttons">
        {offered.map((action) => (
          <button
            key={action}
            type="button"
            aria-expanded={open === action}
            aria-keyshortcuts={FORMS[action].key}
            onClick={() => setOpen(open === action ? undefined : action)}
          >
            {action === 'resolve' && entry.conflict ? 'Pick a side' : FORMS[action].button}
          </button>
        ))}
      </div>
      {/* It stays open when its action is no longer on offer, since it holds what was typed. */}
      {open && <ActionForm key={open} action={open} entry={entry} onClose={close} />}
    </section>
  )
}
