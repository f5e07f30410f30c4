import { type KbStatus, safe } from '@mootbook/core'
import type { VNode } from 'preact'
import { useSession } from '../state/source.js'
import { When } from './bits.js'
import { Shortcuts } from './header.js'

function accessOf({ state, writes, message }: KbStatus): string {
  if (state === 'off') return 'off; "moot view --kb all" shows it'
  if (state === 'problem' || state === 'unreachable') return message ?? state
  return { allow: 'writable', ask: 'asks before each change', deny: 'read-only' }[writes]
}

/** Stands where an entry will be shown. */
export function Welcome(): VNode {
  const { overview } = useSession()
  return (
    <section class="detail welcome" aria-label="About this memory">
      <h2>Why things are as they are, and who disagrees</h2>
      <p class="aside">
        Open an entry to read its argument.
        {overview?.writtenAt && (
          <>
            {' '}
            This copy was made on <When at={overview.writtenAt} />.
          </>
        )}
      </p>
      <h3>Knowledge bases</h3>
      <dl class="shortcuts">
        {overview?.kbs.map((kb) => (
          <div key={kb.name}>
            <dt>
              <bdi class="kb">{safe(kb.name)}</bdi>
            </dt>
            <dd>{safe(`${kb.store}, ${accessOf(kb)}`)}</dd>
          </div>
        ))}
      </dl>
      <h3>Keys</h3>
      <Shortcuts />
    </section>
  )
}
