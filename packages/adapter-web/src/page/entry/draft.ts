import { useState } from 'preact/hooks'
import type { Action, Change, Detail } from '../../views/api.js'
import { keep, recall } from '../state/storage.js'

/** What has been typed into a form. */
export interface Draft {
  text: string
  /** One ref on each line. */
  evidence: string
  verdict?: Change['verdict']
  pick?: string
  replaces?: string
}

function nameOf({ kb, key }: Detail['entry'], action: Action): string {
  return `draft.${kb}.${key}.${action}`
}

export function savedDraft(entry: Detail['entry'], action: Action): Draft | undefined {
  const saved = recall('sessionStorage', nameOf(entry, action))
  return saved === null ? undefined : JSON.parse(saved)
}

export function dropDraft(entry: Detail['entry'], action: Action): void {
  keep('sessionStorage', nameOf(entry, action), null)
}

/** A draft outlasts an error, a visit to another entry and a reload, until it is sent or discarded. */
export function useDraft(entry: Detail['entry'], action: Action): [Draft, (changes: Partial<Draft>) => void] {
  const [draft, setDraft] = useState<Draft>(
    () => savedDraft(entry, action) ?? { text: action === 'supersede' ? entry.text : '', evidence: '' },
  )
  function update(changes: Partial<Draft>): void {
    setDraft((last) => {
      const next = { ...last, ...changes }
      keep('sessionStorage', nameOf(entry, action), JSON.stringify(next))
      return next
    })
  }
  return [draft, update]
}

export function fieldsOf(
  { text, evidence, verdict, pick, replaces }: Draft,
  entry: Detail['entry'],
): Partial<Change> {
  const refs = evidence
    .split('\n')
    .map((ref) => ref.trim())
    .filter(Boolean)
  const hasText = text.trim() !== ''
  return {
    text: hasText ? text : undefined,
    evidence: refs.length > 0 ? refs : undefined,
    replaces: hasText ? replaces : undefined,
    ...(entry.conflict
      ? { pick }
      : { verdict, pick: verdict === 'take' || verdict === 'decline' ? pick : undefined }),
  }
}
