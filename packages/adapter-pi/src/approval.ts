import type { ExtensionUIContext } from '@earendil-works/pi-coding-agent'
import type { Approval, ApprovalRequest } from '@mootbook/core'

const ANSWERS: ReadonlyMap<string, Approval> = new Map([
  ['Yes, for this interaction', 'interaction'],
  ['Yes, for the whole session', 'session'],
  ['No', 'deny'],
])

export async function askApproval(
  ui: ExtensionUIContext,
  { kb, summary, signal }: ApprovalRequest,
): Promise<Approval> {
  const title = `Let the agent change the KB "${kb}"?\n\n${summary}`
  const choice = await ui.select(title, [...ANSWERS.keys()], { signal, blockedKind: 'permission' })
  return ANSWERS.get(choice ?? '') ?? 'deny'
}
