// What the page's components share: browser storage, the session, and the hooks that read from memory.

import { MootError } from '@mootbook/core'
import { type Context, createContext } from 'preact'
import { useContext, useEffect, useRef, useState } from 'preact/hooks'
import type { Answer, Card, Cards, Change, Outcome, Overview, Views } from '../views/api.js'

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
  /** A static site has neither. */
  change?(change: Change): Promise<Outcome>
  answer?(answer: Answer): Promise<Outcome>
}

interface Session {
  source: Source
  overview: Overview | undefined
  /** Goes up whenever the memory may have changed, and all that is shown is then read again. */
  epoch: number
  refresh(): void
  /** The entry that this page changed last, as it was then. */
  saved: Card | undefined
  onSaved(card: Card): void
  /** Says what has happened, on the screen and to a screen reader. */
  announce(message: string): void
}

export const SessionContext: Context<Session> = createContext(undefined as unknown as Session)

export function useSession(): Session {
  return useContext(SessionContext)
}

export function kbsOn(overview: Overview | undefined): Overview['kbs'] {
  return overview?.kbs.filter(({ state }) => state !== 'off') ?? []
}

interface Loaded<Data> {
  /** While `isLoading`, it answers an earlier request. */
  data?: Data
  error?: Error
  isLoading: boolean
}

/** Reads a view, and reads it again when the request or the memory changes. A late answer is dropped. */
export function useView<Name extends keyof Views>(
  name: Name,
  request: Request<Name>,
  { source, epoch }: Pick<Session, 'source' | 'epoch'> = useSession(),
): Loaded<Result<Name>> {
  const key = name + JSON.stringify(request)
  const [state, setState] = useState<{ key?: string; data?: Result<Name>; error?: Error }>({})
  useEffect(() => {
    const controller = new AbortController()
    const { signal } = controller
    source.read(name, request, signal).then(
      (data) => signal.aborted || setState({ key, data }),
      (error: Error) => {
        // What was shown stays through a failed refresh, and with it a form that is half filled in.
        const isGone = error instanceof MootError && error.code === 'NOT_FOUND'
        if (!signal.aborted)
          setState((last) => ({ key, error, data: last.key === key && !isGone ? last.data : undefined }))
      },
    )
    return () => controller.abort()
  }, [key, epoch])
  const isLoading = state.key !== key
  return { data: state.data, error: isLoading ? undefined : state.error, isLoading }
}

const CARDS_PER_STEP = 30

export interface Paged extends Loaded<Cards> {
  more(): void
}

/** Each rival replacement in a conflict is contested, but the queue shows the conflict only once. */
function cardKey({ kb, key, conflict }: Card, byConflict: boolean): string {
  return `${kb}/${(byConflict && conflict) || key}`
}

function withCard(data: Cards, saved: Card): Cards {
  const isSame = ({ kb, key }: Card): boolean => kb === saved.kb && key === saved.key
  return { ...data, cards: data.cards.map((card) => (isSame(card) ? saved : card)) }
}

/**
 * Reads pages until there are enough cards, or `maxPages` have been read. A refresh reads as many cards again,
 * so that the list keeps its place.
 */
export function useCards<Name extends 'entries' | 'queue'>(
  name: Name,
  request: Request<Name>,
  maxPages: number = Infinity,
): Paged {
  const { source, epoch, saved } = useSession()
  const key = name + JSON.stringify(request)
  // "Show more" raises the number of cards wanted, until the request changes.
  const [demand, setDemand] = useState({ key, count: CARDS_PER_STEP })
  const wanted = demand.key === key ? demand.count : CARDS_PER_STEP
  const goal = `${wanted} ${maxPages}`
  const [state, setState] = useState<{ key?: string; goal?: string; data?: Cards; error?: Error }>({})
  // What has been read so far, so that "Show more" goes on from there.
  const progress = useRef<{ key: string; epoch: number; data: Cards; pages: number } | undefined>(undefined)

  // Reading a long queue again takes a while, so the card that was changed is updated at once.
  useEffect(() => {
    if (saved && name === 'queue')
      setState((last) => ({ ...last, data: last.data && withCard(last.data, saved) }))
  }, [saved])

  useEffect(() => {
    const controller = new AbortController()
    const { signal } = controller
    const byConflict = 'part' in request && request.part === 'conflicts'
    const before = progress.current?.key === key ? progress.current : undefined
    const isRefresh = before !== undefined && before.epoch !== epoch
    async function read(): Promise<void> {
      let { data, pages } = before && !isRefresh ? before : { data: undefined, pages: 0 }
      while (!data || (data.cursor !== null && data.cards.length < wanted && pages < maxPages)) {
        const page: Cards = await source.read(name, { ...request, cursor: data?.cursor ?? undefined }, signal)
        if (signal.aborted) return
        const all: Card[] = [...(data?.cards ?? []), ...page.cards]
        data = {
          ...page,
          cards: [...new Map(all.map((card) => [cardKey(card, byConflict), card])).values()],
        }
        pages++
        // A refresh shows nothing until it has caught up, or the list would shrink and jump.
        if (isRefresh) continue
        progress.current = { key, epoch, data, pages }
        setState({ key, data })
      }
      progress.current = { key, epoch, data, pages }
      setState({ key, goal, data })
    }
    read().catch((error: Error) => {
      if (!signal.aborted)
        setState((last) => ({ key, goal, error, data: last.key === key ? last.data : undefined }))
    })
    return () => controller.abort()
  }, [key, epoch, goal])

  return {
    data: state.data,
    error: state.key === key ? state.error : undefined,
    isLoading: state.key !== key || state.goal !== goal,
    more: () => setDemand({ key, count: Math.max(wanted, state.data?.cards.length ?? 0) + CARDS_PER_STEP }),
  }
}
