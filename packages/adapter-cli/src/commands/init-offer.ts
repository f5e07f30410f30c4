// The second half of `moot init`: it offers what it has found for import, and shows one answer.
import { join, relative } from 'node:path'
import { safe, safeLine } from '@mootbook/core'
import { counted } from '@mootbook/core/view'
import { type Example, type FoundSource, findExample, findSources } from '@mootbook/sdk/setup'
import { type ImportReport, importMemory } from '@mootbook/sdk/transfer'
import { columns, indented, renderHits } from '../render/listing.js'
import type { Session } from '../session.js'
import type { Style } from '../terminal/terminal.js'

/** A source as `--json` gives it. It holds none of the source's text, which may be private. */
interface Offer extends Omit<FoundSource, 'preview'> {
  /** How many entries an import adds or updates. Absent if that is not known. */
  entries?: number
  imported: boolean
}

/** The start of a long text, up to the end of a word. */
const OPENING: RegExp = /^(.{500}\S{0,20})..+/su

function countChanges({ taken, updated }: ImportReport): number {
  return taken + updated
}

function print(session: Session, lines: readonly string[]): void {
  if (!session.isJson) session.terminal.print(lines)
}

/** Lists the sources that have something new, and imports those that are agreed to. */
export async function offerImports(
  session: Session,
  { yes, dryRun }: { yes: boolean; dryRun: boolean },
): Promise<Offer[]> {
  const all = await findSources(session.dir, session.projectOptions)
  const sources = all.filter(({ preview }) => !preview || countChanges(preview) > 0)
  const shared = sources.filter(({ isPrivate }) => !isPrivate)
  const isAgent = session.projectOptions.agent !== undefined
  // An agent's shell may be a terminal too, and a person must see what they are asked about.
  const hasPerson = session.terminal.isInteractive && session.io.isTerminal(1) && !isAgent && !session.isJson
  let canAsk = hasPerson && !yes && !dryRun
  const nameOf = ({ title, path, isPrivate }: FoundSource): string =>
    isPrivate ? title : relative(session.dir, path) || '.'
  const imported = new Set<FoundSource>()

  async function choose<Choice>(
    choices: readonly Choice[],
    question: string,
    byDefault: string,
  ): Promise<Choice[]> {
    const options = (byDefault === 'y' ? 'Y/n' : 'y/N') + (choices.length > 1 ? ', or their numbers' : '')
    while (canAsk) {
      const answer = (await session.io.ask(`${question} [${options}] `))?.trim().toLowerCase()
      // The end of input, or Ctrl+C, is a no to all the rest.
      if (answer === undefined) canAsk = false
      else if (/^y(es)?$/.test(answer || byDefault)) return [...choices]
      else if (/^no?$/.test(answer || byDefault)) break
      const picked = answer?.split(/[\s,]+/).map((number) => choices[Number(number) - 1]) ?? [undefined]
      if (picked.every((choice) => choice !== undefined)) return [...new Set(picked)]
    }
    return []
  }

  async function run(source: FoundSource, paths: readonly string[]): Promise<void> {
    const format = source.isPrivate ? source.format : undefined
    const onProgress = session.terminal.progressMeter('Importing')
    const reports: ImportReport[] = []
    for (const path of paths)
      reports.push(await importMemory(await session.memory(), { path, format, onProgress }))
    imported.add(source)
    print(session, formatImported(source, nameOf(source), reports))
  }

  if (shared.length > 0) {
    const rows = shared.map((source, index) => [
      `${index + 1}.`,
      source.title,
      safeLine(nameOf(source)),
      source.preview ? counted(countChanges(source.preview), 'entry', 'entries') : '',
    ])
    print(session, ['', 'Found in this repository:', ...indented(columns(rows))])
    const question = `Import ${shared.length > 1 ? 'them' : 'it'}?`
    for (const source of yes && !dryRun ? shared : await choose(shared, question, 'y'))
      await run(source, [source.path])
  }

  for (const source of sources.filter(({ isPrivate }) => isPrivate)) {
    const { title, path, format, preview } = source
    print(session, ['', safeLine(`Found in your home, and private: ${title} on this project, in ${path}`)])
    if (!canAsk || !preview) continue
    const notes = listNotes(preview)
    print(session, formatNotes(notes, await session.terminal.style()))
    const question = `Share with all who read the KB "${preview.kb}"?`
    const chosen = await choose([...notes.keys()], question, 'n')
    if (chosen.length === 0) continue
    // An agent may have saved more while the question waited, and the yes was only to what was shown.
    const now = listNotes(await importMemory(await session.memory(), { path, format, dryRun: true }))
    const changed = chosen.filter((file) => now.get(file) !== notes.get(file))
    for (const file of changed)
      session.terminal.warn(`${file} has changed since it was shown, and was left out.`)
    const paths = chosen.filter((file) => !changed.includes(file)).map((file) => join(path, file))
    if (paths.length > 0) await run(source, paths)
  }

  const left = sources.filter((source) => !imported.has(source))
  if (left.length > 0)
    print(session, [
      '',
      `To import ${hasPerson && !dryRun ? 'later' : 'them'}:`,
      ...indented(left.map(formatCommand)),
    ])
  return sources.map((source) => {
    const { preview, ...place } = source
    return { ...place, entries: preview && countChanges(preview), imported: imported.has(source) }
  })
}

function formatCommand({ command, isPrivate }: FoundSource): string {
  return safeLine(command) + (isPrivate ? '  # private: for you to run, once you have read them' : '')
}

/** The new text in each file of a folder of notes, by the file's name there. */
function listNotes({ items }: ImportReport): Map<string, string> {
  const notes = new Map<string, string>()
  for (const item of items.filter(({ outcome }) => outcome === 'taken' || outcome === 'updated')) {
    const name = item.file.slice(item.file.indexOf('/') + 1)
    notes.set(name, [notes.get(name), item.text].filter(Boolean).join('\n\n'))
  }
  return notes
}

/** Shows every word that would be copied. */
function formatNotes(notes: ReadonlyMap<string, string>, { colors, wrap }: Style): string[] {
  return [...notes].flatMap(([name, text], index) => [
    '',
    `  ${colors.bold(`${index + 1}. ${safeLine(name)}`)}`,
    ...wrap(safe(text), 5).map((line) => `     ${line}`.trimEnd()),
    ...(index === notes.size - 1 ? [''] : []),
  ])
}

function formatImported({ command }: FoundSource, name: string, reports: readonly ImportReport[]): string[] {
  const sum = (count: (report: ImportReport) => number): number =>
    reports.reduce((total, report) => total + count(report), 0)
  const skipped = sum(({ skipped }) => skipped)
  const rest = skipped > 0 ? ` ${skipped} left out; to see why: ${command} --dry-run` : ''
  return [safeLine(`Imported ${name}: ${counted(sum(countChanges), 'entry', 'entries')}.${rest}`)]
}

/** Undo deletes no entry, since others may have built on it. These notes say how to take an import back. */
export async function listKeptImports(session: Session): Promise<string[]> {
  return (await findSources(session.dir, session.projectOptions))
    .filter(({ preview }) => preview && preview.unchanged + preview.updated > 0)
    .map(({ title, command }) => `The entries from ${title} stay. To take them back: ${command} --undo`)
}

export async function showExample(session: Session): Promise<Example | undefined> {
  const { kb, author, agent } = session.projectOptions
  const example = await findExample(session.dir, { kb, author, agent, onWarning() {} })
  if (!example) {
    print(session, ['', 'Save a first reason with: moot write <topic> "We chose … because …"'])
    return undefined
  }
  const { query, hit } = example
  const style = { ...(await session.terminal.style()), homeKb: kb ?? 'project' }
  print(session, [
    '',
    style.colors.bold(hit.entry.kind === 'rejected' ? 'Has this been tried?' : 'Why is this so?'),
    safeLine(`$ moot search "${query}"${kb ? ` --kb ${kb}` : ''}`),
    ...renderHits(
      [{ ...hit, snippet: hit.entry.text.replace(/\n\s*\n/g, ' — ').replace(OPENING, '$1 …') }],
      null,
      style,
    ),
  ])
  return example
}
