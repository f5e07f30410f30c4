import { isType } from '../model/events.js'
import type { Thread } from './thread.js'

type Links = (thread: Thread) => readonly Thread[]

/** Each thread after those that it replaces. A forged loop has no such order, and is cut where it is entered. */
function inOrder(line: readonly Thread[], predecessorsOf: Links): Thread[] {
  const entered = new Set<Thread>()
  const ordered = new Set<Thread>()
  // A stack, not recursion, because a line can be thousands long.
  const stack = line.toReversed()
  for (let thread = stack.at(-1); thread; thread = stack.at(-1)) {
    if (entered.has(thread)) {
      stack.pop()
      ordered.add(thread)
      continue
    }
    entered.add(thread)
    for (const before of predecessorsOf(thread)) if (!entered.has(before)) stack.push(before)
  }
  return [...ordered]
}

/** Groups threads, given in key order, into lines of replacement, each entry after those that it replaces. */
export function linesOf(
  threads: ReadonlyMap<string, Thread>,
  adoptions: ReadonlyMap<string, readonly Thread[]>,
): Thread[][] {
  const links = new Map<Thread, Thread[]>()
  function link(thread: Thread, key: string | undefined): void {
    const other = key === undefined ? undefined : threads.get(key)
    if (!other) return
    links.get(thread)?.push(other) ?? links.set(thread, [other])
    links.get(other)?.push(thread) ?? links.set(other, [thread])
  }
  for (const thread of threads.values()) {
    link(thread, thread.replaces)
    for (const event of thread.history.counted) if (isType(event, 'supersede')) link(thread, event.by)
  }
  const predecessorsOf: Links = ({ replaces, history }) => {
    const parent = replaces === undefined ? undefined : threads.get(replaces)
    return [...(parent ? [parent] : []), ...(adoptions.get(history.key) ?? [])]
  }

  const placed = new Set<Thread>()
  const lines: Thread[][] = []
  for (const first of threads.values()) {
    if (!links.has(first)) lines.push([first])
    else if (!placed.has(first)) {
      const line = new Set([first])
      for (const thread of line) for (const other of links.get(thread) ?? []) line.add(other)
      for (const thread of line) placed.add(thread)
      lines.push(inOrder([...line], predecessorsOf))
    }
  }
  return lines
}
