// Imports the notes that Claude Code and Gemini CLI keep on a project in the user's home.
import { statSync } from 'node:fs'
import { basename } from 'node:path'
import { findNoteHost } from '../../files/host-files.js'
import { type Block, DOCUMENT_FILE, readDocument } from './document.js'
import { type FoundFile, type Importer, type Item, type Skip, skip } from './importer.js'
import { readNotes } from './notes.js'
import { withSlashes } from './sources.js'

const NOT_NOTES: RegExp = /^[^/]+\/(?:skills\/|\.)/
/** A line of the index: a link to a note, and a few words on it. */
const POINTER: RegExp = /^\s*(?:[-*+]|\d+\.)\s+\**\[[^\]]*\]\([^():]+\.md\)/i

export const importer: Importer = {
  fileName: DOCUMENT_FILE,
  owns: (path) => findNoteHost(path) !== undefined,
  *read(files, { agent, onRead }) {
    for (const file of files) {
      if (agent !== undefined)
        yield skip(file, 'NEEDS_PERSON', "it is one of the user's private notes, which only they can share")
      else if (NOT_NOTES.test(file.name)) yield skip(file, 'UNRECOGNISED', 'it is a skill or a draft')
      else yield* readNote(file)
      onRead(file, 1)
    }
  },
}

function* readNote(file: FoundFile): Generator<Item | Skip> {
  const document = readDocument(file)
  if ('code' in document) return yield document
  const type = document.fields.get('type')?.[0]?.toLowerCase()
  if (type === 'user') return yield skip(file, 'PERSONAL', 'it is about the user, not the project')
  // Any field that is left is reported as unused.
  document.fields.delete('type')

  // The index says nothing that the notes do not, and would describe those that are left out.
  const { lines, blocks } = document
  const isIndex = basename(file.path).toLowerCase() === 'memory.md'
  const pointers = blocks.filter(({ start }) => isIndex && POINTER.test(lines[start] ?? ''))
  for (const { start, end } of pointers) lines.fill('', start, end)
  if (pointers[0])
    yield skip(file, 'INDEX', 'its links to the other notes are an index', pointers[0].start + 1)

  const author = findNoteHost(withSlashes(file.path))
  const savedAt = statSync(file.path).mtime.toISOString()
  // A file with a type holds one fact, whatever its headings.
  for (const each of readNotes(file, document, { topics: ['agent-notes'], isWhole: type !== undefined })) {
    if ('code' in each) {
      if (!pointers[0]) yield each
    } else if (!pointers[0] || !isHeadingAlone(each, blocks))
      yield { ...each, author: each.author ?? author, createdAt: each.createdAt ?? savedAt }
  }
}

/** That is all that is left of a section of the index which held only links. */
function isHeadingAlone({ cites }: Item, blocks: readonly Block[]): boolean {
  return blocks.some(({ type, end }) => type === 'heading' && typeof cites === 'object' && cites.end === end)
}
