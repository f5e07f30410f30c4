import { basename, dirname } from 'node:path'
import { stemOf } from '../markdown/notes.js'
import type { DecisionRecord } from './record.js'

/** The last two depend on the company that a file keeps: beside records they are one, or their index. */
export type Kind = 'record' | 'template' | 'notes' | 'numbered' | 'index'

const INDEX: RegExp =
  /^(?:0+[-_])?(?:_?index|readme|toc|summary|contents|_sidebar|(?:adr|decision)[-_]?(?:log|index))$/i
const INSTRUCTIONS: RegExp =
  /^(?:agents?|claude|gemini|copilot-instructions|contributing|changelog)(?:\.local)?$/i
/** `0012-use-a-template` is a record. */
const TEMPLATE: RegExp =
  /^(?:[_.]|0+[-_]|(?:m?adr|decision|record)s?[-_.]?)*template\b|^\D*[-_.]template$|^(?:adr-?)?(?:n{3,}|x{3,}|yyyymmdd)\b/i
const FOLDER: RegExp = /^(?:adrs?|(?:architectur(?:e|al)[-_])?decisions?(?:[-_](?:records?|log))?)$/i

export function numberOf(name: string): number | undefined {
  const digits = /^(?:(?:adr|decision|record)[-_ #:]{0,3}|#)?(\d{1,8})(?!\d)/i.exec(name)?.[1]
  return digits === undefined ? undefined : Number(digits)
}

export function kindOf({
  file,
  slug,
  sections,
  status,
  statusLine,
  isCalledAdr,
  hasPlaceholders,
}: DecisionRecord): Kind {
  const stem = stemOf(file.path)
  const folder = basename(dirname(file.path))
  const has = (name: RegExp): boolean => [...sections].some((section) => name.test(section))
  const decides = has(/^(?:the)?decision(?:outcome|made|and[a-z]+)?$/)
  const explains = has(/^(?:context|problemstatement|consequences|consideredoptions)/)
  const isNumbered = numberOf(slug) !== undefined
  const isDated = /^\d{4}-?\d\d-?\d\d/.test(slug)
  const hasStatus = status.standing !== undefined
  const isRecord =
    isCalledAdr ||
    (decides && (explains || statusLine !== undefined || (isNumbered && !isDated))) ||
    (hasStatus && (explains || FOLDER.test(folder) || (isNumbered && !isDated))) ||
    (isNumbered && FOLDER.test(folder))

  if (INSTRUCTIONS.test(stem)) return 'notes'
  if (TEMPLATE.test(stem) || (isRecord && (hasPlaceholders || /^\.?templates?$/i.test(folder))))
    return 'template'
  // A record may be the README of a folder of its own.
  if (INDEX.test(stem)) return isRecord && isNumbered && slug !== stem ? 'record' : 'index'
  if (isRecord) return 'record'
  return isNumbered || hasStatus ? 'numbered' : 'notes'
}
