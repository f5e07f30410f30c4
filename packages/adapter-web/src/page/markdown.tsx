// Shows stored text as Markdown, without HTML and without images.

import { safe } from '@mootbook/core'
import MarkdownIt, { type Options, type Token } from 'markdown-it'
import { type ComponentChild, h, type VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import { isDocument, withTitleMarked } from '../views/cards.js'

/** A longer text is shown plain, since it would make too many elements. */
const LONGEST = 100_000
const TAGS: ReadonlySet<string> = new Set(
  'p ul ol li blockquote em strong s table thead tbody tr th td'.split(' '),
)

// The library's types leave `maxNesting` out.
const OPTIONS: Options & { maxNesting: number } = { html: false, linkify: true, maxNesting: 20 }
// These rules would take characters out of a regular expression or a Windows path, or hide a whole line.
const parser: MarkdownIt = new MarkdownIt(OPTIONS).disable(['escape', 'entity', 'reference'])
// A file name such as "main.rs" is no address.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false })

const MARKS: RegExp = /\*_\w+|\*+|__\w+?__|_+/y

/** Marks are emphasis only around words. In `src/**` and `__init__.py` they are part of a name. */
function isEmphasis(text: string, start: number, end: number): boolean {
  const [before, after] = [text.slice(Math.max(0, start - 1), start), text.slice(end, end + 4)]
  const opens = !/[\w/.\\]/.test(before) && /^[^\s/.,]/.test(after)
  const closes = /[^\s/]/.test(before) && !/^(?:\w|\/|\.[\w{*])/.test(after)
  return !/[^*_]/.test(text.slice(start, end)) && (opens || closes)
}

parser.inline.ruler.before('emphasis', 'names', (state, isSilent) => {
  MARKS.lastIndex = state.pos
  const [marks] = MARKS.exec(state.src) ?? []
  if (isSilent || !marks || isEmphasis(state.src, state.pos, state.pos + marks.length)) return false
  state.pending += marks
  state.pos += marks.length
  return true
})

export function isWebAddress(text: string): boolean {
  return /^https?:\/\/\S+$/i.test(text)
}

export function OutsideLink({ href, children }: { href: string; children: ComponentChild }): VNode {
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer nofollow">
      {children}
    </a>
  )
}

/** Only http and https addresses become links. A link's words can mislead, so its host is shown beside them. */
function link(href: string, children: ComponentChild): VNode {
  const isWeb = isWebAddress(href) && URL.canParse(href)
  return (
    <>
      {isWeb ? <OutsideLink href={href}>{children}</OutsideLink> : children}{' '}
      <bdi class="target">({isWeb ? new URL(href).host : safe(parser.normalizeLinkText(href))})</bdi>
    </>
  )
}

function container(token: Token, children: ComponentChild[]): ComponentChild {
  if (token.type === 'link_open') {
    const href = String(token.attrGet('href') ?? '')
    if (token.info !== 'auto') return link(href, children)
    return isWebAddress(href) ? <OutsideLink href={href}>{children}</OutsideLink> : children
  }
  // An entry's headings stay out of the page's outline.
  if (token.type === 'heading_open') return <p class={`heading ${token.tag}`}>{children}</p>
  if (token.hidden || !TAGS.has(token.tag)) return children
  return h(token.tag, token.tag === 'ol' ? { start: Number(token.attrGet('start') ?? 1) } : {}, children)
}

function leaf(token: Token, isWrapped: boolean): ComponentChild {
  const { type, content } = token
  if (type === 'inline') return toNodes(token.children ?? [], isWrapped)
  if (type === 'image') return link(String(token.attrGet('src') ?? ''), `[image: ${safe(content)}]`)
  if (type === 'code_inline') return <code>{content}</code>
  if (type === 'fence' || type === 'code_block') return <pre>{content}</pre>
  if (type === 'softbreak' && isWrapped) return ' '
  if (type === 'softbreak' || type === 'hardbreak') return <br />
  // An address can spell, with %, a character that the text was cleared of.
  return type === 'hr' ? <hr /> : safe(content)
}

/** Elements are made from the tokens, so no text is ever parsed as HTML. */
function toNodes(tokens: readonly Token[], isWrapped: boolean): ComponentChild[] {
  const open: { token: Token; siblings: ComponentChild[] }[] = []
  let nodes: ComponentChild[] = []
  for (const token of tokens) {
    if (token.nesting === 1) {
      open.push({ token, siblings: nodes })
      nodes = []
    } else if (token.nesting === 0) nodes.push(leaf(token, isWrapped))
    else {
      const parent = open.pop()
      parent?.siblings.push(container(parent.token, nodes))
      nodes = parent?.siblings ?? nodes
    }
  }
  return nodes
}

const WORDS: RegExp = /[\p{L}\p{N}]+/gu

/** Markdown drops a link's title, a table's extra cells and all after a fence's language. An agent reads them. */
function hidesWords(text: string, tokens: readonly Token[]): boolean {
  const kept = tokens
    .flatMap((token) => token.children ?? token)
    .flatMap((token) => {
      const address = String(token.attrGet('href') ?? token.attrGet('src') ?? '')
      return [token.content, token.info.trim().split(/\s/)[0], address, parser.normalizeLinkText(address)]
    })
  const shown = new Set(kept.join(' ').match(WORDS))
  return (text.match(WORDS) ?? []).some((word) => !shown.has(word))
}

/** Returns undefined for a text that must be shown plain. */
function toProse(text: string): ComponentChild[] | undefined {
  if (text.length > LONGEST) return undefined
  const source = withTitleMarked(safe(text))
  const tokens = parser.parse(source, {})
  return hidesWords(source, tokens) ? undefined : toNodes(tokens, isDocument(text))
}

export function Markdown({ text, plain = false }: { text: string; plain?: boolean }): VNode {
  const nodes = useMemo(() => (plain ? undefined : toProse(text)), [text, plain])
  return (
    <div class={nodes ? 'prose' : 'prose plain'} dir="auto">
      {nodes ?? safe(text)}
    </div>
  )
}
