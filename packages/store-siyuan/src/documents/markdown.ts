import { MootError } from '@mootbook/core'
import { OUR_PREFIX } from '../ours.js'

/** Attributes in the text could take over another block's id, or pass for the store's own. */
const FORGERY: RegExp = new RegExp(String.raw`\{:[^\n]*?((?<![\w-])(id|type)\s*=\s*"|${OUR_PREFIX})`, 'i')
const MARKER: RegExp = /^([-*+]|\d{1,9}[.)]) +/
const HEADING: RegExp = /^#{1,6}( |$)/
const FENCE: RegExp = /^\s*(`{3,}(?=[^`]*$)|~{3,}|\$\$(?!.*\$\$)|\{\{\{)/
/** What the kernel may turn into something else: emoji names, entities, tags, addresses and attributes. */
const TRANSLATED: RegExp =
  /:[\w+-]+:|&#?\w+;|<[^<>\n]*>|\]\([^)\n]*\)|\{:[^}\n]*\}|\[!\w+\]|^\s*(```|~~~).*$/gm

/** The text as it is to be sent. */
export function checkMarkdown(text: string): string {
  const clean = text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n')
  if (FORGERY.test(clean)) {
    const message = `The text sets a block's id or type, or a ${OUR_PREFIX} attribute, in "{: …}". Leave that out: a block keeps its id and attributes by itself.`
    throw new MootError('INVALID_INPUT', message)
  }
  return clean.replace(/^\s*\n/, '').trimEnd()
}

/** Whether what was read back has every word that was sent, in order. The kernel renders Markdown in its own way. */
export function covers(stored: string, sent: string): boolean {
  const letters = stored.toLowerCase().replace(/\P{L}+/gu, '')
  let at = 0
  for (const word of sent
    .replace(TRANSLATED, ' ')
    .toLowerCase()
    .match(/\p{L}+/gu) ?? []) {
    at = letters.indexOf(word, at)
    if (at < 0) return false
    at += word.length
  }
  return true
}

/** Whether the kernel is sure to make one block of it, and to read a line after it as its attributes. */
export function isOneLine(text: string): boolean {
  return !text.includes('\n') && !/^\s*(```|~~~|\$\$|<|\{)/.test(text)
}

export function isList(text: string): boolean {
  return MARKER.test(text)
}

/** Bullets, numbers or tasks. */
export function listKind(text: string): string {
  return /^\S+ +\[.\]/.test(text) ? 'tasks' : /^\d/.test(text) ? 'numbers' : 'bullets'
}

export function withoutMarker(item: string): string {
  return item.replace(MARKER, '').replace(/\n\s+/g, '\n ')
}

export function withAttributes(text: string, attributes: string, isItem: boolean): string {
  return isItem ? text.replace(MARKER, (marker) => marker + attributes) : `${text}\n${attributes}`
}

/** The text as list items, each by itself. The kernel would keep one, and let other blocks into the list. */
export function itemsOf(text: string, like: string): string[] {
  const items: string[] = []
  let indent = ''
  const start = /^\S+ +(\[.\] )?/.exec(like)?.[0].replace(/\[.\]/, '[ ]') ?? '- '
  const lines = (isList(text) ? text : start + text.trimStart()).split('\n')
  for (const line of lines) {
    const marker = MARKER.exec(line)?.[0]
    if (marker) {
      items.push(line)
      indent = ' '.repeat(marker.length)
    } else items.push(`${items.pop()}\n${line === '' || /^(\t| {2})/.test(line) ? '' : indent}${line}`)
  }
  return items.map((item) => item.trimEnd())
}

/** The text, cut only where a new block is sure to begin. A piece may still hold several. */
export function piecesOf(text: string): string[] {
  const pieces: string[] = []
  const open: string[] = []
  let before = ''
  for (const line of text.split('\n')) {
    const last = pieces.at(-1)
    const apart = before.trim() === '' || HEADING.test(before) || HEADING.test(line)
    const continues =
      !/^\S/.test(line) ||
      (last !== undefined && isList(last) && isList(line) && listKind(last) === listKind(line))
    if (last === undefined || (open.length === 0 && apart && !continues)) pieces.push(line)
    else pieces.push(`${pieces.pop()}\n${line}`)
    const closer = open.at(-1)
    const opener = closer === undefined || closer === '}}}' ? FENCE.exec(line)?.[1] : undefined
    if (opener) open.push(opener === '{{{' ? '}}}' : opener)
    else if (closer && line.trim().startsWith(closer) && !/[^`~$}]/.test(line.trim())) open.pop()
    before = line
  }
  return pieces.map((piece) => piece.trimEnd())
}
