import { safe } from '@mootbook/core'
import { isLegal, isLost } from '@mootbook/core/view'
import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import { ACTIONS, type Action, type Detail } from '../../views/api.js'
import { useSession } from '../state/source.js'
import { savedDraft } from './draft.js'
import { ActionForm } from './form.js'

const BUTTONS: Record<Action, { label: string; key?: string }> = {
  support: { label: 'Support', key: 's' },
  contest: { label: 'Contest', key: 'c' },
  resolve: { label: 'Resolve', key: 'r' },
  supersede: { label: 'Supersede' },
  confirm: { label: 'Still holds' },
}

function isOffered(action: Action, { status, evidence }: Detail['entry']): boolean {
  // An entry that can no longer be replaced has been given up, and its citations with it.
  return action === 'confirm'
    ? isLegal('supersede', status) && evidence.some(isLost)
    : isLegal(action, status)
}

export function Actions({ entry }: { entry: Detail['entry'] }): VNode | null {
  const { source, overview } = useSession()
  const [open, setOpen] = useState(() => ACTIONS.find((action) => savedDraft(entry, action)))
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
            aria-keyshortcuts={BUTTONS[action].key}
            onClick={() => setOpen(open === action ? undefined : action)}
          >
            {action === 'resolve' && entry.conflict ? 'Pick a side' : BUTTONS[action].label}
          </button>
        ))}
      </div>
      {/* It stays open when its action is no longer on offer, since it holds what was typed. */}
      {open && <ActionForm key={open} action={open} entry={entry} onClose={close} />}
    </section>
  )
}
