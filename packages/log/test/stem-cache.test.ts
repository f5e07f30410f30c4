import { stem, wordsOf } from '@mootbook/core'
import { analyseText } from '@mootbook/core/driver'
import { expect, test } from 'vitest'
import { seeded } from '../../store-jsonl/test/helpers.js'
import { StemCache } from '../src/db/words.js'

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

test('cached stems are those of core', () => {
  const random = seeded(3)
  const cache = new StemCache(stem)
  const piece = () => (random(4) ? PIECES[random(PIECES.length)] : random(5000).toString(36))
  for (let round = 0; round < 200; round++) {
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

test('stems stay right once the table has filled', () => {
  const cache = new StemCache((word) => word)
  // Long pieces fill the table's bytes far sooner than short ones fill its slots.
  const toLetters = (number) => String(number).replace(/\d/g, (digit) => 'abcdefghij'[digit])
  const words = Array.from({ length: 50_000 }, (_, at) => toLetters(at))
  const text = words.map((word) => word.padEnd(250, '.')).join(' ')
  expect(cache.stemText(`${text} ${text.slice(0, 251)}`)).toBe(`${words.join(' ')} a `)
})
