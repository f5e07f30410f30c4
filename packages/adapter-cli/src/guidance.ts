import { planGuidance, reviewGuidance, type Spelling } from '@mootbook/core/view'

const AS_COMMANDS: Spelling = {
  search: 'moot search "why do webhooks retry?"',
  topics: 'moot topics',
  read: 'moot show <id|topic>',
  write: 'moot write <topics> "<text>" --evidence <ref>',
  support: 'moot support <id> "<what you saw>"',
  contest: 'moot contest <id> "<why>" --evidence <ref>',
  supersede: 'moot supersede <id> "<what holds now, and why>"',
  edit: 'moot edit <id> "<text>"',
  confirm: 'moot confirm <id>',
}

/** What the two lines in AGENTS.md point an agent to. */
export function guidanceOn(subject: string | undefined): string | undefined {
  if (subject === 'plan')
    return `${planGuidance(AS_COMMANDS)}\n\nWhen the task is done, run: moot help review`
  return subject === 'review' ? reviewGuidance(AS_COMMANDS) : undefined
}
