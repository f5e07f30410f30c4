import { isObject } from '@mootbook/core/driver'
import { parse } from 'yaml'

/** Longer front matter is read line by line, which costs no more than its length. */
const MAX_YAML_LENGTH = 8192
const FIELD: RegExp = /^([\w -]{1,40})[:=](.*)$/

export interface FrontMatter {
  /** By `fieldName`. A list has one value for each of its items. */
  fields: Map<string, string[]>
  /** How many lines it takes, with its fences. */
  length: number
}

/** `Decision-Makers`, `decision_makers` and `Decision maker(s)` are one field. */
export function fieldName(label: string): string {
  return label.toLowerCase().replace(/[^\p{L}]/gu, '')
}

function asYaml(text: string): [string, unknown][] | undefined {
  try {
    const value: unknown = parse(text, { schema: 'failsafe', logLevel: 'error', uniqueKeys: false })
    return isObject(value) ? Object.entries(value) : undefined
  } catch {
    return undefined
  }
}

/** For TOML, and for what people take for YAML, such as a title with a colon in it. */
function lineByLine(lines: readonly string[]): [string, unknown][] {
  return lines.flatMap((line): [string, unknown][] => {
    const [, name, value = ''] = FIELD.exec(line) ?? []
    return name === undefined ? [] : [[name, value.trim().replace(/^(["'])(.*)\1$/, '$2')]]
  })
}

export function frontMatterOf(lines: readonly string[]): FrontMatter {
  const start = lines.findIndex((line) => line.trim() !== '')
  const fence = lines[start]?.trimEnd()
  const closes = (line: string, at: number): boolean => at > start && [fence, '...'].includes(line.trimEnd())
  const end = fence === '---' || fence === '+++' ? lines.findIndex(closes) : -1
  const inner = end < 0 ? [] : lines.slice(start + 1, end)
  const text = inner.join('\n')
  const isData = (line: string): boolean => FIELD.test(line) || /^(?:\s|#|-|\[|$)/.test(line)
  const yaml = fence === '---' && end > 0 && text.length <= MAX_YAML_LENGTH ? asYaml(text) : undefined
  const pairs = yaml ?? (inner.every(isData) ? lineByLine(inner) : [])
  // Prose between two rules is text.
  const isComment = end > 0 && inner.every((line) => /^(?:#|$)/.test(line))
  if (pairs.length === 0 && !isComment) return { fields: new Map(), length: 0 }
  const texts = (value: unknown): string[] =>
    [value].flat().filter((each): each is string => typeof each === 'string' && each.trim() !== '')
  return { fields: new Map(pairs.map(([name, value]) => [fieldName(name), texts(value)])), length: end + 1 }
}
