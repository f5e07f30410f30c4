// What the page's components share: browser storage, the session, and the hooks that read from memory.

import type { Approval } from '@mootbook/core'
import { type Context, createContext } from 'preact'
import { useContext, useEffect, useRef, useState } from 'preact/hooks'
import type { Cards, Change, Done, Filters, Overview, Question, Views } from '../views/api.js'

type Area = 'localStorage' | 'sessionStorage'

/** Holds the values that the browser refused to store, until the page is left. */
const unsaved: Map<string, string | null> = new Map()

export function loadItem(area: Area, name: string): string | null {
  try {
    return unsaved.has(name) ? (unsaved.get(name) ?? null) : window[area].getItem(`mootbook.${name}`)
  } catch {
    return null
  }
}

export function saveItem(area: Area, name: string, value: string | null): void {
  try {
    if (value === null) window[area].removeItem(`mootbook.${name}`)
    else window[area].setItem(`mootbook.${name}`, value)
    unsaved.delete(name)
  } catch {
    unsaved.set(name, value)
  }
}

type Request<Name extends keyof Views> = Parameters<Views[Name]>[0]
type Result<Name extends keyof Views> = Awaited<ReturnType<Views[Name]>>

/** Where the page gets its memory from. Every call rejects with a `MootError`. */
export interface Source {
  read<Name extends keyof Views>(
    name: Name,
    request: Request<Name>,
    signal?: AbortSignal,
  ): Promise<Result<Name>>
  /** A static site has none. It settles once any question has been answered, or has expired. */
  change?(
    change: Change,
    onQuestion: (question: Question, answer: (approval: Approval) => void) => void,
  ): Promise<Done>
}

interface Session {
  source: Source
  overview: Overview | undefined
  /** Goes up whenever the memory may have changed, and all that is shown is then read again. */
  epoch: number
  refresh(): void
  /** Says what has happened, on the screen and to a screen reader. A warning stays until it is dismissed. */
  announce(message: string, isWarning?: boolean): void
}

export const SessionContext: Context<Session> = createContext(undefined as unknown as Session)

export function useSession(): Session {
  return useContext(SessionContext)
}

export function kbsOn(overview: Overview | undefined): Overview['kbs'] {
  return overview?.kbs.filter(({ state }) => state !== 'off') ?? []
}

/** The KBs that are on and hold entries of their own, as git history does not. */
export function ownKbs(overview: Overview | undefined): Overview['kbs'] {
  return kbsOn(overview).filter(({ can }) => !can?.readOnly)
}

/** State that outlasts a reload of the tab. It is stored from its first change, until `forget`. */
export function useKept<Value extends object>(
  name: string,
  initial: () => Value,
): [value: Value, update: (changes: Partial<Value>) => void, forget: () => void] {
  const [value, setValue] = useState<Value>(() => loadKept(name) ?? initial())
  const latest = useRef(value)
  function update(changes: Partial<Value>): void {
    latest.current = { ...latest.current, ...changes }
    saveItem('sessionStorage', name, JSON.stringify(latest.current))
    setValue(latest.current)
  }
  return [value, update, () => saveItem('sessionStorage', name, null)]
}

export function loadKept<Value>(name: string): Value | undefined {
  return JSON.parse(loadItem('sessionStorage', name) ?? 'null') ?? undefined
}

export interface Loaded<Data> {
  /** While `isLoading`, it answers an earlier request. After a failed refresh, it is what was last read. */
  data?: Data
  error?: Error
  isLoading: boolean
}

/**
 * Loads again when `key` or `epoch` changes. A new key drops the load that is under way. A new epoch waits for it,
 * or a slow view would never arrive while agents keep writing.
 */
function useLoad<Data>(
  key: string,
  epoch: number,
  load: (signal: AbortSignal) => Promise<Data>,
): Loaded<Data> {
  const [state, setState] = useState<{ key?: string; epoch?: number; data?: Data; error?: Error }>({})
  const running = useRef<{ key: string; controller: AbortController } | undefined>(undefined)
  useEffect(() => {
    if (running.current?.key === key) return
    running.current?.controller.abort()
    running.current = undefined
    if (state.key === key && state.epoch === epoch) return
    const controller = new AbortController()
    running.current = { key, controller }
    function finish(outcome: { data: Data } | { error: Error }): void {
      if (controller.signal.aborted) return
      running.current = undefined
      setState((last) => ({ key, epoch, data: last.key === key ? last.data : undefined, ...outcome }))
    }
    load(controller.signal).then(
      (data) => finish({ data }),
      (error: Error) => finish({ error }),
    )
  }, [key, epoch, state])
  useEffect(() => () => running.current?.controller.abort(), [])
  const isLoading = state.key !== key
  return { data: state.data, error: isLoading ? undefined : state.error, isLoading }
}

/** Reads a view, and reads it again when the request or the memory changes. */
export function useView<Name extends keyof Views>(
  name: Name,
  request: Request<Name>,
  { source, epoch }: Pick<Session, 'source' | 'epoch'> = useSession(),
): Loaded<Result<Name>> {
  return useLoad(name + JSON.stringify(request), epoch, (signal) => source.read(name, request, signal))
}

const CARDS_PER_STEP = 30

export interface Paged extends Loaded<Cards> {
  more(): void
}

/** Reads pages until there are enough cards. A refresh reads as many again, so that the list keeps its place. */
export function useCards(filters: Filters): Paged {
  const { source, epoch } = useSession()
  const key = JSON.stringify(filters)
  // "Show more" raises the number of cards wanted, until the filters change.
  const [demand, setDemand] = useState({ key, count: CARDS_PER_STEP })
  const wanted = demand.key === key ? demand.count : CARDS_PER_STEP
  const loaded = useLoad(`${wanted} ${key}`, epoch, async (signal) => {
    let data = await source.read('entries', filters, signal)
    while (data.cursor !== null && data.cards.length < wanted) {
      const page = await source.read('entries', { ...filters, cursor: data.cursor }, signal)
      data = { ...page, cards: [...data.cards, ...page.cards] }
    }
    return {
      ...data,
      cards: [...new Map(data.cards.map((card) => [`${card.kb}/${card.key}`, card])).values()],
    }
  })
  return {
    ...loaded,
    more: () => setDemand({ key, count: (loaded.data?.cards.length ?? 0) + CARDS_PER_STEP }),
  }
}
