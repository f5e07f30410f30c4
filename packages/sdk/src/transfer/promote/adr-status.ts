import { findLineEnd } from '../../files/lines.js'
import { frontMatterOf, STATUS_FIELD, STATUS_HEADING } from './adr-style.js'

/** Where a record's status stands, or would. */
interface Place {
  start: number
  end: number
  /** The text that takes the place of what is there. */
  saying(status: string): string
}

export function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1)
}

export function asYaml(status: string): string {
  return /^[a-z]+$/.test(status) ? status : JSON.stringify(status)
}

function placeOf(text: string): Place {
  const lineEnd = findLineEnd(text)
  const at = (start: number, length: number, saying: Place['saying']): Place => ({
    start,
    end: start + length,
    saying,
  })
  const front = frontMatterOf(text)
  const inFront = /^status:.*/im.exec(front)
  if (inFront) return at(inFront.index, inFront[0].length, (status) => `status: ${asYaml(status)}`)

  const heading = STATUS_HEADING.exec(text)
  // A field further down than the first section is part of the record's own words.
  const firstSection = text.slice(front.length).search(/^##/m)
  const field = STATUS_FIELD.exec(firstSection < 0 ? text : text.slice(0, front.length + firstSection))
  if (field) return at(field.index, field[0].length, (status) => `${field[1]} ${status}`)
  if (heading) {
    const below = heading.index + heading[0].length
    const [, gap = '', line = ''] = /^(\s*)([^\s#].*)/.exec(text.slice(below)) ?? []
    return at(
      below + gap.length,
      line.length,
      (status) => (line ? '' : lineEnd.repeat(2)) + capitalised(status),
    )
  }
  if (front)
    return at(
      front.length - front.replace(/[\s\S]*(?=---[ \t]*$)/, '').length,
      0,
      (status) => `status: ${asYaml(status)}${lineEnd}`,
    )
  const title = /^# .*/m.exec(text)
  return at(
    title ? title.index + title[0].length : text.length,
    0,
    (status) => `${lineEnd.repeat(2)}- Status: ${status}`,
  )
}

/** The first line of a record's status, without its label or quotes. Empty if it has no status. */
export function statusWords(text: string): string {
  const { start, end } = placeOf(text)
  const line = text.slice(start, end)
  return (STATUS_FIELD.exec(line)?.[2] ?? line).trim().replace(/^(["'])(.*)\1$/, '$2')
}

/** The record with another status, and every other character as it was. */
export function withStatus(text: string, status: string): string {
  const { start, end, saying } = placeOf(text)
  return text.slice(0, start) + saying(status) + text.slice(end)
}
