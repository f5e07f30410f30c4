import { MootError } from '@mootbook/core'
import { useEffect, useState } from 'preact/hooks'
import type { Views } from '../../views/api.js'
import { type Request, type Result, type Session, useSession } from './source.js'

export interface Loaded<Data> {
  /** While `isLoading`, it answers an earlier request. */
  data?: Data
  error?: Error
  isLoading: boolean
}

function isGone(error: Error): boolean {
  return error instanceof MootError && error.code === 'NOT_FOUND'
}

/** Reads a view, and again when the request or the memory changes. An answer that has been overtaken is dropped. */
export function useView<Name extends keyof Views>(
  name: Name,
  request: Request<Name>,
  { source, epoch }: Pick<Session, 'source' | 'epoch'> = useSession(),
): Loaded<Result<Name>> {
  const key = name + JSON.stringify(request)
  const [state, setState] = useState<{ key?: string; data?: Result<Name>; error?: Error }>({})
  useEffect(() => {
    const asking = new AbortController()
    const { signal } = asking
    source.read(name, request, signal).then(
      (data) => signal.aborted || setState({ key, data }),
      // What was shown stays through a failed refresh, and with it a form that is half filled in.
      (error: Error) =>
        signal.aborted ||
        setState((last) => ({
          key,
          error,
          data: last.key === key && !isGone(error) ? last.data : undefined,
        })),
    )
    return () => asking.abort()
  }, [key, epoch])
  const isLoading = state.key !== key
  return { data: state.data, error: isLoading ? undefined : state.error, isLoading }
}
