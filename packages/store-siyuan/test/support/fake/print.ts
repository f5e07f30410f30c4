import { printAttributes } from './attributes.js'
import { type Block, isContainer, position } from './tree.js'

export const attributeList = (block: Block) => printAttributes({ ...block.attrs, id: block.id })

export const markdownOf = (block: Block) => (block.type === 'd' ? '' : print(block, false))

/** Markdown with each block's attributes. */
export const kramdownOf = (block: Block) => print(block, true)

/** Text without markup. A container runs its blocks together, each container adding a space. */
export function contentOf(block: Block): string {
  if (block.type === 'd') return block.attrs.title
  if (!isContainer(block)) return block.text.content
  return (block.type === 'l' ? '' : ' ') + block.children.map(contentOf).join('')
}

function print(block: Block, attributes: boolean): string {
  const list = attributes ? attributeList(block) : ''
  const lines = (...parts: string[]) => parts.filter(Boolean).join('\n')
  const inner = block.children
    .map((child) => print(child, attributes))
    .join(['l', 'mindmap'].includes(block.type) ? '\n' : '\n\n')
  switch (block.type) {
    case 'd':
      return inner ? `${inner}\n\n${list}` : list
    case 'l':
    case 'mindmap':
      return lines(inner, list)
    case 'mindmap_item':
    case 'i': {
      const marker = block.subtype === 'o' ? `${(block.parent?.start ?? 1) + position(block)}. ` : '- '
      const empty = attributes && block.children[0]?.type === 'p' && !block.children[0].text.markdown
      const text = list + block.text.markdown + (empty ? '\n' : '') + inner
      return (marker + text.replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`)).trimEnd()
    }
    case 'b':
    case 'callout': {
      const quoted = lines(block.text.markdown, inner).split('\n')
      return lines(...quoted.map((line) => (line ? `> ${line}` : '>')), attributes ? '>' : '', list)
    }
    // Without attributes, tabs are flattened into their titles and bodies.
    case 'tabs':
      return attributes ? lines('::: tabs', inner, ':::', list) : inner
    case 'tab':
      return `${attributes ? `@tab ${block.text.markdown}\n${list}` : block.text.markdown}\n\n${inner}`
    case 's':
      return lines(block.text.markdown, `${inner}\n`, '}}}', list)
    default:
      return lines(block.text.markdown, list)
  }
}
