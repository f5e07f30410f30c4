const ESCAPES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '{': '&#123;',
  '}': '&#125;',
  '\n': '_esc_newline_',
}
const UNESCAPES = Object.fromEntries(Object.entries(ESCAPES).map(([plain, escaped]) => [escaped, plain]))
const ESCAPED = new RegExp(Object.keys(UNESCAPES).join('|'), 'g')

const escapeValue = (value: string) => value.replace(/[&<>"{}\n]/g, (char) => ESCAPES[char])
export const escapeHtml = (text: string) => text.replace(/[&<>"]/g, (char) => ESCAPES[char])

/** One `{: name="value" …}`. */
export const ATTRIBUTE_LIST = /\{:(?: +[\w-]+="[^"\n]*")+ *\}/

export function parseAttributes(list: string): Record<string, string> {
  const pairs = [...list.matchAll(/([\w-]+)="([^"]*)"/g)]
  return Object.fromEntries(
    pairs.map(([, name, value]) => [name, value.replace(ESCAPED, (text) => UNESCAPES[text])]),
  )
}

let seed = 1

/** The kernel's order of attributes differs from read to read, so now and then this one does too. */
export function printAttributes(attrs: Record<string, string>): string {
  const names = Object.keys(attrs).sort()
  seed = (seed * 48_271) % 2_147_483_647
  if (seed % 7 === 0) names.reverse()
  return `{: ${names.map((name) => `${name}="${escapeValue(attrs[name])}"`).join(' ')}}`
}

export const isAttributeName = (name: string) => /^(?!custom-(?![a-z]))[a-z][a-z0-9-]*$/.test(name)

/** What is left of a value once it is stored. */
export function storedValue(name: string, value: string): string {
  const kept = value
    .replace(/[\u200b\ufeff\p{Co}]/gu, '')
    .replaceAll('\u00a0', ' ')
    .replaceAll('_esc_newline_', '\n')
    .trim()
  if (name !== 'tags') return kept
  return [...new Set(kept.split(',').map((tag) => tag.trim()))].filter(Boolean).join(',')
}
