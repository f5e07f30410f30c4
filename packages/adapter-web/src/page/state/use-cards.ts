import { useEffect, useRef, useState } from 'preact/hooks'
import type { Card, Cards } from '../../views/api.js'
import { type Request, useSession } from './source.js'
import type { Loaded } from './use-view.js'

const STEP = 30

export interface Paged extends Loaded<Cards> {
  more(): void
}

/** The replacements in one conflict are each contested, and the queue needs the conflict once. */
function identityOf({ kb, key, conflict }: Card, byConflict: boolean): string {
  return `${kb}/${(byConflict && conflict) || key}`
}

function withCard(data: Cards, saved: Card): Cards {
  const isSame = ({ kb, key }: Card): boolean => kb === saved.kb && key === saved.key
  return { ...data, cards: data.cards.map((card) => (isSame(card) ? saved : card)) }
}

/**
 * Reads pages until there are enough cards, or `mostPages` have been read. A refresh reads as many cards again,
 * so that the list keeps its place.
 */
export function useCards<Name extends 'entries' | 'queue'>(
  name: Name,
  request: Request<Name>,
  mostPages: number = Number.POSITIVE_INFINITY,
): Paged {
  const { source, epoch, saved } = useSession()
  const key = name + JSON.stringify(request)
  const [wish, setWish] = useState({ key, count: STEP })
  const wanted = wish.key === key ? wish.count : STEP
  const goal = `${wanted} ${mostPages}`
  const [state, setState] = useState<{ key?: string; goal?: string; data?: Cards; error?: Error }>({})
  const soFar = useRef<{ key: string; epoch: number; data: Cards; pages: number } | undefined>(undefined)

  // Reading a long queue again takes a while, and until then the card must not say what no longer holds.
  useEffect(() => {
    if (saved && name === 'queue')
      setState((last) => ({ ...last, data: last.data && withCard(last.data, saved) }))
  }, [saved])

  useEffect(() => {
    const asking = new AbortController()
    const { signal } = asking
    const byConflict = 'part' in request && request.part === 'conflicts'
    const before = soFar.current?.key === key ? soFar.current : undefined
    const isRefresh = before !== undefined && before.epoch !== epoch
    async function read(): Promise<void> {
      let { data, pages } = before && !isRefresh ? before : { data: undefined, pages: 0 }
      while (!data || (data.cursor !== null && data.cards.length < wanted && pages < mostPages)) {
        const page: Cards = await source.read(name, { ...request, cursor: data?.cursor ?? undefined }, signal)
        if (signal.aborted) return
        const all: Card[] = [...(data?.cards ?? []), ...page.cards]
        data = {
          ...page,
          cards: [...new Map(all.map((card) => [identityOf(card, byConflict), card])).values()],
        }
        pages++
        if (isRefresh) continue
        soFar.current = { key, epoch, data, pages }
        setState({ key, data })
      }
      soFar.current = { key, epoch, data, pages }
      setState({ key, goal, data })
    }
    read().catch((error: Error) => {
      if (!signal.aborted)
        setState((last) => ({ key, goal, error, data: last.key === key ? last.data : undefined }))
    })
    return () => asking.abort()
  }, [key, epoch, goal])

  return {
    data: state.data,
    error: state.key === key ? state.error : undefined,
    isLoading: state.key !== key || state.goal !== goal,
    more: () => setWish({ key, count: Math.max(wanted, state.data?.cards.length ?? 0) + STEP }),
  }
}
