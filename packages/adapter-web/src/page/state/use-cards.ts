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

/** Reads pages until there are enough cards. A refresh reads as many again, so that the list keeps its place. */
export function useCards<Name extends 'entries' | 'queue'>(name: Name, request: Request<Name>): Paged {
  const { source, epoch } = useSession()
  const key = name + JSON.stringify(request)
  const [wish, setWish] = useState({ key, count: STEP })
  const wanted = wish.key === key ? wish.count : STEP
  const [state, setState] = useState<{ key?: string; wanted?: number; data?: Cards; error?: Error }>({})
  const soFar = useRef<{ key: string; epoch: number; data: Cards } | undefined>(undefined)

  useEffect(() => {
    const asking = new AbortController()
    const { signal } = asking
    const byConflict = 'part' in request && request.part === 'conflicts'
    const isRefresh = soFar.current?.key === key && soFar.current.epoch !== epoch
    async function read(): Promise<void> {
      let data = soFar.current?.key === key && !isRefresh ? soFar.current.data : undefined
      while (!data || (data.cursor !== null && data.cards.length < wanted)) {
        const page: Cards = await source.read(name, { ...request, cursor: data?.cursor ?? undefined }, signal)
        if (signal.aborted) return
        const all = [...(data?.cards ?? []), ...page.cards]
        data = {
          ...page,
          cards: [...new Map(all.map((card) => [identityOf(card, byConflict), card])).values()],
        }
        if (!isRefresh) setState({ key, data })
      }
      soFar.current = { key, epoch, data }
      setState({ key, wanted, data })
    }
    read().catch((error: Error) => {
      if (!signal.aborted)
        setState((last) => ({ key, wanted, error, data: last.key === key ? last.data : undefined }))
    })
    return () => asking.abort()
  }, [key, epoch, wanted])

  return {
    data: state.data,
    error: state.key === key ? state.error : undefined,
    isLoading: state.key !== key || state.wanted !== wanted,
    more: () => setWish({ key, count: Math.max(wanted, state.data?.cards.length ?? 0) + STEP }),
  }
}
