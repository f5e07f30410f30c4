// Imports Cursor's rules and Copilot's instruction files: notes that govern the files which their host applies them to.
import { basename } from 'node:path'
import { COPILOT_RULE, CURSOR_RULE } from '../../files/host-files.js'
import { DOCUMENT_FILE, readDocument } from './document.js'
import { type Importer, type Item, limitTopics, makeTopics, type Skip, type SourceFile } from './importer.js'
import { readNotes } from './notes.js'

const TOPIC = 'rules'
const ALWAYS_READ: RegExp = /^(?:\.cursorrules|copilot-instructions\.md)$/i

export const importer: Importer = {
  fileName: DOCUMENT_FILE,
  owns: (path) => CURSOR_RULE.test(path) || COPILOT_RULE.test(path),
  *read(files, { onRead }) {
    const pickTopics = limitTopics(files.map(nameTopics))
    for (const file of files) {
      yield* readRule(file, pickTopics(nameTopics(file)) ?? [TOPIC])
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
function* readRule(file: SourceFile, topics: string[]): Generator<Item | Skip> {
  const document = readDocument(file)
  if ('code' in document) return yield document
  const { fields } = document
  const { path, inProject = '' } = file
  const isAlways = ALWAYS_READ.test(basename(path)) || /^true\b/i.test(fields.get('alwaysapply')?.[0] ?? '')
  // Any field that is left is reported as unused.
  fields.delete('alwaysapply')
  // Cursor ignores the globs of a rule that always applies.
  if (isAlways || /^(?:null|~)$/.test(String(fields.get('globs')))) fields.delete('globs')
  const kind =
    isAlways || ['globs', 'applyto'].some((field) => fields.get(field)?.length) ? 'constraint' : 'note'
  const folder = (CURSOR_RULE.exec(inProject) ?? COPILOT_RULE.exec(inProject))?.[1] ?? ''

  for (const each of readNotes(file, document, { kind })) {
    if ('code' in each) yield each
    else {
      const { scope: globs, ...content } = each.content
      const scope = toScope(globs, folder)
      yield { ...each, topics, content: { ...content, ...(scope && { scope }) } }
    }
  }
}

/** `folder` is the one that a nested rule is for. People write its globs from there, or from the project's root. */
function toScope(globs: readonly string[] | undefined, folder: string): string[] | undefined {
  if (!globs) return folder ? [folder.slice(0, -1)] : undefined
  return globs.map((glob) => {
    if (folder && `${glob}/`.startsWith(folder)) return glob
    // To the hosts, a name without a slash is one in any folder.
    return folder + (glob.includes('/') ? glob.replace(/^\.\/(?=.)/, folder ? '' : '$&') : `**/${glob}`)
  })
}
