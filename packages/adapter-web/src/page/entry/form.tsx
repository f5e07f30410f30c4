import { type Approval, MootError, messageOf, safe } from '@mootbook/core'
import type { VNode } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { Action, Detail, Outcome, Question } from '../../views/api.js'
import { Dialog } from '../parts/dialog.js'
import { currentRoute, go } from '../state/route.js'
import { useSession } from '../state/source.js'
import { dropDraft, fieldsOf, useDraft } from './draft.js'
import { Fields } from './fields.js'

const SUBMIT: Record<Action, string> = {
  support: 'Add support',
  contest: 'Add contest',
  resolve: 'Resolve it',
  supersede: 'Replace it',
  confirm: 'Confirm',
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

export function ActionForm({
  action,
  entry,
  onClose,
}: {
  action: Action
  entry: Detail['entry']
  onClose(): void
}): VNode {
  const { source, refresh, onSaved, announce } = useSession()
  const [draft, update] = useDraft(entry, action)
  const [error, setError] = useState<string>()
  const [question, setQuestion] = useState<Question>()
  const [isBusy, setBusy] = useState(false)
  // The entry may be refreshed behind the form. What counts is what its user had read, or has been told of.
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
      const { kb, key, id, status } = outcome.card
      dropDraft(entry, action)
      announce(
        `${outcome.proposed ? 'Saved as a proposal, since the page acts for an agent' : 'Saved'}. ${safe(id)} is ${status}.`,
      )
      onClose()
      if (key !== entry.key && currentRoute().entry?.id === entry.key) go({ entry: { kb, id: key } })
      onSaved(outcome.card)
    } catch (cause) {
      const hasChanged = cause instanceof MootError && cause.code === 'CONFLICT'
      setError(hasChanged ? CHANGED : messageOf(cause))
      if (!hasChanged) return
      refresh()
      const now = await source.read('entry', { kb: entry.kb, id: entry.key }).catch(() => undefined)
      if (now) setRevision(now.entry.revision)
    } finally {
      setBusy(false)
    }
  }

  function submit(event: Event): void {
    event.preventDefault()
    if (!isBusy)
      void follow(
        source.change?.({ ...fieldsOf(draft, entry), action, kb: entry.kb, id: entry.key, revision }),
      )
  }

  function onKeyDown({ key, ctrlKey, metaKey, isComposing }: KeyboardEvent): void {
    if (key === 'Escape' && !isComposing) onClose()
    if (key === 'Enter' && (ctrlKey || metaKey)) form.current?.requestSubmit()
  }

  function discard(): void {
    dropDraft(entry, action)
    onClose()
  }

  return (
    <>
      <form
        ref={form}
        class="action"
        aria-label={SUBMIT[action]}
        aria-busy={isBusy}
        onSubmit={submit}
        onKeyDown={onKeyDown}
      >
        <Fields action={action} entry={entry} draft={draft} update={update} />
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
            {SUBMIT[action]}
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
