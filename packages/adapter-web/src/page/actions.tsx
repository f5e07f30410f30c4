// The buttons under an entry, and the forms that they open.

import { type Entry, safe } from '@mootbook/core'
import { isExpired } from '@mootbook/core/driver'
import { formatVoice, makeSnippet } from '@mootbook/core/view'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import {
  type Address,
  type Alike,
  type Change,
  type Detail,
  type Done,
  ENTRY_ACTIONS,
  type EntryAction,
} from '../views/api.js'
import { stampCode, toLines } from '../views/views.js'
import { Editor, startNewEntry, type Typed, toContent, toTyped } from './editor.js'
import { ChangeForm, Field, type Sent } from './form.js'
import { type Choice, OFFERS, type Situation } from './offers.js'
import { currentRoute, go } from './route.js'
import { loadKept, useKept, useSession } from './state.js'

/** It outlasts a refusal, a visit to another entry, a reload and the entry's removal, until it is sent or discarded. */
interface Draft extends Typed, Sent {
  /** What the fields held when the form was opened. */
  before: Typed
  /** The state of the entry that the user is known to have seen. The page may show a later one. */
  seen: Pick<Entry, 'revision' | 'text' | 'status'> & { code: string; voices: string[] }
  /** The JSON of the chosen radio button's `sets`. */
  choice?: string
}

function draftName({ kb, id }: Address, action: EntryAction): string {
  return `draft.${kb}.${id}.${action}`
}

function isRewording(action: EntryAction): boolean {
  return action === 'edit' || action === 'supersede'
}

function toSeen({ entry: { revision, text, status, contests, supports }, code }: Situation): Draft['seen'] {
  return {
    revision,
    text,
    status,
    code: stampCode(code),
    voices: [...contests, ...supports].map(({ id }) => id),
  }
}

function startDraft(action: EntryAction, situation: Situation): Draft {
  const { entry } = situation
  // A replacement does not inherit a last day that has passed.
  const until = action === 'supersede' && isExpired(entry) ? undefined : entry.until
  const before = toTyped(isRewording(action) ? { ...entry, until } : { topics: entry.topics })
  // Only "Still holds" has a choice that is safe to make for the user: the code that they are looking at.
  return { ...before, before, seen: toSeen(situation), choice: action === 'confirm' ? '{}' : undefined }
}

/** Lists what has happened behind a form. */
function listNews(seen: Draft['seen'], situation: Situation): string[] {
  const { text, status, contests, supports } = situation.entry
  const isNew = ({ id }: { id: string }): boolean => !seen.voices.includes(id)
  const objections = contests.filter(isNew)
  return [
    ...objections.map(
      (each) => `${formatVoice(each)} ${each.proposal ? 'proposes' : 'objects'}: ${makeSnippet(each.reason)}`,
    ),
    ...supports.filter(isNew).map((each) => `${formatVoice(each)} supports it.`),
    text !== seen.text && `It now says: ${makeSnippet(text)}`,
    status !== seen.status && objections.length === 0 && `It is now ${status}.`,
    stampCode(situation.code) !== seen.code && 'Its cited code has changed.',
  ].filter((line) => line !== false)
}

function Choices({
  choices,
  chosen,
  onChoose,
}: {
  choices: Choice[]
  chosen?: Choice
  onChoose(choice: string): void
}): VNode {
  return (
    <fieldset>
      <legend class="unseen">Choose one</legend>
      {choices.map((choice) => (
        <label key={JSON.stringify(choice.sets)} class="radio">
          <input
            type="radio"
            name="choice"
            required
            checked={choice === chosen}
            onChange={() => onChoose(JSON.stringify(choice.sets))}
          />
          <span>
            {safe(choice.label)}
            {choice.hint && <small>{safe(choice.hint)}</small>}
          </span>
        </label>
      ))}
    </fieldset>
  )
}

interface ActionFormProps {
  action: EntryAction
  address: Address
  /** Absent when the entry is gone. The form is then there only for its draft. */
  situation: Situation | undefined
  takesFocus: boolean
  onClose(): void
}

function ActionForm({ action, address, situation, takesFocus, onClose }: ActionFormProps): VNode {
  const offer = OFFERS[action]
  const [draft, update, forget] = useKept(draftName(address, action), () =>
    startDraft(action, situation as Situation),
  )
  const { seen, before } = draft
  const choices = (situation && offer.choices?.(situation)) ?? []
  const choice = draft.choice ?? (choices.length === 1 ? JSON.stringify(choices[0]?.sets) : undefined)
  const chosen = choices.find(({ sets }) => JSON.stringify(sets) === choice)
  // If a reply was lost, the choice may be gone by its own effect, and must still be sent again as it was.
  const sets: Partial<Change> = JSON.parse(choice ?? '{}')
  const evidence = toLines(draft.evidence)
  const content = { ...toContent(draft, before), ...(action === 'supersede' && { text: draft.text }) }
  const change: Omit<Change, 'attempt'> = {
    ...{ ...address, action, revision: seen.revision, code: seen.code },
    ...(isRewording(action)
      ? { content }
      : (offer.text ?? sets.replaces) && draft.text.trim() && { text: draft.text }),
    ...(evidence.length > 0 && { evidence }),
    ...sets,
  }

  function discard(): void {
    forget()
    onClose()
  }

  /** The page stays on the entry, or follows it to its replacement. It never moves on to the next by itself. */
  function onDone({ entry }: Done): void {
    onClose()
    if (entry && entry.id !== address.id && currentRoute().entry?.id === address.id) go({ entry })
  }

  function findObstacle(): VNode | undefined {
    if (!situation)
      return (
        <div class="notice warn" role="alert">
          <span>The entry is gone, so this cannot be sent. Your words are kept.</span>
          <button
            type="button"
            onClick={() => {
              startNewEntry({ ...draft, attempt: undefined } as Typed)
              forget()
            }}
          >
            Make a new entry of them
          </button>
        </div>
      )
    const now = toSeen(situation)
    if (now.revision === seen.revision && (action !== 'confirm' || now.code === seen.code)) return undefined
    return (
      <div class="notice warn" role="alert">
        <div>
          <strong>The entry has changed since you began.</strong>
          {listNews(seen, situation).map((line) => (
            <p key={line}>{safe(line)}</p>
          ))}
        </div>
        <button
          type="button"
          onClick={({ currentTarget }) => {
            currentTarget.form?.focus()
            update({ seen: now })
          }}
        >
          I have read it
        </button>
      </div>
    )
  }

  const onText = (text: string): void => update({ text })
  return (
    <ChangeForm
      {...{ change, takesFocus, forget, onDone }}
      update={(sent) => update({ ...sent, choice })}
      label={offer.submit}
      attempt={draft.attempt}
      obstacle={findObstacle()}
      onDiscard={discard}
      onLeave={onClose}
    >
      {situation && offer.about && <p class="aside">{safe(offer.about(situation.entry))}</p>}
      {choices.length > (chosen ? 1 : 0) && (
        <Choices choices={choices} chosen={chosen} onChoose={(next) => update({ choice: next })} />
      )}
      {chosen?.field && <Field {...chosen.field} required value={draft.text} onInput={onText} />}
      {offer.text && (
        <Field
          label={offer.text}
          rows={2}
          required={action === 'contest'}
          value={draft.text}
          onInput={onText}
        />
      )}
      {offer.hasEvidence && (
        <Field
          label="Evidence (optional, one on each line)"
          rows={1}
          placeholder="src/file.ts:10-20, a commit or a URL"
          value={draft.evidence}
          onInput={(value) => update({ evidence: value })}
        />
      )}
      {isRewording(action) && (
        <Editor
          typed={draft}
          update={update}
          textLabel={action === 'edit' ? 'Text' : 'What holds instead?'}
          evidenceLabel={action === 'edit' ? undefined : 'Evidence (blank keeps what it has)'}
        />
      )}
    </ChangeForm>
  )
}

interface ActionsProps {
  address: Address
  detail: Detail | undefined
  alikes: Alike[] | undefined
  isInert: boolean
}

export function Actions({ address, detail, alikes = [], isInert }: ActionsProps): VNode | null {
  const { source, overview } = useSession()
  const hasDraft = (action: EntryAction): boolean => loadKept(draftName(address, action)) !== undefined
  const [open, setOpen] = useState(() => ({ action: ENTRY_ACTIONS.find(hasDraft), takesFocus: false }))
  const kb = overview?.kbs.find(({ name }) => name === address.kb)
  if (!source.change || !kb || (isInert && !detail)) return null
  const situation = detail && { ...detail, alikes, can: kb.can }
  // A draft keeps its button, whatever has become of the entry.
  const offered = ENTRY_ACTIONS.filter(
    (action) =>
      (situation && kb.writes !== 'deny' && OFFERS[action].isOffered(situation)) || hasDraft(action),
  )

  function close(): void {
    setOpen({ action: undefined, takesFocus: false })
    document.querySelector<HTMLElement>('.detail h2')?.focus({ preventScroll: true })
  }

  return (
    <section class="actions" aria-label="Actions" inert={isInert}>
      {kb.writes === 'deny' && (
        <p class="notice">
          {safe(`Read-only: "writes" is "deny" for the KB "${kb.name}". ${kb.advice ?? ''}`)}
        </p>
      )}
      <div class="offers">
        {offered.map((action) => (
          <button
            key={action}
            type="button"
            class={situation && OFFERS[action].isDue?.(situation) ? 'due' : undefined}
            aria-expanded={open.action === action}
            aria-keyshortcuts={OFFERS[action].key}
            onClick={() => setOpen({ action, takesFocus: true })}
          >
            {action === 'accept' && detail?.entry.status === 'contested'
              ? 'Accept as is'
              : OFFERS[action].button}
          </button>
        ))}
      </div>
      {/* It stays open when its action is no longer on offer, since it holds what was typed. */}
      {open.action && (
        <ActionForm
          key={open.action}
          action={open.action}
          takesFocus={open.takesFocus}
          {...{ address, situation }}
          onClose={close}
        />
      )}
    </section>
  )
}
