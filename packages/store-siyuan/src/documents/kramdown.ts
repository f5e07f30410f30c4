/** The kernel writes a block's attributes as `{: name="value" …}`, in an order that changes from read to read. */
const ATTRIBUTE_LIST: RegExp = /\{:((?: [^\s="]+="[^"\n]*")+)\}/g
const ATTRIBUTE: RegExp = /([^\s="]+)="([^"\n]*)"/g
/** These change without anyone changing what a block says or how it looks. */
const PASSING: readonly string[] = ['updated', 'fold', 'heading-fold']

/** Values are as the kernel escapes them. */
export type RawAttributes = ReadonlyMap<string, string>

function parsed(list: string): Map<string, string> {
  return new Map([...list.matchAll(ATTRIBUTE)].map(([, name = '', value = '']) => [name, value]))
}

export function attributeList(attributes: Iterable<[string, string]>): string {
  return `{: ${[...attributes]
    .map(([name, value]) => `${name}="${value}"`)
    .sort()
    .join(' ')}}`
}

/** The attributes of each block in the kramdown, by id, in the order in which they are written. */
export function attributesIn(kramdown: string): Map<string, RawAttributes> {
  const lists = [...kramdown.matchAll(ATTRIBUTE_LIST)].map(([, list = '']) => parsed(list))
  return new Map(lists.flatMap((list) => (list.has('id') ? [[list.get('id') as string, list]] : [])))
}

/** Whether someone gave the block a name, a memo, a style or any attribute of their own. */
export function isMarked(attributes: RawAttributes): boolean {
  return [...attributes.keys()].some(
    (name) => name !== 'id' && name !== 'colgroup' && !PASSING.includes(name),
  )
}

/** The same for as long as the text, its formatting and its attributes are. */
export function steady(kramdown: string): string {
  return kramdown.replace(ATTRIBUTE_LIST, (_, list: string) =>
    attributeList([...parsed(list)].filter(([name]) => !PASSING.includes(name))),
  )
}

/** A document's kramdown, cut into that of its top-level blocks. Nothing if it is not made of these. */
export function splitAt(kramdown: string, ids: readonly string[]): string[] | undefined {
  const parts: string[] = []
  let lines: string[] = []
  for (const line of kramdown.split('\n')) {
    lines.push(line)
    if (line.startsWith('{: ') && line.includes(` id="${ids[parts.length]}"`)) {
      parts.push(lines.join('\n').trim())
      lines = []
    }
  }
  // Only the document's own attributes may be left.
  return parts.length === ids.length && attributesIn(lines.join('\n')).size <= 1 ? parts : undefined
}
