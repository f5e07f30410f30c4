import { adr, entity, gnosis, jsonl } from './support.js'

const relation = { type: 'relation', from: 'Api', to: 'Ledger', relationType: 'depends_on' }

/** Two versions of one source in each format. released.jsonl is what the first release made of them, in turn. */
export const VERSIONS = [
  {
    'adr/0001-old.md': adr('1. Old', 'Superseded by [New](0002-new.md)'),
    'adr/0002-new.md': `---\ntags: [db]\ndeciders: Ann\n---\n${adr('2. New', 'Proposed', { body: 'See ADR-3.' })}`,
    'adr/0003-no.md': adr('3. No', 'Rejected'),
    'gn.jsonl': jsonl(
      gnosis('zokhga', { related: ['bcdefg'], updated_at: '2025-06-01T00:00:00Z' }),
      gnosis('bcdefg'),
    ),
    'memory.jsonl': jsonl(entity('Api', 'Runs nightly'), entity('Ledger'), relation),
    'notes.md': '# Guide\n\nRead me.\n\n## Port\n\n80\n',
  },
  {
    'adr/0002-new.md': adr('2. New', 'Accepted'),
    'gn.jsonl': jsonl(
      gnosis('zokhga', { text: 'Newer.', updated_at: '2025-07-01T00:00:00Z' }),
      gnosis('bcdefg'),
    ),
    'notes.md': '# Guide\n\nRead me.\n\n## Port\n\n90\n',
  },
]
