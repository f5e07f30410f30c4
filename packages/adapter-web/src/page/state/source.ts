import { type Context, createContext } from 'preact'
import { useContext } from 'preact/hooks'
import type { Answer, Card, Change, Outcome, Overview, Views } from '../../views/api.js'

export type Request<Name extends keyof Views> = Parameters<Views[Name]>[0]
export type Result<Name extends keyof Views> = Awaited<ReturnType<Views[Name]>>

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

export interface Session {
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
