import { stem, wordsOf } from '@mootbook/core'
import { analyseText } from '@mootbook/core/driver'
import { expect, test } from 'vitest'
import { StemCache } from '../../log/src/db/words.js'
import { seeded } from './helpers.js'

const PIECES = [
  ...[
    'deploying',
    'parseHTTPReply',
    'oauth2',
    'C++',
    'F#',
    'naïve',
    '数据库',
    '🚀',
    "don't",
    '\ud800',
    'x'.repeat(300),
  ],
  ...[' ', ' ', ' ', '\n', '\t', '\u00a0', '\0', '_', '.', '-'],
]

test('cached stems are those of core, also after the table has filled', () => {
  const random = seeded(3)
  const cache = new StemCache(stem)
  const piece = () => (random(4) ? PIECES[random(PIECES.length)] : random(5000).toString(36))
  for (let round = 0; round < 600; round++) {
    const text = Array.from({ length: random(80) }, piece).join('')
    const stems = cache.stemText(text).split(' ').slice(0, -1)
    const { words } = analyseText(text)
    expect(stems.slice(0, words.length)).toEqual(words.map(stem))
    expect(stems.sort()).toEqual(wordsOf(text).map(stem).sort())
  }
})

test('two pieces with one hash keep their own stems', () => {
  expect(new StemCache((word) => word).stemText('declinate macallums declinate')).toBe(
    'declinate macallums declinate ',
  )
})
