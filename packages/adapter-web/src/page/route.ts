// The address bar is the page's state: the tab, the filters and the open entry.

import { percentDecoded } from '@mootbook/core/driver'
import { useEffect, useState } from 'preact/hooks'
import type { Address, Filters } from '../views/api.js'

const TABS = ['entries', 'inbox', 'code', 'branch', 'graph', 'new'] as const
const FILTERS = ['q', 'topic', 'status', 'kind', 'author', 'kb', 'file'] as const

/** All that a link holds, as in `#/entries/project/<key>?topic=auth`. */
export interface Route {
  tab: (typeof TABS)[number]
  entry?: Address
  filters: Filters
}

export function currentRoute(): Route {
  const [, path = '', query = ''] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? []
  const [tab, kb, id] = path.split('/').map(percentDecoded)
  const given = new URLSearchParams(query)
  return {
    tab: TABS.find((known) => known === tab) ?? 'entries',
    entry: kb && id ? { kb, id } : undefined,
    filters: Object.fromEntries(
      FILTERS.filter((name) => given.get(name)).map((name) => [name, given.get(name)]),
    ),
  }
}

export function toHref({ tab, entry, filters }: Route): string {
  // The one encoder that takes half a surrogate pair without throwing.
  const encoded = (part: string): string =>
    new URLSearchParams({ part }).toString().slice(5).replaceAll('+', '%20')
  const path = [tab, ...(entry ? [entry.kb, entry.id] : [])].map(encoded).join('/')
  const query = FILTERS.flatMap((name) => (filters[name] ? `${name}=${encoded(filters[name])}` : [])).join(
    '&',
  )
  return `#/${path}${query && `?${query}`}`
}

/** A link from here, with some parts changed. */
export function hrefWith(changes: Partial<Route>): string {
  return toHref({ ...currentRoute(), ...changes })
}

export function go(
  changes: Partial<Route>,
  how: 'pushState' | 'replaceState' = 'pushState',
  state: object | null = null,
): void {
  history[how](state, '', hrefWith(changes))
  dispatchEvent(new Event('hashchange'))
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute)
  useEffect(() => {
    const follow = (): void => setRoute(currentRoute())
    follow()
    addEventListener('hashchange', follow)
    return () => removeEventListener('hashchange', follow)
  }, [])
  return route
}
