// Calendar days, as `2027-03-31`. They are in the reader's time zone, and compare as text.

import { quoted } from '../errors.js'
import { invalid } from '../input.js'

export function isDay(value: unknown): value is string {
  if (typeof value !== 'string' || !/^\d{4}-\d\d-\d\d$/.test(value)) return false
  // `Date` takes 30 February for a day in March.
  return new Date(value).toJSON()?.startsWith(value) === true
}

export function checkUntil(value: unknown): string {
  const day = typeof value === 'string' ? value.trim() : value
  if (isDay(day)) return day
  throw invalid(`until must be a day that exists, as YYYY-MM-DD, not ${quoted(String(value))}.`)
}

export function localDay(time: Date | number): string {
  const date = new Date(time)
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10)
}

/** Whether the entry's `until` day is over. */
export function isExpired({ until }: { until?: string }, now: Date | number = Date.now()): boolean {
  return until !== undefined && until < localDay(now)
}
