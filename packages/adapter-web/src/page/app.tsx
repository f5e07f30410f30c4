import { safeLine } from '@mootbook/core'
import { render, type VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { Card } from '../views/api.js'
import { EntryPane } from './entry/detail.js'
import { GraphTab } from './graph/views.js'
import { Entries } from './lists/entries.js'
import { countOf } from './lists/pages.js'
import { Queue, useQueue } from './lists/queue.js'
import { Header } from './parts/header.js'
import { Welcome } from './parts/welcome.js'
import { onKeyDown } from './state/keys.js'
import { useRoute } from './state/route.js'
import { SessionContext, type Source, useSession } from './state/source.js'
import { useView } from './state/use-view.js'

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
      <Header route={route} waiting={countOf(...Object.values(queue))} />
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
  addEventListener('keydown', onKeyDown)
  document.body.replaceChildren()
  render(<App source={source} />, document.body)
}
