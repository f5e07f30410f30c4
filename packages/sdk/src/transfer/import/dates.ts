// Reads dates as people write them.
import type { DateOrder } from './api.js'

/** A date as midnight UTC, for each order in which it can be read. Both are undefined if the text has no date. */
type DateReadings = Partial<Record<DateOrder, string>>

const MAX_DATE_LENGTH = 200
/** How each month begins in English, German, French, Spanish, Italian, Portuguese and Dutch, without accents. */
const MONTHS: readonly RegExp[] = [
  /^(?:jan|ene|gen)/,
  /^fe[bv]/,
  /^(?:m(?:aa|a|ae)r|mrt|mrz)/,
  /^a[pvb]r/,
  /^m(?:a[yig]|ei)/,
  /^(?:jun|juin|giu)/,
  /^(?:jul|juil|lug)/,
  /^a(?:ug|ou|go)/,
  /^se[pt]/,
  /^o(?:[ckt]|u)t/,
  /^nov/,
  /^d[ei][cz]/,
]
const YEAR_FIRST: RegExp = /(?<!\d)(\d{4}) ?[-/.年년 ] ?(\d\d?) ?[-/.月월 ] ?(\d\d?)(?!\d)/
const COMPACT: RegExp = /(?<!\d)((?:19|20)\d\d)(\d\d)(\d\d)(?!\d)/
const YEAR_LAST: RegExp = /(?<!\d)(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?!:?\d)/
const DAY_MONTH: RegExp = /(?<!\d)(\d\d?)[-/. ]{0,2}([a-z]{3,10})[-/., ]{0,3}(\d{4}|\d\d)(?!:?\d)/
const MONTH_DAY: RegExp =
  /([a-z]{3,10})[-/. ]{0,2}(\d\d?)[-/., ]{1,3}(?:[\d:]{5,8} (?:\S{1,6} )?)?(\d{4})(?!\d)/
const YEAR_MONTH: RegExp = /(?<!\d)(\d{4})[-/., ]{1,2}([a-z]{3,10})[-/. ]{1,2}(\d\d?)(?!\d)/

function toIsoDay(year: string = '', month: string = '', day: string = ''): string | undefined {
  const number = /^\d/.test(month) ? Number(month) : MONTHS.findIndex((name) => name.test(month)) + 1
  const fullYear = Number(year) + (year.length > 2 ? 0 : Number(year) < 70 ? 2000 : 1900)
  const date = new Date(Date.UTC(fullYear, number - 1, Number(day)))
  const isReal = date.getUTCFullYear() === fullYear && date.getUTCMonth() === number - 1
  return isReal ? date.toISOString() : undefined
}

function inBothOrders(date: string | undefined): DateReadings {
  return date === undefined ? {} : { dmy: date, mdy: date }
}

/** Reads the first date in a text. A time of day is left out. */
export function parseDate(typed: string): DateReadings {
  const text = typed
    .slice(0, MAX_DATE_LENGTH)
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/\p{Pd}|−/gu, '-')
    .replace(/(?<=\d)(?:st|nd|rd|th|er)\b|\b(?:of|de)\b/g, '')
    .replace(/\s+/g, ' ')
  const iso = YEAR_FIRST.exec(text) ?? COMPACT.exec(text)
  if (iso) return inBothOrders(toIsoDay(iso[1], iso[2], iso[3]))
  const [, first, mark, second, year = ''] = YEAR_LAST.exec(text) ?? []
  // 17-06-30 may begin with its year, too.
  if (year.length === 4 || mark === '/' || mark === '.') {
    const [dmy, mdy] = [toIsoDay(year, second, first), toIsoDay(year, first, second)]
    return mark === '.' && dmy ? inBothOrders(dmy) : { dmy, mdy }
  }
  const [a, b, c] = [YEAR_MONTH.exec(text), MONTH_DAY.exec(text), DAY_MONTH.exec(text)]
  return inBothOrders(
    toIsoDay(a?.[1], a?.[2], a?.[3]) ?? toIsoDay(b?.[3], b?.[1], b?.[2]) ?? toIsoDay(c?.[3], c?.[2], c?.[1]),
  )
}

/** Picks one reading of a date: the only one, the one that is `known` from elsewhere, or the one in that order. */
export function settleDate(readings: DateReadings, order?: DateOrder, known?: string): string | undefined {
  const days = [...new Set(Object.values(readings).filter(Boolean))]
  return days.length < 2 ? days[0] : (days.find((day) => day === known) ?? (order && readings[order]))
}

/** Finds the order that these dates prove, as 25/04/2021 does. Returns undefined if they prove none, or both. */
export function inferOrder(dates: readonly DateReadings[]): DateOrder | undefined {
  const proven = (['dmy', 'mdy'] as const).filter((order) =>
    dates.some((date) => date[order] !== undefined && !(date.dmy && date.mdy)),
  )
  return proven.length === 1 ? proven[0] : undefined
}
