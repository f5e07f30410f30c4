import { LIMITS, safeLine } from '@mootbook/core'

/** A client may call itself anything, and a stored name is one short line. */
export function agentNameOf(clientName: string = ''): string {
  const name = safeLine(clientName)
    .slice(0, LIMITS.nameLength)
    .replace(/[\ud800-\udfff\ufffd\u200b]/gu, '')
    .trim()
  return name || 'mcp-client'
}
