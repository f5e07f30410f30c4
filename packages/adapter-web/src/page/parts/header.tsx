import { safe } from '@mootbook/core'
import type { VNode } from 'preact'
import { useLayoutEffect, useState } from 'preact/hooks'
import { SHORTCUTS } from '../state/keys.js'
import { hrefOf, type Route, TABS } from '../state/route.js'
import { useSession } from '../state/source.js'
import { keep, recall } from '../state/storage.js'
import { Dialog } from './dialog.js'
import { SearchBox } from './search-box.js'

const TAB_NAMES: Record<Route['tab'], string> = { entries: 'Entries', queue: 'Queue', graph: 'Graph' }

/** The system's theme holds until the user picks the other, and again when they come back to it. */
function ThemeButton(): VNode {
  const [chosen, setChosen] = useState(() => recall('localStorage', 'theme'))
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = chosen ?? ''
    keep('localStorage', 'theme', chosen)
  }, [chosen])
  function toggle(): void {
    const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light'
    const next = (chosen ?? system) === 'dark' ? 'light' : 'dark'
    setChosen(next === system ? null : next)
  }
  return (
    <button
      type="button"
      class="quiet icon"
      aria-label="Switch between light and dark"
      title="Light or dark"
      onClick={toggle}
    >
      <svg viewBox="0 0 16 16" width="16" height="16" aria-hidden="true">
        <circle cx="8" cy="8" r="6.5" fill="none" stroke="currentColor" stroke-width="1.5" />
        <path d="M8 1.5a6.5 6.5 0 0 1 0 13z" fill="currentColor" />
      </svg>
    </button>
  )
}

export function Shortcuts(): VNode {
  return (
    <dl class="shortcuts">
      {SHORTCUTS.map(([keys, what]) => (
        <div key={keys}>
          <dt>
            {keys.split(' ').map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </dt>
          <dd>{what}</dd>
        </div>
      ))}
    </dl>
  )
}

function HelpButton(): VNode {
  const [isOpen, setOpen] = useState(false)
  return (
    <>
      <button
        type="button"
        class="quiet icon help"
        aria-label="Keyboard shortcuts"
        aria-keyshortcuts="?"
        onClick={() => setOpen(true)}
      >
        ?
      </button>
      {isOpen && (
        <Dialog title="Keyboard shortcuts" onCancel={() => setOpen(false)}>
          <Shortcuts />
          <div class="buttons">
            <button type="button" onClick={() => setOpen(false)}>
              Close
            </button>
          </div>
        </Dialog>
      )}
    </>
  )
}

export function Header({ route, waiting }: { route: Route; waiting: string }): VNode {
  const { overview } = useSession()
  return (
    <header class="top">
      <h1>
        <a class="home" href="#/entries">
          <img src="icon.svg" alt="" width="24" height="24" />
          <bdi>{safe(overview?.name || 'Mootbook')}</bdi>
        </a>
        {overview?.writtenAt && <span class="kb">read-only copy</span>}
      </h1>
      <nav aria-label="Views">
        {TABS.map((tab, at) => (
          <a
            key={tab}
            href={hrefOf({ tab, filters: tab === 'queue' ? { kb: route.filters.kb } : route.filters })}
            aria-current={tab === route.tab ? 'page' : undefined}
            aria-keyshortcuts={String(at + 1)}
          >
            {TAB_NAMES[tab]}
            {tab === 'queue' && waiting !== '0' && <span class="count">{waiting}</span>}
          </a>
        ))}
      </nav>
      <SearchBox route={route} />
      <div class="tools">
        <ThemeButton />
        <HelpButton />
      </div>
    </header>
  )
}
