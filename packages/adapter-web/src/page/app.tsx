// The root of the page. live.ts and site.ts each start it with their own source of memory.

import { type KbStatus, safe, safeLine } from '@mootbook/core'
import { render, type VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { Card } from '../views/api.js'
import { EntryPane } from './entry.js'
import { GraphTab } from './graph.js'
import { Header, handleShortcut, Shortcuts } from './header.js'
import { countCards, Entries, Queue, useQueue } from './lists.js'
import { When } from './parts.js'
import { useRoute } from './route.js'
import { SessionContext, type Source, useSession, useView } from './state.js'

function describeAccess({ state, writes, message }: KbStatus): string {
  if (state === 'off') return 'off; "moot view --kb all" shows it'
  if (state === 'problem' || state === 'unreachable') return message ?? state
  return { allow: 'writable', ask: 'asks before each change', deny: 'read-only' }[writes]
}

/** Fills the pane in which an entry is shown, while none is open. */
function Welcome(): VNode {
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
            <dd>{safe(`${kb.store}, ${describeAccess(kb)}`)}</dd>
          </div>
        ))}
      </dl>
      <h3>Keys</h3>
      <Shortcuts />
    </section>
  )
}

const MESSAGE_MS = 4000

function Page(): VNode {
  const route = useRoute()
  const { tab, entry, filters } = route
  const queue = useQueue(filters.kb, tab === 'queue')
  const name = useSession().overview?.name
  useEffect(() => {
    if (!entry) document.title = safeLine([filters.q, tab, name ?? 'Mootbook'].filter(Boolean).join(' · '))
  }, [route, name])
  return (
    <>
      <Header route={route} waiting={countCards(...Object.values(queue))} />
      <main class={`${tab}-tab ${entry ? 'has-entry' : ''}`}>
        {tab === 'entries' && <Entries filters={filters} />}
        {tab === 'queue' && <Queue lists={queue} filters={filters} />}
        {tab === 'graph' && <GraphTab filters={filters} />}
        {entry ? <EntryPane address={entry} /> : tab !== 'graph' && <Welcome />}
      </main>
    </>
  )
}

function App({ source }: { source: Source }): VNode {
  const [epoch, setEpoch] = useState(0)
  const [message, announce] = useState('')
  const [saved, setSaved] = useState<Card>()
  const refresh = (): void => setEpoch((last) => last + 1)
  function onSaved(card: Card): void {
    setSaved(card)
    refresh()
  }
  const { data: overview } = useView('overview', {}, { source, epoch })

  useEffect(() => {
    const timer = setTimeout(() => announce(''), MESSAGE_MS)
    return () => clearTimeout(timer)
  }, [message])
  // Agents and commands write while the user is away. Another tab may bring the token of a restarted server.
  useEffect(() => {
    if (!source.change) return
    addEventListener('focus', refresh)
    addEventListener('storage', refresh)
  }, [])

  return (
    <SessionContext.Provider value={{ source, overview, epoch, refresh, saved, onSaved, announce }}>
      <Page />
      <div class="toast" role="status">
        {message}
      </div>
    </SessionContext.Provider>
  )
}

export function start(source: Source): void {
  addEventListener('keydown', handleShortcut)
  document.body.replaceChildren()
  render(<App source={source} />, document.body)
}
