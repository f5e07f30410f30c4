import type { Evidence } from '@mootbook/core'
import { faultIn } from '../../citations/anchor.js'
import { fingerprintOf, formatFingerprint } from '../../citations/fingerprint.js'
import { refOf } from '../../citations/paths.js'
import { readSource, Source, type Unread } from '../../citations/source.js'
import type { Item } from './item.js'
import type { Home } from './sources.js'

/** Gives the evidence of each item. It keeps the last file, since the next item is likely to cite it too. */
export function citing({ root, marks }: Home): (item: Item) => Evidence[] {
  let last: { path: string; source: Source | Unread } | undefined
  return ({ cites, file: { name, inProject: path } }) => {
    if (cites === undefined) return []
    // As words: a path would be looked for in the project, and a whole one is nobody else's business.
    if (path === undefined) return [{ ref: `${name} (outside the project)` }]
    if (cites === 'name') return [{ ref: path }]
    if (last?.path !== path) last = { path, source: readSource(root, path) }
    const { source } = last
    const citation = cites === 'file' ? { path } : { path, ...cites }
    if (!(source instanceof Source) || faultIn(source, citation)) return [{ ref: path }]
    const fingerprint = formatFingerprint({ ...fingerprintOf(source, citation), project: marks })
    return [{ ref: refOf(citation), fingerprint }]
  }
}
