import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { CONTEXT_BUDGET } from '@mootbook/core'
import { Option } from 'commander'
import { collect, unmarked } from '../arguments.js'
import { UsageError } from '../usage-error.js'
import type { Verb } from '../verb.js'

interface Options {
  files?: string[]
  budget?: number
}

function parseBudget(value: string): number {
  if (/^\d{1,15}$/.test(value)) return Number(value)
  throw new UsageError(`--budget must be a whole number of characters, not "${unmarked(value)}".`)
}

/** A person means the file in this folder; failing that, the library looks from the project's root. */
function located(dir: string, file: string): string {
  return file.trim() !== '' && existsSync(resolve(dir, file)) ? resolve(dir, file) : file
}

export const context: Verb<Options> = {
  usage: 'context [query...]',
  summary: 'print the entries that matter for a task, for a model; nothing if none does',
  options: () => [
    new Option('--files <paths...>', 'the files that the task touches').argParser(collect),
    new Option('--budget <chars>', 'at most this many characters (6000 by default)').argParser(parseBudget),
  ],
  async run(session, words, { files, budget = CONTEXT_BUDGET }) {
    const result = await (await session.memory()).context({
      query: words.length > 0 ? words.join(' ') : undefined,
      files: files?.map((file) => located(session.dir, file)),
      // The final line end counts too.
      budget: Math.max(0, budget - 1),
    })
    await session.answer(session.reported(result), () => (result.text === '' ? [] : [result.text]))
  },
}
