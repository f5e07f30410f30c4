import { MootError, type Warning } from '../errors.js'
import { FORMAT_VERSION } from './events.js'

/** Where a store holds something that a later release wrote. */
export interface NewerFormat {
  /** Such as a file and line. */
  place: string
  version: number
}

/** The format version of parsed JSON, if it is later than the one that this release knows. */
export function newerVersionOf(value: unknown): number | undefined {
  const version = (value as { v?: unknown } | null | undefined)?.v
  return Number.isSafeInteger(version) && Number(version) > FORMAT_VERSION ? Number(version) : undefined
}

function sentenceOf({ place, version }: NewerFormat): string {
  return `${place} is in format version ${version}, and this Mootbook knows version ${FORMAT_VERSION}.`
}

/** For each read of such a store, which gives what it can. */
export function newerFormatWarning(found: NewerFormat): Warning {
  const message = `${sentenceOf(found)} Entries or dissent may be missing here, and changes are refused. Upgrade Mootbook.`
  return { code: 'NEWER_FORMAT', message }
}

/** For each change: one made without the events that cannot be read could override a contest, or half-erase a text. */
export function newerFormatError(found: NewerFormat): MootError {
  return new MootError('UNSUPPORTED', `Nothing was changed: ${sentenceOf(found)} Upgrade Mootbook.`)
}
