import { normaliseTopic } from '@mootbook/core/driver'
import { clipped } from './markdown.js'

const TITLE_LENGTH = 60

/** The first line of a text, as a title that is one step of a path. */
export function titleOf(text: string): string {
  const [line = ''] = /[^\r\n]*[\p{L}\p{N}][^\r\n]*/u.exec(text.slice(0, 2000)) ?? []
  const plain = line
    .replace(/^[\s#>*.-]+|[`*]/g, '')
    .replaceAll('/', '∕')
    .replace(/[\s\p{C}]+/gu, ' ')
  // The kernel takes a final `.sy` for its own file ending.
  return (
    clipped(plain.trim(), TITLE_LENGTH).replace(/\.(sy)?$/, (end) => (end === '.' ? '' : `${end}…`)) ||
    'Entry'
  )
}

function tagOf(topic: string): string {
  return topic.replace(/[,，<>&"'{}\p{C}]/gu, '-')
}

function tagsIn(tags: string | undefined): string[] {
  return tags ? tags.split(',') : []
}

/** The `tags` attribute for these topics. A tag that is there already keeps its spelling. */
export function tagsOf(topics: readonly string[], present?: string): string {
  const spelt = new Map(tagsIn(present).map((tag) => [normaliseTopic(tag), tag]))
  return [...new Set(topics.map((topic) => spelt.get(topic) ?? tagOf(topic)))].join(',')
}

/** The topics in a `tags` attribute. They are `written` if it still stands for those, which a tag cannot always spell. */
export function topicsOf(tags: string | undefined, written?: string[]): string[] {
  if (written && tagsOf(written, tags) === (tags ?? '')) return written
  return [...new Set(tagsIn(tags).map(normaliseTopic).filter(Boolean))]
}
