import type { VNode } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { isListCovered, moveInList } from '../state/keys.js'
import { currentRoute, go, type Route } from '../state/route.js'

const PAUSE_MS = 80

export function SearchBox({ route }: { route: Route }): VNode {
  const input = useRef<HTMLInputElement>(null)
  const timer = useRef<number | undefined>(undefined)
  // The address leads, as after the back button, but never while newer keys are waiting to be sent.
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
    go(
      {
        tab: tab === 'queue' ? 'entries' : tab,
        entry: isListCovered() ? undefined : entry,
        filters: { ...filters, q },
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
