// The frame of every form: it sends a change, asks the write gate's question, and reports what came of it.

import { type Approval, MootError, messageOf, safe } from '@mootbook/core'
import { randomId } from '@mootbook/core/driver'
import type { ComponentChildren, VNode } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { Change, Done, Question } from '../views/api.js'
import { Dialog, Who } from './parts.js'
import { useSession } from './state.js'

/** The part of a draft that this frame keeps. */
export interface Sent {
  /** Set from sending until a reply comes. Sending again under the same name makes no second event. */
  attempt?: string
}

interface FormProps extends Sent {
  /** The form's name, and the words on the button that sends it. */
  label: string
  change: Omit<Change, 'attempt'>
  update(sent: Sent): void
  /** Says why the form cannot be sent yet. */
  obstacle?: VNode
  takesFocus: boolean
  /** Drops the draft, once its change has gone through. */
  forget?(): void
  /** Is not called if the user has left the form by then. */
  onDone(done: Done): void
  onDiscard(): void
  /** Escape leaves the form, and keeps its draft. */
  onLeave?(): void
  children: ComponentChildren
}

interface Asking {
  question: Question
  answer(approval: Approval): void
}

/** "Once" covers the whole click, which may store several events. */
function Ask({ question, answer }: Asking): VNode {
  return (
    <Dialog title={`Change the KB "${safe(question.kb)}"?`} onCancel={() => answer('deny')}>
      <pre>{safe(question.summary)}</pre>
      <div class="buttons">
        <button type="button" onClick={() => answer('deny')}>
          No
        </button>
        <button type="button" onClick={() => answer('session')}>
          Allow until the server stops
        </button>
        <button type="button" class="primary" onClick={() => answer('interaction')}>
          Allow once
        </button>
      </div>
    </Dialog>
  )
}

const SEND_AGAIN = ' It is safe to send this again: it will not be saved twice.'

export function ChangeForm(props: FormProps): VNode {
  const { label, change, update, takesFocus, onDone, onDiscard, onLeave, children } = props
  const { source, overview, refresh, announce } = useSession()
  const [error, setError] = useState<string>()
  const [asking, setAsking] = useState<Asking>()
  const [isBusy, setBusy] = useState(false)
  // State changes only with the next render, which a second key press can come before.
  const isSending = useRef(false)
  const form = useRef<HTMLFormElement>(null)
  // What changed may be this form's own doing, if its reply was lost. The server knows, so it may be asked.
  const obstacle = props.attempt === undefined ? props.obstacle : undefined
  useLayoutEffect(() => {
    if (takesFocus) (form.current?.querySelector<HTMLElement>('input, textarea') ?? form.current)?.focus()
  }, [])

  async function send(event: Event): Promise<void> {
    event.preventDefault()
    if (isSending.current || obstacle || !source.change) return
    const { attempt = randomId() } = props
    isSending.current = true
    setBusy(true)
    setError(undefined)
    update({ attempt })
    try {
      const done = await source.change({ ...change, attempt }, (question, answer) =>
        setAsking({ question, answer }),
      )
      announce(done.message, !done.isSaved)
      props.forget?.()
      if (form.current) onDone(done)
    } catch (cause) {
      const isUnanswered = cause instanceof MootError && cause.code === 'UNREACHABLE'
      if (!isUnanswered) update({ attempt: undefined })
      const message = messageOf(cause) + (isUnanswered ? SEND_AGAIN : '')
      if (form.current) setError(message)
      else announce(`"${label}" failed, and its draft is kept. ${message}`, true)
      isSending.current = false
      setBusy(false)
    }
    setAsking(undefined)
    refresh()
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape' && !event.isComposing) onLeave?.()
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return
    event.preventDefault()
    if (!event.repeat) form.current?.requestSubmit()
  }

  return (
    <>
      <form
        ref={form}
        class="action"
        tabIndex={-1}
        aria-label={label}
        aria-busy={isBusy}
        onSubmit={send}
        onKeyDown={onKeyDown}
      >
        {children}
        {obstacle ??
          (error && (
            <p class="notice bad" role="alert">
              {safe(error)}
            </p>
          ))}
        <div class="buttons">
          {overview?.voice && (
            <span class="aside signature">
              as <Who voice={overview.voice} />
            </span>
          )}
          <button type="button" class="quiet" onClick={onDiscard}>
            Discard
          </button>
          <button
            type="submit"
            class="primary"
            title="Ctrl+Enter"
            // A form opens under the pointer, so the second half of a double click can land here.
            onClick={(event) => event.detail > 1 && event.preventDefault()}
            aria-disabled={isBusy || obstacle !== undefined}
          >
            {label}
          </button>
        </div>
      </form>
      {asking && <Ask {...asking} />}
    </>
  )
}

interface FieldProps {
  label: string
  value: string
  onInput(value: string): void
  /** With this, it takes several lines. */
  rows?: number
  type?: 'date'
  list?: string
  placeholder?: string
  required?: boolean
}

export function Field({ label, onInput, rows, type, list, ...rest }: FieldProps): VNode {
  const report = ({ currentTarget }: { currentTarget: { value: string } }): void =>
    onInput(currentTarget.value)
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: either branch is a control.
    <label class="field">
      <span>{label}</span>
      {rows ? (
        <textarea {...rest} rows={rows} onInput={report} />
      ) : (
        <input {...rest} type={type as 'text'} list={list} onInput={report} />
      )}
    </label>
  )
}
