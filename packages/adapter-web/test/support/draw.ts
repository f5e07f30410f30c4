// Draws the page's components without a browser, and returns their text.

import { h } from 'preact'
import { renderToString } from 'preact-render-to-string'
import { vi } from 'vitest'
import { EntryArticle } from '../../src/page/entry.js'
import { CardLink } from '../../src/page/parts.js'
import { SessionContext } from '../../src/page/state.js'
import { toCard } from '../../src/views/cards.js'

function draw(component): string {
  vi.stubGlobal('location', { hash: '' })
  try {
    const html = renderToString(h(SessionContext.Provider, { value: { source: {}, epoch: 0 } }, component))
    return html.replace(/<[^>]*>/g, '').replaceAll('&quot;', '"')
  } finally {
    vi.unstubAllGlobals()
  }
}

export const drawCard = (entry) => draw(h(CardLink, { card: toCard(entry) }))

export const drawEntry = (entry) =>
  draw(
    h(EntryArticle, {
      detail: { entry, earlier: [], later: [], related: [], linkedFrom: [], merged: [], code: [] },
    }),
  )
