// The bar at the top of the page, with its search box, and the keyboard shortcuts.

import { safe, type Voice } from '@mootbook/core'
import { formatFullVoice, formatVoice } from '@mootbook/core/view'
import type { VNode } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { Filters } from '../views/api.js'
import { stepInInbox } from './inbox.js'
import { Dialog, formatCount } from './parts.js'
import { currentRoute, go, type Route, toHref } from './route.js'
import { loadItem, saveItem, useSession } from './state.js'

const SHORTCUTS: readonly [keys: string, what: string][] = [
  ['/', 'Search'],
  ['1 2 3 4 5', 'The views, from left to right'],
  ['j k', 'Next and previous entry'],
  ['n', 'New entry'],
  ['a s c x', 'Accept, support, contest, retract'],
  ['t d', 'Take or decline a proposal'],
  ['p h m', 'Pick a side, still holds, merge or keep'],
  ['e u', 'Edit, supersede'],
  ['b', 'Update all citations that only moved'],
  ['Ctrl+Enter', 'Send the form'],
  ['Esc', 'Leave the search, the form or the entry'],
  ['?', 'This list'],
]

/** On a phone, an open entry hides the list. */
function isListCovered(): boolean {
  const list = document.querySelector('.list')
  return list !== null && getComputedStyle(list).visibility === 'hidden'
}

const LIST_LINKS = '.list :is(a.card, a.node, a.row)'

function moveInList(step: 1 | -1): void {
  const links = [...document.querySelectorAll<HTMLElement>(LIST_LINKS)]
  const focused = links.indexOf(document.activeElement as HTMLElement)
  const from = focused >= 0 ? focused : links.findIndex((link) => link.hasAttribute('aria-current'))
  if (currentRoute().tab === 'inbox') stepInInbox(links, step)
  else links[Math.max(0, Math.min(from + step, links.length - 1))]?.focus()
}

/** Handles the page's shortcuts. A control declares its own key, in `aria-keyshortcuts`. */
export function handleShortcut(event: KeyboardEvent): void {
  const { key, target, ctrlKey, metaKey, altKey } = event
  const isTyping = target instanceof Element && target.closest('input, textarea, select, form, dialog')
  if (isTyping || ctrlKey || metaKey || altKey || event.defaultPrevented) return
  const isInList = target instanceof Element && target.matches(LIST_LINKS)
  const control = [...document.querySelectorAll<HTMLElement>('[aria-keyshortcuts]')].find(
    (each) => each.getAttribute('aria-keyshortcuts') === key && !each.closest('[inert]'),
  )
  if (key === 'j' || (isInList && key === 'ArrowDown')) moveInList(1)
  else if (key === 'k' || (isInList && key === 'ArrowUp')) moveInList(-1)
  else if (control instanceof HTMLInputElement) {
    control.focus()
    control.select()
  } else if (control) control.click()
  else return
  event.preventDefault()
}

const PAUSE_MS = 80

function SearchBox({ route }: { route: Route }): VNode {
  const input = useRef<HTMLInputElement>(null)
  const timer = useRef<number | undefined>(undefined)
  // The box follows the address, as after the back button, unless newer key presses are waiting to be sent.
  useLayoutEffect(() => {
    const { q = '' } = currentRoute().filters
    if (input.current && timer.current === undefined && input.current.value !== q) input.current.value = q
  }, [route])

  function search(): void {
    clearTimeout(timer.current)
    timer.current = undefined
    const { tab, entry, filters } = currentRoute()
    const q = input.current?.value ?? ''
    // One search is one step back, however many keys it took.
    const isSameSearch = filters.q !== undefined && history.state?.isTyped === true
    const next = tab === 'graph' ? tab : 'entries'
    go(
      {
        tab: next,
        entry: isListCovered() ? undefined : entry,
        filters: { ...carryFilters(next, currentRoute()), q },
      },
      isSameSearch ? 'replaceState' : 'pushState',
      { isTyped: true },
    )
  }

  function onInput(): void {
    clearTimeout(timer.current)
    timer.current = setTimeout(search, PAUSE_MS)
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing) return
    if (event.key === 'ArrowDown' || event.key === 'Enter') moveInList(1)
    else if (event.key === 'Escape') input.current?.blur()
    else return
    event.preventDefault()
  }

  return (
    <search>
      <input
        ref={input}
        type="search"
        aria-label="Search the memory"
        aria-keyshortcuts="/"
        placeholder="Search, or ask a question"
        autocomplete="off"
        spellcheck={false}
        onInput={onInput}
        onKeyDown={onKeyDown}
      />
      <kbd>/</kbd>
    </search>
  )
}

const TABS: readonly [tab: Route['tab'], name: string][] = [
  ['entries', 'Entries'],
  ['inbox', 'Inbox'],
  ['code', 'By code'],
  ['branch', 'This branch'],
  ['graph', 'Graph'],
]

/** The page follows the system's theme, except while the user has picked the other one. */
function ThemeButton(): VNode {
  const [chosen, setChosen] = useState(() => loadItem('localStorage', 'theme'))
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = chosen ?? ''
    saveItem('localStorage', 'theme', chosen)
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

/** Whose name changes are recorded under. */
function Identity({ voice }: { voice: Voice }): VNode {
  const note =
    voice.agent &&
    " An agent's shell started this page. To decide as yourself, start it in your own terminal."
  return (
    <span
      class={`identity ${voice.agent ? 'warn' : ''}`}
      title={`Changes are recorded as ${formatFullVoice(voice)}.${note ?? ''}`}
    >
      as <bdi>{formatVoice(voice)}</bdi>
    </span>
  )
}

/** The filters that a view shares with the one that is open. */
function carryFilters(tab: Route['tab'], { filters }: Route): Filters {
  const { file, ...shared } = filters
  return tab === 'entries' || tab === 'graph' ? shared : {}
}

export function Header({ route, waiting }: { route: Route; waiting: number }): VNode {
  const { overview, source } = useSession()
  const tabs = TABS.filter(([tab]) => tab !== 'branch' || source.change)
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
        {tabs.map(([tab, name], at) => (
          <a
            key={tab}
            href={toHref({ tab, filters: carryFilters(tab, route) })}
            aria-current={tab === route.tab ? 'page' : undefined}
            aria-keyshortcuts={String(at + 1)}
          >
            {name}
            {tab === 'inbox' && waiting > 0 && <span class="count">{formatCount(waiting)}</span>}
          </a>
        ))}
      </nav>
      <SearchBox route={route} />
      <div class="tools">
        {overview?.voice && <Identity voice={overview.voice} />}
        {source.change && (
          <a class="button" href="#/new" aria-keyshortcuts="n">
            New entry
          </a>
        )}
        <ThemeButton />
        <HelpButton />
      </div>
    </header>
  )
}
