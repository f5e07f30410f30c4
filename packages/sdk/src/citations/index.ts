// Citations as a KB's hooks. Most reads and writes cite nothing, so the code that does the work is loaded on first use.
import type { Evidence, KbHooks, MemoryStore, Warning } from '@mootbook/core'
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

export function citationHooks(options: CitationOptions): KbHooks {
  const { root, dir = root } = options
  return {
    async prepare(_method, request) {
      if (!isObject(request) || !Array.isArray(request.evidence) || request.evidence.length === 0)
        return request
      const { anchorEvidence } = await import('./anchor.js')
      const mustExist = request.replaces !== undefined
      return { ...request, evidence: await anchorEvidence(request.evidence, { ...options, dir, mustExist }) }
    },
    async prepareRead(_method, request) {
      if (typeof request?.file !== 'string' || request.file.trim() === '') return request
      const { pathForFilter } = await import('./source.js')
      return { ...request, file: pathForFilter(root, dir, request.file) }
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
  return withHooks(store, [citationHooks(options)])
}
