// Writes an entry's words and terms, with a preview: for a new entry, an edit and a replacement.

import { type Entry, safe } from '@mootbook/core'
import { normaliseTopic } from '@mootbook/core/driver'
import { listTerms } from '@mootbook/core/view'
import type { VNode } from 'preact'
import type { Content } from '../views/api.js'
import { toLines } from '../views/views.js'
import { ChangeForm, Field, type Sent } from './form.js'
import { Markdown } from './markdown.js'
import { Empty } from './parts.js'
import { go } from './route.js'
import { loadKept, ownKbs, saveItem, useKept, useSession } from './state.js'

const KINDS: readonly string[] = ['note', 'decision', 'constraint', 'finding', 'rejected']
const NEW_DRAFT = 'draft.new'

/** The fields as they are typed. `scope` and `evidence` have an item on each line. */
export type Typed = Record<'text' | 'topics' | 'kind' | 'scope' | 'until' | 'evidence', string> & {
  pinned: boolean
}

export function toTyped(entry: Partial<Pick<Entry, keyof Content>>): Typed {
  const { text = '', topics = [], kind = '', scope = [], until = '', pinned = false } = entry
  return { text, topics: topics.join(', '), kind, scope: scope.join('\n'), until, pinned, evidence: '' }
}

/** Only the fields that differ from `before`, so that an edit undoes nobody else's change to the others. */
export function toContent(typed: Typed, before: Typed): Content {
  const { text, topics, kind, scope, until, pinned } = typed
  const all: Content = {
    text,
    topics: [topics],
    kind: kind.trim() || 'note',
    scope: toLines(scope),
    until: until || null,
    pinned,
  }
  return Object.fromEntries(
    Object.entries(all).filter(([field]) => typed[field as keyof Typed] !== before[field as keyof Typed]),
  )
}

function Preview({ typed: { text, topics, kind, scope, until, pinned } }: { typed: Typed }): VNode {
  const patterns = toLines(scope)
  const terms = listTerms({
    kind,
    pinned,
    until: until || undefined,
    scope: patterns.length > 0 ? patterns : undefined,
  })
  const tags = topics
    .split(',')
    .flatMap((topic) => (normaliseTopic(topic) ? `#${normaliseTopic(topic)}` : []))
  return (
    <section class="field preview" aria-label="Preview">
      <span>Preview</span>
      <div>
        {text.trim() ? <Markdown text={text} /> : <p class="aside">Nothing yet.</p>}
        <p class="facts">
          {[...tags, ...terms].map((fact) => (
            <bdi key={fact}>{safe(fact)}</bdi>
          ))}
        </p>
      </div>
    </section>
  )
}

interface EditorProps {
  typed: Typed
  update(changes: Partial<Typed>): void
  textLabel: string
  /** An edit cannot change the evidence. */
  evidenceLabel?: string
}

export function Editor({ typed, update, textLabel, evidenceLabel }: EditorProps): VNode {
  const bind = (field: Exclude<keyof Typed, 'pinned'>): { value: string; onInput(value: string): void } => ({
    value: typed[field],
    onInput: (value) => update({ [field]: value }),
  })
  return (
    <>
      <div class="fields">
        <Field label={textLabel} rows={5} required {...bind('text')} />
        <Preview typed={typed} />
      </div>
      <div class="fields">
        <Field label="Topics" placeholder="billing, database" required {...bind('topics')} />
        <Field label="Kind" placeholder="note" list="kinds" {...bind('kind')} />
        <Field label="Last day (optional)" type="date" {...bind('until')} />
      </div>
      <datalist id="kinds">
        {KINDS.map((kind) => (
          <option key={kind} value={kind} />
        ))}
      </datalist>
      <div class="fields">
        <Field
          label="Scope (optional, one on each line)"
          rows={1}
          placeholder="src/billing or *.sql"
          {...bind('scope')}
        />
        {evidenceLabel && (
          <Field
            label={evidenceLabel}
            rows={1}
            placeholder="src/file.ts:10-20, a commit or a URL"
            {...bind('evidence')}
          />
        )}
      </div>
      <label class="check">
        <input
          type="checkbox"
          checked={typed.pinned}
          onChange={({ currentTarget }) => update({ pinned: currentTarget.checked })}
        />
        Pin it, so that it opens every agent's session
      </label>
    </>
  )
}

/** Goes to the form for a new entry, with these words. Any that were waiting there are kept above them. */
export function startNewEntry(typed: Typed): void {
  const text = [loadKept<Typed>(NEW_DRAFT)?.text, typed.text].filter(Boolean).join('\n\n')
  saveItem('sessionStorage', NEW_DRAFT, JSON.stringify({ ...typed, text }))
  go({ tab: 'new', entry: undefined, filters: {} })
}

export function NewEntry(): VNode {
  const { overview } = useSession()
  const [draft, update, forget] = useKept<Typed & Sent & { kb?: string }>(NEW_DRAFT, () => toTyped({}))
  const kbs = ownKbs(overview).filter(({ writes }) => writes !== 'deny')
  const kb = (kbs.find(({ name }) => name === (draft.kb ?? overview?.home)) ?? kbs[0])?.name
  function leave(entry?: { kb: string; id: string }): void {
    forget()
    go({ tab: 'entries', entry, filters: {} })
  }
  if (overview && kb === undefined)
    return (
      <Empty title="Nothing can be written here">
        <p>{safe(ownKbs(overview)[0]?.advice ?? 'Every KB is read-only.')}</p>
      </Empty>
    )
  return (
    <section class="sheet" aria-label="New entry">
      <h2>New entry</h2>
      <ChangeForm
        label="Save entry"
        change={{
          action: 'write',
          kb,
          content: toContent(draft, toTyped({})),
          evidence: toLines(draft.evidence),
        }}
        attempt={draft.attempt}
        update={update}
        forget={forget}
        takesFocus
        onDone={({ entry }) => leave(entry)}
        onDiscard={() => leave()}
        onLeave={() => go({ tab: 'entries' })}
      >
        <Editor
          typed={draft}
          update={update}
          textLabel="What should be remembered, and why?"
          evidenceLabel="Evidence (optional, one on each line)"
        />
        {(kbs.length > 1 || kb !== overview?.home) && (
          <label class="field">
            <span>KB</span>
            <select value={kb} onChange={({ currentTarget }) => update({ kb: currentTarget.value })}>
              {kbs.map(({ name }) => (
                <option key={name} value={name}>
                  {safe(name)}
                </option>
              ))}
            </select>
          </label>
        )}
      </ChangeForm>
    </section>
  )
}
