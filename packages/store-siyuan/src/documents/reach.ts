import { MootError } from '@mootbook/core'
import type { Kernel } from '../kernel/kernel.js'
import type { Mirror } from '../mirror/mirror.js'
import type { Tree } from './tree.js'

/** A reference without words of its own in double quotes. The kernel fills those in from the block. */
const LIVE_REFERENCE: RegExp = /(?:\(\(\s*|data-id\s*=\s*["']?)(\d{14}-\w{7})(?!\s+"[^"\s][^"\n]*"\s*\)\))/gi
/** An embed that SiYuan runs as a program, with all the rights of the app. */
const SCRIPT: RegExp = /\{\{\s*\/\/!js.*/gi

async function isInNotebook(kernel: Kernel, mirror: Mirror, id: string): Promise<boolean> {
  if (!(await mirror.exists(id))) return false
  return (await kernel.ask('block/getBlockInfo', { id })).data?.box === mirror.notebook
}

/** Refuses text that would draw on what lies outside the KB. What the document already holds may be repeated. */
export async function checkReach(kernel: Kernel, mirror: Mirror, text: string, tree?: Tree): Promise<void> {
  const present = tree?.nodes.map((node) => node.text).join('\n') ?? ''
  if ([...text.matchAll(SCRIPT)].some(([script]) => !present.includes(script)))
    throw new MootError(
      'INVALID_INPUT',
      'The text holds a "//!js" embed, which SiYuan would run. Add that in SiYuan itself.',
    )
  const idsIn = (markdown: string): string[] =>
    [...markdown.matchAll(LIVE_REFERENCE)].map(([, id = '']) => id)
  const known = new Set(idsIn(present))
  for (const id of new Set(idsIn(text))) {
    if (known.has(id) || (await isInNotebook(kernel, mirror, id))) continue
    const message = `The text refers to ${id}, which is not in this KB. Give the reference words of its own: ((${id} "words")).`
    throw new MootError('INVALID_INPUT', message)
  }
}
