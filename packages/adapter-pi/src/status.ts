import type { KbState, KbStatus, ToolAccess } from '@mootbook/core'

/** The terminal's own colours, since pi's themes have no colour that is sure to be blue. */
const COLOURS: Readonly<Record<KbState, number>> = {
  writable: 32,
  'read-only': 34,
  off: 90,
  unprobed: 90,
  problem: 33,
  unreachable: 31,
}
/** These states are also written as words, since not everyone can tell their colours apart. */
const SPELT_OUT: readonly KbState[] = ['read-only', 'problem', 'unreachable']

/** Returns a KB's state as the model sees it, given which tools are on. */
function effectiveState(access: ToolAccess, state: KbState): KbState {
  if (access === 'off') return 'off'
  return access === 'read' && state === 'writable' ? 'read-only' : state
}

function dot(state: KbState): string {
  const shape = state === 'off' ? '○' : '●'
  return process.env.NO_COLOR ? shape : `\x1b[${COLOURS[state]}m${shape}\x1b[39m`
}

/** The footer's text: a dot for each KB. */
export function statusLine(kbs: readonly KbStatus[], access: ToolAccess): string {
  const dots = kbs.map(({ name, state: own }) => {
    const state = effectiveState(access, own)
    return `${dot(state)} ${name}${SPELT_OUT.includes(state) ? ` (${state})` : ''}`
  })
  return `kb: ${dots.join(' ')}`
}

/** The footer's text while there are no KBs to show. */
export function closedLine(hasFailed: boolean): string {
  return hasFailed ? `kb: ${dot('problem')} (problem)` : `kb: ${dot('unprobed')}`
}

/** One KB in full, for `/kb`. */
export function describeKb(
  { name, store, writes, state: own, message }: KbStatus,
  access: ToolAccess,
): string {
  const state = effectiveState(access === 'off' ? 'read' : access, own)
  const words = state === 'unprobed' ? 'no answer yet' : state
  return `${dot(state)} ${name}: ${words} (${store}, writes: ${writes})${message ? `. ${message}` : ''}`
}
