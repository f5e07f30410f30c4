import { type Status, safe, type Unanswered, type Voice } from '@mootbook/core'
import { fullVoiceOf, voiceOf } from '@mootbook/core/view'
import type { ComponentChildren, VNode } from 'preact'
import type { Address } from '../../views/api.js'
import { hrefWith } from '../state/route.js'
import { useSession } from '../state/source.js'

export function Badge({ status }: { status: Status }): VNode {
  return <span class={`badge ${status}`}>{status}</span>
}

export function Who({ voice }: { voice: Voice }): VNode {
  return (
    <bdi class="who" title={fullVoiceOf(voice)}>
      {voiceOf(voice)}
    </bdi>
  )
}

const DAY: Intl.DateTimeFormat = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' })

export function When({ at }: { at: string }): VNode {
  const date = new Date(at)
  return (
    <time dateTime={at} title={at}>
      {Number.isNaN(date.getTime()) ? safe(at) : DAY.format(date)}
    </time>
  )
}

export function EntryLink({ kb, id }: Address): VNode {
  return (
    <a class="id" href={hrefWith({ entry: { kb, id } })}>
      {safe(id)}
    </a>
  )
}

export function Problem({ error }: { error: Error | undefined }): VNode | null {
  const { refresh } = useSession()
  if (!error) return null
  return (
    <div class="notice bad" role="alert">
      <span>{safe(error.message)}</span>
      <button type="button" onClick={refresh}>
        Try again
      </button>
    </div>
  )
}

export function Silent({ kbs = [] }: { kbs: Unanswered[] | undefined }): VNode {
  return (
    <>
      {kbs.map(({ kb, message }) => (
        <p key={kb} class="notice warn" role="status">
          {safe(`The KB "${kb}" did not answer: ${message}`)}
        </p>
      ))}
    </>
  )
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children}
    </div>
  )
}
