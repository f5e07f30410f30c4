// Citations as a KB's hooks. Most reads and writes cite nothing, so the code that does the work is loaded on first use.
import type { Evidence, Filter, KbHooks, MemoryStore, Warning } from '@mootbook/core'
import { allEvidence, isObject, withHooks } from '@mootbook/core/driver'

export interface CitationOptions {
  /** The project's folder, with no symlink in its path. Refs are stored relative to it. */
  root: string
  /** Where a relative path is looked for before `root`. */
  dir?: string
  /** Whether other projects read this store too. Each citation then records which project made it. */
  shared?: boolean
  /** Called when lines are cited in a file that is not there. */
  onWarning?(warning: Warning): void
}

/** A `freshness` that came out of the store is only its writer's word, and must be replaced or dropped. */
function needsRecheck({ fingerprint, freshness, movedTo }: Evidence): boolean {
  return fingerprint !== undefined || freshness !== undefined || movedTo !== undefined
}

function isPaths(value: unknown): value is string[] {
  return (
    Array.isArray(value) &&
    value.length > 0 &&
    value.every((path) => typeof path === 'string' && path.trim() !== '')
  )
}

/** `kb` names the store among the project's, for the cache of renames. */
export function citationHooks(store: MemoryStore, options: CitationOptions, kb: string = ''): KbHooks {
  const { root, dir = root } = options

  async function resolveFiles(files: readonly string[]): Promise<string[]> {
    const { listNames } = await import('./renames.js')
    return listNames(files, { ...options, dir, kb, store })
  }

  return {
    async prepare(_method, given) {
      if (!isObject(given)) return given
      const request = Array.isArray(given.scope)
        ? { ...given, scope: (await import('./scope.js')).resolveScope(given.scope, root, dir) }
        : given
      if (!Array.isArray(request.evidence) || request.evidence.length === 0) return request
      const { anchorEvidence } = await import('./anchor.js')
      const mustExist = request.replaces !== undefined
      return { ...request, evidence: await anchorEvidence(request.evidence, { ...options, dir, mustExist }) }
    },
    async prepareRead(_method, request) {
      const { file, files }: Filter & { files?: unknown } = request ?? {}
      const filtered = [file].flat()
      if (isPaths(filtered)) request = { ...request, file: await resolveFiles(filtered) }
      return isPaths(files) ? { ...request, files: await resolveFiles(files) } : request
    },
    async present(entries) {
      if (!entries.some((entry) => allEvidence(entry).some(needsRecheck))) return entries
      const { Rechecker } = await import('./recheck.js')
      return new Rechecker(root).recheck(entries)
    },
  }
}

/** Returns a store that fingerprints the code that evidence cites, and rechecks it on every read. */
export function withCitations(store: MemoryStore, options: CitationOptions): MemoryStore {
  return withHooks(store, [citationHooks(store, options)])
}
