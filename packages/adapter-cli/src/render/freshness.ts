import { type Entry, type Evidence, safeLine } from '@mootbook/core'
import type { Style } from '../terminal/style.js'

const CITATIONS_SHOWN = 5

type Checked = Pick<Evidence, 'ref' | 'freshness' | 'movedTo'> & { likely?: string }

/** A citation that is not fresh, with what has become of it first. */
export function citationLine({ ref, freshness, movedTo, likely }: Checked, { colors }: Style): string {
  if (movedTo) return `${colors.yellow('moved')} ${safeLine(ref)} is now at ${safeLine(movedTo)}`
  const elsewhere = likely && likely !== ref ? `; likely at ${safeLine(likely)}` : ''
  if (freshness === 'stale') return `${colors.red('! stale')} ${safeLine(ref)} has changed${elsewhere}`
  if (freshness === 'missing') return `${colors.red('! missing')} ${safeLine(ref)} is gone${elsewhere}`
  return `${colors.dim('cites')} ${safeLine(ref)}`
}

/** For a listing: the entry's own citations that are not fresh, the worst first. */
export function freshnessLines({ id, evidence }: Entry, style: Style): string[] {
  const lines = evidence
    .filter(({ freshness }) => freshness && freshness !== 'fresh')
    .sort((a, b) => Number(a.freshness === 'moved') - Number(b.freshness === 'moved'))
    .map((item) => citationLine(item, style))
  const more = lines.length - CITATIONS_SHOWN
  return more > 0
    ? [...lines.slice(0, CITATIONS_SHOWN), `${more} more citations: moot show ${safeLine(id)}`]
    : lines
}

/** What the checks found, in brackets. Where both the code and a hash were checked, the code has the last word. */
export function evidenceState({ freshness, movedTo, sha256, material }: Evidence, { colors }: Style): string {
  const hash = typeof sha256 === 'string' ? [`sha256 ${safeLine(sha256.slice(0, 12))}`] : []
  const states: string[] = []
  if (freshness === 'fresh') {
    states.push(colors.dim('fresh'))
    if (material === 'differs') states.push(colors.dim('only white space differs'))
  } else if (freshness === 'moved') states.push(colors.yellow(`moved to ${safeLine(movedTo ?? '')}`))
  else if (freshness)
    states.push(colors.red(freshness === 'stale' ? 'stale: has changed since' : 'missing: the file is gone'))
  else if (hash.length > 0)
    states.push(
      material === 'differs' ? colors.red('has changed since') : colors.dim(material ?? 'not at hand'),
    )
  return states.length > 0 ? ` (${[...hash, ...states].join(', ')})` : ''
}
