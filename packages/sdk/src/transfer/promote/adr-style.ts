import { findLineEnd } from '../../files/lines.js'

export type AdrStyle = 'nygard' | 'madr' | 'log4brains'

const FRONT_MATTER: RegExp = /^---[ \t]*(?:\r\n|\n|\r)[\s\S]*?^---[ \t]*$/my
/** `- Status: accepted`, with or without its bullet and emphasis. The group is all before the value. */
export const STATUS_FIELD: RegExp = /^((?:[-*+] )?[*_]{0,2}status[*_]{0,2}:[*_]{0,2})[ \t]*(.*)/im
export const STATUS_HEADING: RegExp = /^#{1,4} +status:?[ \t]*$/im

/** How a folder's records are written. */
export interface Habits {
  style: AdrStyle
  lineEnd: string
  bullet: string
  /** The title's beginning, such as `12. ` or `ADR-012: `, for a record's number. */
  numbering(number: number): string
}

export function frontMatterOf(text: string): string {
  FRONT_MATTER.lastIndex = 0
  return FRONT_MATTER.exec(text)?.[0] ?? ''
}

function styleOf(text: string): AdrStyle {
  if (STATUS_HEADING.test(text)) return 'nygard'
  if (frontMatterOf(text)) return 'madr'
  if (/^[-*+] [*_]{0,2}status/im.test(text)) return 'log4brains'
  return /^#+ +(?:Context and Problem Statement|Decision Outcome)/im.test(text) ? 'madr' : 'nygard'
}

/** `samples` are the newest records, newest first. Most of them decide, and the newest breaks a tie. */
export function habitsOf(samples: readonly string[], fallback: AdrStyle): Habits {
  const styles = samples.map(styleOf)
  const votes = (style: AdrStyle): number => styles.filter((each) => each === style).length
  const style = styles.toSorted((a, b) => votes(b) - votes(a))[0] ?? fallback
  const model = samples[styles.indexOf(style)] ?? (style === 'nygard' ? '# 1. Title' : '')
  const [, before = '', digits, after = ''] =
    /^# +((?:adr|decision)[- ]?)?(\d{1,5})([.:] | [-–—] )/im.exec(model) ?? []
  return {
    style,
    lineEnd: findLineEnd(model),
    bullet: /^([-*+]) /m.exec(model)?.[1] ?? '-',
    numbering: (number) =>
      digits === undefined
        ? ''
        : before + String(number).padStart(digits.startsWith('0') ? digits.length : 1, '0') + after,
  }
}
