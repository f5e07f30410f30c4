import type { Entry, Evidence, Filter, MemoryStore, Warning } from '@mootbook/core'
import { isObject, wrapStore } from '@mootbook/core/driver'
import { allEvidenceOf } from '@mootbook/core/view'

export interface CitationOptions {
  /** The project's folder, with no symlink in its path. Refs are stored relative to it. */
  root: string
  /** Where a relative path is looked for before `root`. */
  dir?: string
  /** Whether other projects read this store too. Each citation then records whose it is. */
  shared?: boolean
  /** Hears of lines that are cited in a file that is not there. */
  onWarning?(warning: Warning): void
}

/** A `freshness` that came out of the store is only its writer's word, and must be replaced or dropped. */
function needsRecheck({ fingerprint, freshness, movedTo }: Evidence): boolean {
  return fingerprint !== undefined || freshness !== undefined || movedTo !== undefined
}

/** The same store, fingerprinting the code that evidence cites and rechecking it on every read. */
export function withCitations(store: MemoryStore, options: CitationOptions): MemoryStore {
  const { root, dir = root } = options
  const cited = wrapStore(store, {
    async before(_, request) {
      if (!isObject(request) || !Array.isArray(request.evidence) || request.evidence.length === 0)
        return request
      const { anchorAll } = await import('./anchor.js')
      const mustExist = request.replaces !== undefined
      return { ...request, evidence: await anchorAll(request.evidence, { ...options, dir, mustExist }) }
    },
    async present(entries): Promise<Entry[]> {
      if (!entries.some((entry) => allEvidenceOf(entry).some(needsRecheck))) return entries
      const { Rechecker } = await import('./recheck.js')
      return new Rechecker(root).entries(entries)
    },
  })

  async function fromRoot<Request extends Filter | undefined>(request: Request): Promise<Request> {
    if (typeof request?.file !== 'string' || request.file.trim() === '') return request
    const { pathForFilter } = await import('./paths.js')
    return { ...request, file: pathForFilter(root, dir, request.file) }
  }

  return {
    ...cited,
    search: async (request) => cited.search(await fromRoot(request)),
    list: async (request) => cited.list(await fromRoot(request)),
  }
}
