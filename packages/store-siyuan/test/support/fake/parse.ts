import { newId } from '../kernel.js'
import { ATTRIBUTE_LIST, parseAttributes } from './attributes.js'
import { blockParser } from './block-syntax.js'
import { type Inline, literal, parseInline } from './inline.js'
import { attach, type Block, walk } from './tree.js'

export function newBlock(type: string, text = literal(), subtype = '', id = newId()): Block {
  return { id, type, subtype, text, attrs: { updated: id.slice(0, 14) }, children: [] }
}

const CONTAINERS: Record<string, [type: string, subtype?: string]> = {
  bullet_list: ['l', 'u'],
  ordered_list: ['l', 'o'],
  list_item: ['i'],
  blockquote: ['b'],
  super: ['s'],
  tabs: ['tabs'],
}
const ITEM_OPENING = new RegExp(`^(${ATTRIBUTE_LIST.source})?(?:\\[([ xX])\\](?: |$))?`)

/** The blocks of some Markdown; one empty paragraph if it has none. */
export function parseBlocks(markdown: string, hasTabs = false): Block[] {
  const root = newBlock('d')
  const tokens = blockParser.parse(markdown, { hasTabs })
  let open = root
  const add = (block: Block) => attach(open, open.children.length, [block])

  for (let at = 0; at < tokens.length; at++) {
    const { type, tag, content, info } = tokens[at]
    const container = CONTAINERS[type.replace(/_(open|close)$/, '')]
    if (open.type === 'tab' && ['tab', 'tabs_close'].includes(type)) open = open.parent as Block
    if (type === 'tab') {
      const tab = newBlock('tab', literal(content.replace(/^\S+ ?/, '')))
      add(tab)
      open = tab
    } else if (container && type.endsWith('_open')) {
      const block = newBlock(
        container[0],
        literal(content, ''),
        container[1] ?? (tag === 'li' ? open.subtype : ''),
      )
      block.start = Number(tokens[at].attrGet('start') ?? 1)
      add(block)
      open = block
    } else if (container) {
      if (open.type === container[0]) open = open.parent as Block
    } else if (type === 'paragraph_open') {
      const source = takeOpening(open, tokens[at + 1].content)
      if (source !== undefined) add(newBlock('p', parseInline(source)))
    } else if (type === 'heading_open') {
      const text = parseInline(tokens[at + 1].content)
      add(newBlock('h', { ...text, markdown: `${'#'.repeat(Number(tag[1]))} ${text.markdown}`.trim() }, tag))
    } else if (type === 'table_open') {
      add(
        newBlock(
          't',
          table(
            tokens.slice(
              at,
              tokens.findIndex((token, i) => i > at && token.tag === 'table'),
            ),
          ),
        ),
      )
    } else if (type === 'attributes') {
      const owner = open.children.at(-1) ?? (open.type === 'i' ? open : undefined)
      if (owner) assign(owner, content)
    } else if (type === 'fence') add(newBlock('c', fence(info, content)))
    else if (type === 'hr') add(newBlock('tb', literal('---', '')))
    else if (type === 'embed') add(newBlock('query_embed', literal(content, '')))
    else if (type === 'math') {
      const formula = content.replace(/^\$\$|\$\$$/g, '').trim()
      add(newBlock('m', literal(`$$\n${formula}\n$$`, formula)))
    } else if (type === 'html_block') {
      // An HTML block runs to the next blank line, and so takes in the attributes below it.
      const [, html, list] = content.trim().match(`^([^]*?)(?:\\n(${ATTRIBUTE_LIST.source}))?$`)
      add(newBlock(html.startsWith('<div') ? 'html' : 'p', literal(html)))
      if (list) assign(open.children.at(-1) as Block, list)
    }
  }

  for (const block of walk(root)) {
    const needsParagraph =
      block.children.length === 0 || (block.type === 'i' && block.children[0].type === 'l')
    if (needsParagraph && ['d', 'i', 'b', 'callout'].includes(block.type)) attach(block, 0, [newBlock('p')])
  }
  return root.children
}

/** Moves what belongs to an item or a quote out of its first paragraph, and gives the rest. */
function takeOpening(container: Block, source: string): string | undefined {
  if (container.children.length > 0) return source
  if (container.type === 'i') {
    const [opening, list, tick] = source.match(ITEM_OPENING) as string[]
    if (list) assign(container, list)
    if (tick) {
      container.text = literal(`[${tick.toUpperCase()}] `, '')
      for (const block of [container, container.parent as Block]) block.subtype = 't'
    }
    return source.slice(opening.length)
  }
  const callout = container.type === 'b' && source.match(/^(\[!(\w+)\].*)\n?([\s\S]*)/)
  if (!callout) return source
  Object.assign(container, { type: 'callout', subtype: callout[2], text: literal(callout[1], '') })
  return callout[3] || undefined
}

function assign(block: Block, list: string): void {
  const { id = block.id, ...attrs } = parseAttributes(list)
  if (attrs.type === 'doc') return
  block.id = id
  Object.assign(block.attrs, { updated: id.slice(0, 14) }, attrs)
}

/** Every fence becomes three backticks, and a joiner is slipped before any such run within. */
function fence(language: string, source: string): Inline {
  const code = source.replaceAll('```', '\u200d```').replace(/[^\n]$/, '$&\n')
  return literal(`\`\`\`${language.trim().split(' ')[0]}\n${code}\`\`\``, code)
}

function table(tokens: { type: string; content: string }[]): Inline {
  const rows: Inline[][] = []
  for (const { type, content } of tokens) {
    if (type === 'tr_open') rows.push([])
    if (type === 'inline') rows.at(-1)?.push(parseInline(content))
  }
  const lines = rows.map((row) => `|${row.map((cell) => cell.markdown.replaceAll('|', '\\|')).join('|')}|`)
  lines.splice(1, 0, `|${' ---|'.repeat(rows[0].length)}`)
  const cells = rows.flat()
  return {
    markdown: lines.join('\n'),
    content: cells.map((cell) => cell.content).join(' '),
    tags: cells.flatMap((cell) => cell.tags),
    refs: cells.flatMap((cell) => cell.refs),
  }
}
