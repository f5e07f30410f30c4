import { type CreateDocumentRequest, type DocumentChange, type Keyed, MootError } from '@mootbook/core'
import { invalid } from '@mootbook/core/driver'
import { newBlockId } from '../kernel/ids.js'
import type { Kernel } from '../kernel/kernel.js'
import type { Mirror } from '../mirror/mirror.js'
import { checkMarkdown, covers } from './markdown.js'
import type { Place } from './place.js'
import { revisionOf } from './revision.js'
import { similarTo } from './titles.js'
import { blockOf, type Tree, treeOf } from './tree.js'

const LONGEST_TITLE = 512

export async function create(
  kernel: Kernel,
  mirror: Mirror,
  { title, text = '', confirm }: CreateDocumentRequest,
  parent: Place | undefined,
): Promise<Keyed<DocumentChange>> {
  if (title.includes('/'))
    throw invalid('A title cannot hold "/". To nest a document, give its parent as "to".')
  if ([...title].length > LONGEST_TITLE)
    throw new MootError(
      'TOO_LARGE',
      `title is over SiYuan's limit of ${LONGEST_TITLE} characters. Shorten it.`,
    )
  if (parent && parent.steps.length > 0)
    throw invalid(
      `${parent.id} is a block. A document can go only under a document, such as ${parent.tree.ref.id}.`,
    )
  const markdown = checkMarkdown(text)
  const matches = confirm ? [] : await similarTo(kernel, mirror, title)
  if (matches.length > 0) {
    const message =
      'Nothing was created: the KB has a document with this title or one like it. Add to that, or confirm to create another.'
    throw new MootError('CONFLICT', message, { details: { matches } })
  }

  // Paths need not be unique, so only an id of our own can be looked up after a lost reply.
  const id = newBlockId()
  let made: Tree | undefined
  const landed = async (): Promise<boolean> => {
    made = await treeOf(kernel, mirror, id)
    const stored = made?.nodes.map((node) => node.text).join('\n') ?? ''
    return made !== undefined && made.line.at(-2) === parent?.id && covers(stored, markdown)
  }
  const body = {
    notebook: mirror.notebook,
    id,
    markdown,
    path: `${parent?.tree.ref.path ?? ''}/${title}`,
    parentID: parent?.id,
  }
  await kernel.change('filetree/createDocWithMd', body, { what: `the new document ${id}`, landed })
  const tree = made as Tree
  const blocks = [
    { id, type: 'document', text: tree.ref.title },
    ...tree.nodes.filter((node) => node.text !== ''),
  ]
  return {
    document: tree.ref,
    blocks: blocks.map((block) => ({ change: 'added', ...blockOf(block) })),
    brokenReferences: [],
    snapshot: false,
    revision: revisionOf(tree, id),
    key: id,
  }
}
