// Sets two texts, or two pieces of code, side by side with their differences marked.

import { safe } from '@mootbook/core'
import { diffArrays, diffWordsWithSpace } from 'diff'
import type { ComponentChild, ComponentChildren, VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import type { CodeChange } from '../views/api.js'

/** Texts that differ by more than this many words or lines are shown without marks. */
const LIMITS: { maxEditLength: number } = { maxEditLength: 1000 }
/** How many unchanged lines stay at each end of a long run of them. */
const CONTEXT = 4
const MAX_LINES = 300

export function Side({ title, children }: { title: ComponentChildren; children: ComponentChildren }): VNode {
  return (
    <div class="side">
      <div class="caption">{title}</div>
      <div>{children}</div>
    </div>
  )
}

/** One of two texts. `side` says which, and so whether its own words are marked as deleted or as inserted. */
export function Words({ old, next, side }: { old: string; next: string; side: 'old' | 'next' }): VNode {
  const parts = useMemo(() => diffWordsWithSpace(safe(old), safe(next), LIMITS), [old, next])
  const Mark = side === 'old' ? 'del' : 'ins'
  const nodes: ComponentChild[] = []
  let run = ''
  const own = (parts ?? []).filter(({ added, removed }) => !(side === 'old' ? added : removed))
  for (const [at, { value, added, removed }] of own.entries()) {
    // A space between two changed words is marked too, so that they read as one phrase.
    const isGap = run !== '' && value === ' ' && (own[at + 1]?.added || own[at + 1]?.removed)
    if (added || removed || isGap) run += value
    else {
      nodes.push(run && <Mark>{run}</Mark>, value)
      run = ''
    }
  }
  return (
    <p class="words" dir="auto">
      {parts ? [...nodes, run && <Mark>{run}</Mark>] : safe({ old, next }[side])}
    </p>
  )
}

export function OldAndNew({
  old,
  next,
  titles,
}: {
  old: string
  next: string
  titles: [string, string]
}): VNode {
  return (
    <div class="sides">
      <Side title={titles[0]}>
        <Words old={old} next={next} side="old" />
      </Side>
      <Side title={titles[1]}>
        <Words old={old} next={next} side="next" />
      </Side>
    </div>
  )
}

type Excerpt = NonNullable<CodeChange['now']>

function Code({
  excerpt,
  other,
  mark: Mark,
}: {
  excerpt: Excerpt
  other?: Excerpt
  mark: 'del' | 'ins'
}): VNode {
  const { start, lines } = excerpt
  const runs = useMemo(() => {
    const parts = lines && other?.lines ? diffArrays(other.lines, lines, LIMITS) : undefined
    return parts?.filter(({ removed }) => !removed)
  }, [excerpt, other])
  if (!lines) return <p class="aside">The file is not text.</p>
  const rows: VNode[] = []
  let number = start
  for (const { value, added } of runs ?? [{ value: lines, added: false }]) {
    const hidden = runs && !added && value.length > 3 * CONTEXT ? value.length - 2 * CONTEXT : 0
    for (const [at, line] of value.entries()) {
      const Line = added ? Mark : 'span'
      if (hidden && at === CONTEXT) rows.push(<span class="fold">{hidden} unchanged lines</span>)
      if (at < CONTEXT || at >= CONTEXT + hidden) rows.push(<Line data-line={number}>{safe(line)}</Line>)
      number++
    }
  }
  return (
    <pre class="code">
      {rows.slice(0, MAX_LINES)}
      {rows.length > MAX_LINES && (
        <span class="fold">The rest is too long to show. Read it in the file.</span>
      )}
    </pre>
  )
}

export function CodeSides({ change: { ref, cited, now } }: { change: CodeChange }): VNode {
  const caption = (label: string, place: string): VNode => (
    <>
      {label} <code>{safe(place)}</code>
    </>
  )
  return (
    <div class="sides">
      <Side title={caption(cited ? `As cited, in ${cited.commit.slice(0, 7)}` : 'As cited', ref)}>
        {cited ? (
          <Code excerpt={cited} other={now} mark="del" />
        ) : (
          <p class="aside">That version of the code was not found in git.</p>
        )}
      </Side>
      <Side title={caption('Now', now?.ref ?? '')}>
        {now ? (
          <Code excerpt={now} other={cited} mark="ins" />
        ) : (
          <p class="aside">The code was not found. It may be gone.</p>
        )}
      </Side>
    </div>
  )
}
