import type { ExtensionAPI, ExtensionContext } from '@earendil-works/pi-coding-agent'
import { TOOL_ACCESS, type ToolAccess } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'

const SCOPE = 'mootbook-scope'
const TOOLS = 'mootbook-tools'

/** From the whole session and not its branch, so that going back in the tree turns nothing on again. */
function lastSaved({ sessionManager }: ExtensionContext, customType: string): Record<string, unknown> {
  const saved = sessionManager
    .getEntries()
    .flatMap((entry) => (entry.type === 'custom' && entry.customType === customType ? [entry.data] : []))
    .at(-1)
  return isObject(saved) ? saved : {}
}

export function saveScope(pi: ExtensionAPI, kbs: readonly string[]): void {
  pi.appendEntry(SCOPE, { kbs })
}

export function savedScope(ctx: ExtensionContext): string[] | undefined {
  const { kbs } = lastSaved(ctx, SCOPE)
  return Array.isArray(kbs) ? kbs.map(String) : undefined
}

/** Only to carry the setting over a `/reload`, which makes a new extension in the same session. */
export function saveAccess(pi: ExtensionAPI, access: ToolAccess): void {
  pi.appendEntry(TOOLS, { access })
}

export function savedAccess(ctx: ExtensionContext): ToolAccess | undefined {
  const { access } = lastSaved(ctx, TOOLS)
  return TOOL_ACCESS.find((each) => each === access)
}
