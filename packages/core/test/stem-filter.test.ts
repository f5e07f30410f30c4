import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { mayHaveStem, spacedRuns, wordForms } from '../src/search/words.js'

test('the quick test for a stem passes every word that has it', () => {
  const endings =
    'ational tional enci anci izer bli alli entli eli ousli ization ation ator alism iveness fulness aliti iviti biliti bility logi logy icate ative alize iciti ical ful ness ement sses ies ied eed ing ed y ys ying ated bled izing ibly'
  const built = ['', 'a', 'e', 'b', 'y', 'sk', 'hop', 'rel', 'possi', 'Gener'].flatMap((start) =>
    endings.split(' ').flatMap((end) => ['', 's', 'ing'].map((more) => start + end + more)),
  )
  const prose = spacedRuns(readFileSync(new URL('../src/search/words.ts', import.meta.url), 'utf8'))
  const missed = [...built, ...prose].filter((run) =>
    wordForms(run).some(({ stem }) => !mayHaveStem([stem])(run)),
  )
  expect(missed).toEqual([])
  expect(mayHaveStem(['deploy'])('window')).toBe(false)
})
