import type { ContextRequest } from '@mootbook/core'
import { messageOf, safeLine } from '@mootbook/core'
import { isWithin } from '@mootbook/node'
import type { Project } from '../../project/open.js'
import { openProject } from '../../project/open.js'
import type { Call } from './call.js'
import type { Host } from './hosts.js'
import { Indexing } from './indexing.js'
import { Shown } from './shown.js'

/** Time for the other KBs to answer, while one is known to be locked by its build. */
const WHILE_INDEXING_MS = 100
/** Kept back from a wait, to use what it was for. */
const RESERVE_MS = 400
const STILL_INDEXING =
  "This project's memory is being indexed. Search it before you design or edit: moot search <question>"

export interface Order {
  host: Host
  call: Call
  kb: string | undefined
  /** What remains of the hook's time, in milliseconds. */
  timeLeft(): number
}

export interface Served {
  text: string
  /** Why some KB is left out. */
  faults: string[]
}

function taskOf({ moment, prompt, files, dir }: Call, root: string): ContextRequest {
  if (moment === 'prompt') return { query: prompt }
  if (moment === 'edit') return { files: files.filter((file) => isWithin(root, file) || isWithin(dir, file)) }
  return {}
}

/** Asks until the text suits the host and no parallel call has shown any of it. */
async function news(
  memory: Project,
  { host, call }: Order,
  shown: Shown,
  wait: () => number,
): Promise<Served> {
  const task = taskOf(call, memory.root)
  for (let budget: number | undefined; ; ) {
    const request = { ...task, budget, exclude: shown.marks(), timeoutMs: wait() }
    const { text, marks, unanswered = [] } = await memory.context(request)
    const excess = Buffer.byteLength(text) / (host.mostBytes ?? Infinity)
    if (excess > 1) budget = Math.floor((0.95 * text.length) / excess)
    else if (marks.length === 0 || shown.claim(marks))
      return {
        text,
        faults: unanswered.map(({ kb, message }) => `The KB "${kb}" did not answer: ${message}`),
      }
  }
}

/** The text for one call. After a fault the memory is left open, since a store that hangs would not close. */
export async function serve(order: Order): Promise<Served> {
  const { call, kb, timeLeft } = order
  const shown = new Shown(call)
  if (call.isReset) shown.reset()
  if (call.moment === 'forget') return { text: '', faults: [] }

  const indexing = new Indexing()
  let notCheckedOut = ''
  const memory = await openProject(call.dir, {
    kb,
    onWarning({ code, message }) {
      if (code === 'NOT_CHECKED_OUT') notCheckedOut = safeLine(message)
    },
    onProgress: (progress) => indexing.refuseLarge(progress),
  })
  const isStart = call.moment === 'start'
  const patience = (): number => Math.max(0, Math.floor(timeLeft() - RESERVE_MS))
  // A session starts once, while nobody is waiting for an answer, so that call alone waits for a build.
  const wait = (): number => (!isStart && indexing.isUnderWay(memory.root) ? WHILE_INDEXING_MS : patience())
  const attempt = (): Promise<Served> =>
    news(memory, order, shown, wait).catch((error: unknown) => ({ text: '', faults: [messageOf(error)] }))

  let served = await attempt()
  const isMissed = isStart && served.text === '' && served.faults.length > 0
  if (indexing.isNeeded) {
    const isBuilt = await indexing.handOver(memory.root, memory.scope(), isMissed ? patience() : 0)
    if (isBuilt && isMissed) served = await attempt()
  }
  if (served.faults.length === 0) await memory.close()
  // An agent would otherwise take the silence for a project with no memory.
  if (isStart && notCheckedOut) return { ...served, text: `${notCheckedOut}\n${served.text}`.trim() }
  return isMissed && served.text === '' && indexing.isUnderWay(memory.root)
    ? { ...served, text: STILL_INDEXING }
    : served
}
