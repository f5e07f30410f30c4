// The root of the page. live.ts and site.ts each start it with their own source of memory.

import { safe, safeLine } from '@mootbook/core'
import { render, type VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { Overview } from '../views/api.js'
import { BranchTab } from './branch.js'
import { CodePane, CodeTree } from './code.js'
import { NewEntry } from './editor.js'
import { EntryPane } from './entry.js'
import { GraphTab } from './graph.js'
import { Header, handleShortcut, Shortcuts } from './header.js'
import { InboxTab } from './inbox.js'
import { Entries } from './lists.js'
import { When } from './parts.js'
import { currentRoute, useRoute } from './route.js'
import { SessionContext, type Source, useSession, useView } from './state.js'

function describeAccess({ state, writes, message, can }: Overview['kbs'][number]): string {
  if (state === 'off') return 'off; "moot view --kb all" shows it'
  if (state === 'problem' || state === 'unreachable') return message ?? state
  if (can?.readOnly) return 'searched, and not listed'
  return { allow: 'writable', ask: 'asks before each change', deny: 'read-only' }[writes]
}

/** Fills the pane in which an entry is shown, while none is open. */
function Welcome(): VNode {
  const { overview } = useSession()
  return (
    <section class="detail welcome" aria-label="About this memory">
      <h2>Why things are as they are, and who disagrees</h2>
      <p class="aside">
        {currentRoute().tab === 'inbox'
          ? 'Press j to open each entry in turn.'
          : 'Open an entry to read its argument.'}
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

function Page({ waiting }: { waiting: number }): VNode {
  const route = useRoute()
  const { tab, entry, filters } = route
  const name = useSession().overview?.name
  useEffect(() => {
    if (!entry) document.title = safeLine([filters.q, tab, name ?? 'Mootbook'].filter(Boolean).join(' · '))
  }, [route, name])
  return (
    <>
      <Header route={route} waiting={waiting} />
      <main class={`${tab}-tab ${entry ? 'has-entry' : ''}`}>
        {tab === 'entries' && <Entries filters={filters} />}
        {tab === 'inbox' && <InboxTab filters={filters} />}
        {tab === 'code' && <CodeTree filters={filters} />}
        {tab === 'branch' && <BranchTab />}
        {tab === 'graph' && <GraphTab filters={filters} />}
        {tab === 'new' && <NewEntry />}
        {entry && <EntryPane address={entry} />}
        {!entry && tab === 'code' && <CodePane key={filters.file} filters={filters} />}
        {!entry && (tab === 'entries' || tab === 'inbox') && <Welcome />}
      </main>
    </>
  )
}

const PULSE_MS = 500

/** Asks the server what has changed, for as long as the tab can be seen. Returns how many entries wait. */
function usePulse(source: Source, refresh: () => void): number {
  const [waiting, setWaiting] = useState(0)
  useEffect(() => {
    let last: string | undefined
    async function beat(): Promise<void> {
      const start = performance.now()
      // A failure counts as a change too, so that the views say what is wrong, and recover by themselves.
      const pulse = await source.read('pulse', {}).catch(() => undefined)
      setWaiting(pulse?.total ?? 0)
      if (!source.change) return
      if (pulse?.stamp !== last) refresh()
      last = pulse?.stamp
      // A slow store is asked less often. A hidden tab gets no frame, and so does not ask at all.
      const pause = Math.min(Math.max(PULSE_MS, performance.now() - start), 2 * PULSE_MS)
      setTimeout(() => requestAnimationFrame(beat), pause)
    }
    void beat()
  }, [])
  return waiting
}

const MESSAGE_MS = 4000

function App({ source }: { source: Source }): VNode {
  const [epoch, setEpoch] = useState(0)
  const [toast, setToast] = useState<{ message: string; isWarning?: boolean }>()
  const refresh = (): void => setEpoch((last) => last + 1)
  const announce = (message: string, isWarning?: boolean): void => setToast({ message, isWarning })
  const { data: overview } = useView('overview', {}, { source, epoch })
  const waiting = usePulse(source, refresh)

  useEffect(() => {
    if (toast?.isWarning) return
    const timer = setTimeout(() => setToast(undefined), MESSAGE_MS)
    return () => clearTimeout(timer)
  }, [toast])
  // The pulse follows only cited files, and others may have come or gone while the user was away.
  useEffect(() => void (source.change && addEventListener('focus', refresh)), [])

  return (
    <SessionContext.Provider value={{ source, overview, epoch, refresh, announce }}>
      <Page waiting={waiting} />
      <div class={`toast ${toast?.isWarning ? 'warn' : ''}`} role="status">
        {toast && safe(toast.message)}
        {toast?.isWarning && (
          <button type="button" onClick={() => setToast(undefined)}>
            Dismiss
          </button>
        )}
      </div>
    </SessionContext.Provider>
  )
}

export function start(source: Source): void {
  addEventListener('keydown', handleShortcut)
  document.body.replaceChildren()
  render(<App source={source} />, document.body)
}
