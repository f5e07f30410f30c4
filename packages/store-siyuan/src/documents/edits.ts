import { invalid } from '@mootbook/core/driver'
import type { Kernel } from '../kernel/kernel.js'
import { isList, isOneLine, itemsOf, listKind, piecesOf, withoutMarker } from './markdown.js'
import { extentOf, gapAfter, gapAt, type Place, type Step } from './place.js'
import { applyRewrite, planRewrite, type Rewrite } from './rewrite.js'
import { bodyOf, childrenOf, type Node } from './tree.js'
import type { Work } from './work.js'
import type { Writer } from './writer.js'

function rewriting(rewrite: Rewrite): Work {
  const idle = rewrite.inserts.length === 0 && rewrite.dropped.length === 0
  return idle ? {} : { drops: { whole: rewrite.dropped }, run: (writer) => applyRewrite(writer, rewrite) }
}

function replaceBody({ tree }: Place, text: string): Work {
  return rewriting(
    planRewrite({ parent: tree.ref.id, siblings: tree.nodes }, { old: bodyOf(tree) }, piecesOf(text)),
  )
}

function headingOf({ id, steps }: Place, instead: string): Step {
  const step = steps.at(-1)
  if (step?.node.level === undefined)
    throw invalid(`${id} is no heading. Give the id of a heading from the outline, or use ${instead}.`)
  return step
}

/** The items of a list, when the text is nothing but items of the same kind. */
async function asItems(kernel: Kernel, list: Node, text: string): Promise<Omit<Step, 'node'> | undefined> {
  const fits = list.type === 'list' && isList(text) && listKind(text) === listKind(list.text)
  if (!fits || /\n(?!\s|[-*+] |\d+[.)] )/.test(text)) return undefined
  return { parent: list.id, siblings: await childrenOf(kernel, list.id) }
}

/** Only the kernel knows where its blocks end. So the text goes in whole, and its first block is then folded into the old. */
async function editThroughCopy(writer: Writer, step: Step, text: string): Promise<void> {
  const [first] = (await writer.insert(gapAfter(step, step.node), text)) as [Node]
  if (first.text !== step.node.text) await writer.update(step.parent, step.node, first.text)
  await writer.remove(step.parent, [first])
  const { blocks } = writer
  blocks.splice(0, blocks.length, ...blocks.filter(({ id }) => id !== first.id))
}

export async function edit(kernel: Kernel, place: Place, text: string): Promise<Work> {
  const step = place.steps.at(-1)
  if (!step) return replaceBody(place, text)
  const { parent, node } = step
  if (text === node.text) return {}
  const list = await asItems(kernel, node, text)
  if (list)
    return rewriting(planRewrite(list, { old: list.siblings }, itemsOf(text, node.text), withoutMarker))
  const drops = { whole: [], inside: [node] }
  if (node.type !== 'item')
    return {
      drops,
      run: (writer) =>
        isOneLine(text) ? writer.update(parent, node, text) : editThroughCopy(writer, step, text),
    }
  const [first = '', ...rest] = itemsOf(text, node.text)
  const same = withoutMarker(first) === withoutMarker(node.text)
  if (same && rest.length === 0) return {}
  return {
    drops: same ? undefined : drops,
    async run(writer) {
      if (!same) await writer.update(parent, node, first)
      if (rest.length > 0) await writer.insert(gapAfter(step, node), rest.join('\n'))
    },
  }
}

export async function append(
  kernel: Kernel,
  place: Place,
  text: string,
  at?: 'start' | 'end',
): Promise<Work> {
  const node = place.steps.at(-1)?.node
  const list = node && (await asItems(kernel, node, text))
  const gap = list ? gapAfter(list, at === 'start' ? undefined : list.siblings.at(-1)) : gapAt(place, at)
  return { run: async (writer) => void (await writer.insert(gap, text)) }
}

export function replaceSection(place: Place, text: string): Work {
  if (place.steps.length === 0) return replaceBody(place, text)
  const step = headingOf(place, 'edit')
  const pieces = piecesOf(text)
  // The heading stays, so text that begins by repeating it would show it twice.
  if (pieces[0] === step.node.text) pieces.shift()
  return rewriting(planRewrite(step, { old: extentOf(step).slice(1), after: step.node }, pieces))
}

/** An entry with no text could be neither found nor judged. */
export function checkTextIsLeft({ tree }: Place, leaving: readonly Node[]): void {
  if (
    tree.mirror.catalog.events(tree.key ?? '').length > 0 &&
    bodyOf(tree).every((node) => leaving.includes(node) || node.text === '')
  )
    throw invalid(
      `That would leave the entry without text. To remove the entry, delete its document, ${tree.ref.id}.`,
    )
}

function removal(place: Place, parent: string, nodes: readonly Node[]): Work {
  checkTextIsLeft(place, nodes)
  return { drops: { whole: nodes }, run: (writer) => writer.remove(parent, nodes) }
}

export function deleteSection(place: Place): Work {
  const step = headingOf(place, 'delete')
  return removal(place, step.parent, extentOf(step))
}

/** A heading goes alone. A list, item or quote goes with the last block in it, as it would be left empty. */
export function deleteBlock(place: Place): Work {
  const { parent, node } = place.steps.findLast(
    ({ siblings }, depth) => depth === 0 || siblings.length > 1,
  ) as Step
  return removal(place, parent, [node])
}
