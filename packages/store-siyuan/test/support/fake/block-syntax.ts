import MarkdownIt from 'markdown-it'
import { ATTRIBUTE_LIST } from './attributes.js'

/** Splits Markdown into block tokens as SiYuan does: no indented code, underlined headings or link definitions. */
export const blockParser = new MarkdownIt({ html: true }).disable(['code', 'lheading', 'reference', 'inline'])

/** Adds a block that starts at a line matching `opening` and, given `closing`, runs to a line that matches it. */
function addBlock(type: string, opening: RegExp, closing?: RegExp) {
  const rule = (state, start: number, end: number, silent: boolean) => {
    const line = (at: number) =>
      state.src.slice(state.bMarks[at] + state.tShift[at], state.eMarks[at]).trimEnd()
    if (!opening.test(line(start)) || (type.startsWith('tab') && !state.env.hasTabs)) return false
    if (silent) return true
    let last = start
    while (closing && last < end - 1 && !closing.test(last === start ? line(last).slice(2) : line(last)))
      last++
    state.line = last + 1
    state.push(type, '', 0).content = state.getLines(start, last + 1, state.blkIndent, false).trim()
    return true
  }
  blockParser.block.ruler.before('table', type, rule, { alt: ['paragraph', 'blockquote', 'list'] })
}

addBlock('attributes', new RegExp(`^${ATTRIBUTE_LIST.source}$`))
addBlock('math', /^\$\$(?!.*\$\$.)/, /\$\$$/)
addBlock('embed', /^\{\{[^{].*\}\}$/)
addBlock('tabs_open', /^:{3,}\s+tabs$/)
addBlock('tab', /^@tab(:active)?( |$)/)
addBlock('tabs_close', /^:{3,}$/)
addBlock('super_open', /^\{\{\{(row|col)?$/)
addBlock('super_close', /^\}\}\}$/)
