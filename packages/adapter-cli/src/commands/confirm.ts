import { type ConfirmResult, type Memory, MootError, safeLine } from '@mootbook/core'
import { Option } from 'commander'
import { freshnessLines } from '../render/freshness.js'
import { changeLine } from '../render/parts.js'
import type { Style } from '../terminal/style.js'
import { UsageError } from '../usage-error.js'
import type { Verb } from '../verb.js'

async function namesEntry(memory: Memory, word: string): Promise<boolean> {
  try {
    await memory.get({ id: word })
    return true
  } catch (error) {
    if (error instanceof MootError && ['NOT_FOUND', 'INVALID_INPUT', 'TOO_LARGE'].includes(error.code))
      return false
    throw error
  }
}

function describe({ entry, reanchored }: ConfirmResult, style: Style): string[] {
  return [
    ...changeLine(entry, style),
    ...reanchored.map(
      ({ from, to }) => `  anchored to ${safeLine(to)}${from === to ? '' : `, was ${safeLine(from)}`}`,
    ),
    ...(reanchored.length === 0 ? ['  nothing to re-anchor'] : []),
    ...freshnessLines(entry, style).map((line) => `  ${line}`),
  ]
}

export const confirm: Verb<{ replaces?: string; gone?: string }> = {
  usage: 'confirm <id> [ids-or-ref...]',
  summary: 'say that entries still hold, and re-anchor their citations',
  options: () => [
    new Option('--replaces <ref>', 'the citation that is meant, if the entry has several'),
    new Option('--gone <note>', 'the cited code is gone for good; say what became of it'),
  ],
  async run(session, words, { replaces, gone }) {
    const memory = await session.memory()
    const [first = '', second] = words
    const hasRef = words.length === 2 && second !== undefined && !(await namesEntry(memory, second))
    const [ids, ref] = hasRef ? [[first], second] : [words, undefined]
    if (ids.length > 1 && (replaces ?? gone) !== undefined)
      throw new UsageError('--replaces and --gone are for one entry at a time.')
    // A mistyped id stops the command before any entry is changed.
    for (const id of ids) await memory.get({ id })

    const results: ConfirmResult[] = []
    const render = (style: Style): string[] => results.flatMap((result) => describe(result, style))
    try {
      for (const id of ids) results.push(await memory.confirm({ id, ref, replaces, gone }))
    } catch (error) {
      await session.explain(render)
      throw error
    }
    const entries = results.map(({ entry }) => entry)
    const reanchored = results.flatMap((result) => result.reanchored)
    await session.answer({ entry: entries[0], entries, reanchored }, render)
  },
}
