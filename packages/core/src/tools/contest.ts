import { asAgent, changed } from './changed.js'
import { EVIDENCE, ID, KB } from './parameters.js'
import type { ToolDefinition } from './tool.js'

interface Args {
  id: string
  reason: string
  evidence?: string[]
  kb?: string
}

export const contest: ToolDefinition<Args> = {
  name: 'memory_contest',
  title: 'Contest an entry',
  description:
    'Object to an entry that is wrong or out of date, rather than editing it or writing its opposite. The objection shows wherever the entry does, until it is resolved.',
  effect: 'adds',
  parameters: {
    id: { ...ID, required: true },
    reason: {
      type: 'string',
      required: true,
      description: 'What you saw that goes against it',
      aliases: ['text', 'note', 'why', 'content'],
    },
    evidence: EVIDENCE,
    kb: KB,
  },
  output: { entry: 'object' },
  example: { id: 'kbdzdj', reason: 'It locks up on NFS.' },

  async run(memory, args) {
    const { entry } = await memory.contest({ ...args, ...asAgent(memory) })
    return changed('The contest is recorded.', entry)
  },
}
