// Checks and splits the Markdown of a document change. Unlike an entry's text, it reaches SiYuan unescaped.
import { invalid } from '@mootbook/core/driver'
import { STORE_PREFIX } from '../format/attributes.js'
import type { Mirror } from '../mirror/mirror.js'

/** Attributes in the text could take over another block's id, or pass for the store's own. */
const RESERVED_ATTRIBUTE: RegExp = new RegExp(
  String.raw`\{:[^\n]*?((?<![\w-])(id|type)\s*=\s*"|${STORE_PREFIX})`,
  'i',
)
/** A reference without words of its own in double quotes. The kernel fills those in from the block. */
const LIVE_REFERENCE: RegExp = /(?:\(\(\s*|data-id\s*=\s*["']?)(\d{14}-\w{7})(?!\s+"[^"\s][^"\n]*"\s*\)\))/gi
/** An embed that SiYuan runs as a program, with all the rights of the app. */
const SCRIPT: RegExp = /\{\{\s*\/\/!js.*/gi
/** What the kernel may turn into something else: emoji names, entities, tags, addresses and attributes. */
const REWRITTEN: RegExp =
  /:[\w+-]+:|&#?\w+;|<[^<>\n]*>|\]\([^)\n]*\)|\{:[^}\n]*\}|\[!\w+\]|^\s*(```|~~~|:::).*$|^@tab(:active)?/gm
const HEADING: RegExp = /^#{1,6}( |$)/
const FENCE: RegExp = /^\s*(`{3,}(?=[^`]*$)|~{3,}|:{3,}(?=\s+tabs)|\$\$(?!.*\$\$)|\{\{\{)/
export const LIST_MARKER: RegExp = /^([-*+]|\d{1,9}[.)]) +/

/** Returns the text as it is to be sent. */
export function checkMarkdown(text: string): string {
  const clean = text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n')
  if (RESERVED_ATTRIBUTE.test(clean))
    throw invalid(
      `The text sets a block's id or type, or a ${STORE_PREFIX} attribute, in "{: …}". Leave that out: a block keeps its id and attributes by itself.`,
    )
  return clean.replace(/^\s*\n/, '').trimEnd()
}

/** Refuses text that would run a script or copy words from outside the KB. What is `present` may be repeated. */
export async function checkEmbeds(mirror: Mirror, text: string = '', present: string = ''): Promise<void> {
  if (text.match(SCRIPT)?.some((script) => !present.includes(script)))
    throw invalid('The text holds a "//!js" embed, which SiYuan would run. Add that in SiYuan itself.')
  const findIds = (markdown: string): Set<string> =>
    new Set([...markdown.matchAll(LIVE_REFERENCE)].map(([, id = '']) => id))
  const known = findIds(present)
  for (const id of findIds(text)) {
    if (known.has(id)) continue
    if (!(await mirror.locate(id)))
      throw invalid(
        `The text refers to ${id}, which is not in this KB. Give the reference words of its own: ((${id} "words")).`,
      )
  }
}

/** Whether what was read back has every word that was sent, in order. The kernel renders Markdown in its own way. */
export function hasAllWords(stored: string, sent: string): boolean {
  const letters = stored.toLowerCase().replace(/\P{L}+/gu, '')
  const plain = sent.replace(REWRITTEN, ' ').toLowerCase()
  let at = 0
  for (const word of plain.match(/\p{L}+/gu) ?? []) {
    at = letters.indexOf(word, at)
    if (at < 0) return false
    at += word.length
  }
  return true
}

function listKind(text: string): string {
  return /^\S+ +\[.\]/.test(text) ? 'tasks' : /^\d/.test(text) ? 'numbers' : 'bullets'
}

/** Whether the text begins with an item that could be added to this list. */
export function continuesList(list: string, text: string): boolean {
  return LIST_MARKER.test(text) && listKind(list) === listKind(text)
}

export function withoutMarker(item: string): string {
  return item.replace(LIST_MARKER, '').replace(/\n\s+/g, '\n ')
}

/** Splits a text into items marked `like` another. Sent whole, it would lose items or put other blocks in the list. */
export function splitItems(text: string, like: string): string[] {
  const items: string[] = []
  let indent = ''
  const start = /^\S+ +(\[.\] )?/.exec(like)?.[0].replace(/\[.\]/, '[ ]') ?? '- '
  for (const line of (LIST_MARKER.test(text) ? text : start + text.trimStart()).split('\n')) {
    const marker = LIST_MARKER.exec(line)?.[0]
    if (marker) {
      items.push(line)
      indent = ' '.repeat(marker.length)
    } else items.push(`${items.pop()}\n${line === '' || /^(\t| {2})/.test(line) ? '' : indent}${line}`)
  }
  return items.map((item) => item.trimEnd())
}

/** Splits a text only where a new block is sure to begin, so a piece may still hold several. */
export function splitBlocks(text: string): string[] {
  const pieces: string[] = []
  const closers: string[] = []
  let previous = ''
  for (const line of text.split('\n')) {
    const last = pieces.at(-1)
    const isApart = previous.trim() === '' || HEADING.test(previous) || HEADING.test(line)
    const continues =
      !/^\S/.test(line) || (last !== undefined && LIST_MARKER.test(last) && continuesList(last, line))
    if (last === undefined || (closers.length === 0 && isApart && !continues)) pieces.push(line)
    else pieces.push(`${pieces.pop()}\n${line}`)
    const closer = closers.at(-1)
    const opener = closer === undefined || closer === '}}}' ? FENCE.exec(line)?.[1] : undefined
    if (opener) closers.push(opener === '{{{' ? '}}}' : opener)
    else if (closer && line.trim().startsWith(closer) && !/[^`~$}:]/.test(line.trim())) closers.pop()
    previous = line
  }
  return pieces.map((piece) => piece.trimEnd())
}
