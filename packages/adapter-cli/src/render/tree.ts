import type { Style } from '../terminal/style.js'

/** Deeper branches are drawn at this depth, so that a long chain does not walk off the screen. */
const MAX_PREFIX = 36

/** Its texts must be safe already. */
export interface Branch {
  label: string
  body?: string
  branches?: Branch[]
}

export function drawTree(branches: readonly Branch[], style: Style, prefix: string = ''): string[] {
  const { dim } = style.colors
  return branches.flatMap(({ label, body, branches: children = [] }, index) => {
    const last = index === branches.length - 1
    const inner = prefix + (last ? '   ' : '│  ')
    const [first = '', ...rest] = style.wrap(label, inner.length)
    return [
      dim(prefix + (last ? '└─ ' : '├─ ')) + first,
      ...[...rest, ...(body ? style.wrap(body, inner.length) : [])].map((line) => dim(inner) + line),
      ...drawTree(children, style, inner.slice(0, MAX_PREFIX)),
    ]
  })
}
