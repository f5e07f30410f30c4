// Imports Cursor's rules and Copilot's instruction files: notes that govern the files which their host applies them to.
import { basename } from 'node:path'
import { COPILOT_RULE, CURSOR_RULE } from '../../files/host-files.js'
import { DOCUMENT_FILE, type Document, readDocument } from './document.js'
import { type Importer, type Item, limitTopics, makeTopics, type SourceFile } from './importer.js'
import { readNotes } from './notes.js'

const TOPIC = 'rules'
/** As a scope, it would bring the rule up at every edit. */
const ALL_FILES: RegExp = /^[*/]+(?:\.\*)?$/
const ALWAYS_READ: RegExp = /^(?:\.cursorrules|copilot-instructions\.md)$/i

export const importer: Importer = {
  fileName: DOCUMENT_FILE,
  owns: (path) => CURSOR_RULE.test(path) || COPILOT_RULE.test(path),
  *read(files, { onRead }) {
    const pickTopics = limitTopics(files.map(nameTopics))
    for (const file of files) {
      const document = readDocument(file)
      const topics = pickTopics(nameTopics(file)) ?? [TOPIC]
      if ('code' in document) yield document
      else
        for (const each of readNotes(file, document))
          yield 'content' in each ? { ...applyRule(each, document), topics } : each
      onRead(file, 1)
    }
  },
}

function nameTopics({ name }: SourceFile): string[] {
  if (ALWAYS_READ.test(basename(name))) return [TOPIC]
  const stem = basename(name.replace(/(?:\.instructions|\/RULE)?\.\w+$/i, ''))
  return makeTopics([stem.replace(/^\d+[-_]/, '')], TOPIC)
}

/** A rule that its host applies unasked is a constraint. One that waits to be asked for stays a note. */
function applyRule(item: Item, { fields }: Document): Item {
  const { scope: globs, ...content } = item.content
  const { path, inProject = '' } = item.file
  const folder = (CURSOR_RULE.exec(inProject) ?? COPILOT_RULE.exec(inProject))?.[1]
  const isAlways = ALWAYS_READ.test(basename(path)) || /^true\b/i.test(fields.get('alwaysapply')?.[0] ?? '')
  const isApplied = isAlways || ['globs', 'applyto'].some((field) => fields.get(field)?.length)
  // Cursor ignores the globs of a rule that always applies.
  let scope = isAlways || globs?.some((glob) => ALL_FILES.test(glob)) ? undefined : globs
  if (folder) scope = scope?.map((glob) => moveInto(folder, glob)) ?? [folder.slice(0, -1)]
  return {
    ...item,
    content: { ...content, ...(isApplied && { kind: 'constraint' }), ...(scope && { scope }) },
  }
}

/** People write the globs of a nested rule from its own folder, or from the project's root. */
function moveInto(folder: string, glob: string): string {
  if (`${glob}/`.startsWith(folder)) return glob
  return folder + (/^[^/]*[*?][^/]*$/.test(glob) ? `**/${glob}` : glob.replace(/^\.\//, ''))
}
