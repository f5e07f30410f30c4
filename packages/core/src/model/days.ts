// Calendar days, as `2027-03-31`. They are in the reader's time zone, and compare as text.

import { quoted } from '../errors.js'
import { invalid } from '../input.js'

const MS_PER_DAY = 86_400_000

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
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toJSON()?.slice(0, 10) ?? ''
}

/**
 * The day of a stored time, as every view shows it. Midnight in UTC stands for a date without a time, which is the
 * same day everywhere, and the epoch for no date at all.
 */
export function formatDay(time: string): string {
  const parsed = Date.parse(time)
  if (parsed === 0) return 'undated'
  return Number.isNaN(parsed) || parsed % MS_PER_DAY === 0 ? time.slice(0, 10) : localDay(parsed)
}

/** How long ago a time was, such as `3 hours`. */
export function formatAge(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000)
  if (minutes < 2) return 'a minute or so'
  if (minutes < 120) return `${minutes} minutes`
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} hours` : `${Math.floor(minutes / (24 * 60))} days`
}

/** Whether the entry's `until` day is over. */
export function isExpired({ until }: { until?: string }, now: Date | number = Date.now()): boolean {
  return until !== undefined && until < localDay(now)
}
