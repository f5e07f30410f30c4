import type { MemoryStore } from '@mootbook/core'
import type { MigrationLoss } from './api.js'

type Abilities = Pick<MemoryStore, 'capabilities' | 'ledger' | 'documents' | 'sql'>

/** Each loss, with what a store must have for there to be something to lose. */
const ABILITIES: readonly (MigrationLoss & { has(store: Abilities): unknown })[] = [
  {
    code: 'EDIT',
    has: ({ capabilities }) => capabilities.edit,
    message: 'Entries can no longer be edited, only superseded. Past edits are kept.',
  },
  {
    code: 'REMOVE',
    has: ({ capabilities }) => capabilities.remove,
    message:
      'Entries can no longer be removed, only retracted. Those removed so far stay removed, and their text is copied.',
  },
  {
    code: 'ERASE',
    has: ({ capabilities }) => capabilities.erase,
    message: 'Text can never be purged there. Purge what must go before you migrate.',
  },
  {
    code: 'CONDITIONAL_APPEND',
    has: ({ capabilities }) => capabilities.conditionalAppend,
    message: 'Racing changes to an entry no longer take turns: both land, and may need resolving.',
  },
  {
    code: 'RANKING',
    has: ({ capabilities }) => capabilities.ranking === 'bm25',
    message: 'Search is ranked by an engine of its own, so results will differ.',
  },
  {
    code: 'SIGNATURES',
    has: ({ ledger }) => ledger,
    message:
      'Signatures and the policy are copied, but no longer checked or enforced. An event that the policy did not count will count.',
  },
  {
    code: 'DOCUMENTS',
    has: ({ documents }) => documents,
    message:
      'Documents become plain entries. Their text is kept, but not their tree, block ids, references or attachments.',
  },
  { code: 'SQL', has: ({ sql }) => sql, message: 'The KB can no longer be queried with "moot sql".' },
]

const UNSIGNED: MigrationLoss = {
  code: 'UNSIGNED',
  message:
    'History that was not signed is shown as imported by you, and never as signed by its first authors.',
}

export function lossesOf(source: Abilities, target: Abilities): MigrationLoss[] {
  const lost = ABILITIES.filter(({ has }) => has(source) && !has(target))
  return [
    ...(target.ledger && !source.ledger ? [UNSIGNED] : []),
    ...lost.map(({ code, message }) => ({ code, message })),
  ]
}
