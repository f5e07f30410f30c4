import type { Style } from '../terminal/style.js'

/** Deeper branches are drawn at this depth, so that a long chain does not walk off the screen. */
const MAX_PREFIX = 36

/** Its texts must be safe already. */
export interface Branch {
  label: string
  body?: string
  branches?: Branch[]
}

/** Text that could pass for a branch, such as a forged acceptance, is marked as a quotation. */
export function bodyLines(text: string, indent: number, style: Style): string[] {
  if (!/[\u2514-\u2517\u251c-\u2523\u2558-\u255a\u255e-\u2560\u2570]/.test(text))
    return style.wrap(text, indent)
  return style.wrap(text, indent + 2).map((line) => `${style.colors.dim('>')} ${line}`)
}

export function drawTree(branches: readonly Branch[], style: Style, prefix: string = ''): string[] {
  const { dim } = style.colors
  return branches.flatMap(({ label, body, branches: children = [] }, index) => {
    const last = index === branches.length - 1
    const inner = prefix + (last ? '   ' : '│  ')
    const [first = '', ...rest] = style.wrap(label, inner.length)
    return [
      dim(prefix + (last ? '└─ ' : '├─ ')) + first,
      ...[...rest, ...(body ? bodyLines(body, inner.length, style) : [])].map((line) => dim(inner) + line),
      ...drawTree(children, style, inner.slice(0, MAX_PREFIX)),
    ]
  })
}
