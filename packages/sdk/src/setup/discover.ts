// Finds the reasons that a project holds outside its memory, and says what importing each source would bring.
import { existsSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import { MootError } from '@mootbook/core'
import { gitList, listNames, statIfExists, tryFiles } from '@mootbook/node'
import { pathInProject } from '../citations/source.js'
import { findRoot, isHome } from '../config/root.js'
import { Drafts } from '../files/drafts.js'
import {
  COPILOT_RULE,
  CURSOR_RULE,
  listClaudeFolders,
  listGeminiFolders,
  listNotes,
  readSmallFile,
} from '../files/host-files.js'
import { openProject, type Project, type ProjectOptions } from '../project/open.js'
import { findRecordFolder, RECORD_FOLDER } from '../promoted/records.js'
import { type ImportFormat, type ImportReport, importMemory } from '../transfer/index.js'
import { shellLine } from './command.js'
import { HOSTS } from './hosts.js'

export interface FoundSource {
  /** What it is, such as `Cursor rules`. */
  title: string
  /** Absolute. */
  path: string
  format: ImportFormat
  /** It lies in the user's home. Show a person its text, and import it only on their yes. */
  isPrivate: boolean
  /** The command line that imports it, from the folder that was given. */
  command: string
  /** A dry run of that import. Absent if the KB could not be read, or for private notes if an agent asks. */
  preview?: ImportReport
}

type Place = Omit<FoundSource, 'command' | 'preview'>

/** Other people's files, what tools make, and samples, none of which say anything of this project. */
const FOREIGN: RegExp =
  /(?:^|\/)(?:node_modules|bower_components|vendor(?:ed)?|third[-_]?party|external|deps|Pods|\.?venv|site-packages|dist|build|target|_*fixtures_*|test-?data|examples?|samples?|\.?templates?|\.git|\.moot)\//i
const PROSE_FILE: RegExp = /\.(?:md|mdx|markdown|rst|adoc|asciidoc)$/i
const MEMORY_BANK: RegExp = /^(.*\/)?(\.?memory[-_]bank|cline_docs)(?=\/.*\.md$)/i
const MULCH: RegExp = /^(.*\/)?(\.mulch)(?=\/expertise\/[^/]+\.jsonl$)/
const MCP_MEMORY: RegExp = /(?:memory|knowledge[-_]graph)[^/]*\.jsonl?$/i
const MCP_MEMORY_SETTING: RegExp = /MEMORY_FILE_PATH"?\s*[:=]\s*"([^"]+)"/g
const EXTENSIONS: string = 'md mdc mdx markdown rst adoc asciidoc json jsonl cursorrules'
/** How far down a folder that is no repository is searched. */
const MAX_DEPTH = 5

/** Lists the files that may be sources, from the root. Git knows what is ignored, and need not visit it. */
async function listCandidates(root: string): Promise<string[]> {
  const patterns = EXTENSIONS.split(' ').map((extension) => `:(icase)*.${extension}`)
  const list = (which: string): Promise<string[] | undefined> =>
    gitList(root, '--no-literal-pathspecs', 'ls-files', '-z', which, '--exclude-standard', '--', ...patterns)
  // Apart, so that running out of time among untracked files does not lose the tracked ones.
  const [tracked, others = []] = await Promise.all([list('--cached'), list('--others')])
  return (tracked ? [...tracked, ...others] : walk(root, '', MAX_DEPTH)).filter((path) => !FOREIGN.test(path))
}

function walk(root: string, folder: string, depth: number): string[] {
  return listNames(join(root, folder)).flatMap((name) => {
    const path = folder + name
    if (!tryFiles(() => statIfExists(join(root, path)))?.isDirectory()) return path
    return depth > 1 && !FOREIGN.test(`${path}/`) ? walk(root, `${path}/`, depth - 1) : []
  })
}

/** The folder of records that the project's settings name. One that leads outside it is not offered. */
function namedRecordFolder(root: string): string | undefined {
  try {
    return findRecordFolder(new Drafts(root))
  } catch (error) {
    if (error instanceof MootError) return undefined
    throw error
  }
}

async function findInRepository(root: string): Promise<Place[]> {
  const files = await listCandidates(root)
  const recordFolder = namedRecordFolder(root)
  const settings = HOSTS.flatMap(({ mcp }) => mcp?.files ?? [])
    .filter((name) => pathInProject(root, name) !== undefined)
    .map((name) => readSmallFile(join(root, name)))
  // A setting may hold a variable or a teammate's folder, so only its end is compared.
  const memoryFiles = [...settings.join().matchAll(MCP_MEMORY_SETTING)].map(([, path = '']) =>
    `/${path}`.replace(/\\+/g, '/'),
  )
  const matching = (pattern: RegExp) => (path: string) => pattern.exec(path)?.[0]
  function inRecordFolder(path: string): string | undefined {
    if (!PROSE_FILE.test(path)) return undefined
    const folders = path.split('/').slice(0, -1)
    const depth = folders.findIndex((name) => RECORD_FOLDER.test(name))
    if (depth >= 0) return folders.slice(0, depth + 1).join('/')
    return path.startsWith(`${recordFolder}/`) ? recordFolder : undefined
  }
  const isMemoryFile = (path: string): boolean =>
    MCP_MEMORY.test(path) || memoryFiles.some((named) => named.endsWith(`/${path}`))

  const kinds: [title: string, format: ImportFormat, sourceOf: (path: string) => string | undefined][] = [
    ['Decision records', 'adr', inRecordFolder],
    ['Cursor rules', 'rules', matching(CURSOR_RULE)],
    ['Copilot instructions', 'rules', matching(COPILOT_RULE)],
    ['Memory bank', 'markdown', matching(MEMORY_BANK)],
    ['mulch records', 'mulch', matching(MULCH)],
    ['MCP memory', 'mcp-memory', (path) => (isMemoryFile(path) ? path : undefined)],
  ]
  return kinds.flatMap(([title, format, sourceOf]) =>
    [...new Set(files.flatMap((path) => sourceOf(path) ?? []))]
      .sort()
      // Git also lists what is deleted or not checked out, and links that lead out of the project.
      .filter((path) => existsSync(join(root, path)) && pathInProject(root, path) !== undefined)
      .map((path) => ({ title, path: join(root, path), format, isPrivate: false })),
  )
}

function findInHome(root: string): Place[] {
  const places = (title: string, folders: readonly string[]): Place[] =>
    folders
      .filter((path) => listNotes(path).length > 0)
      .map((path) => ({ title, path, format: 'agent-notes', isPrivate: true }))
  return [
    ...places("Claude Code's notes", listClaudeFolders(root)),
    ...places("Gemini CLI's notes", listGeminiFolders(root)),
  ]
}

export async function findSources(dir: string, options: ProjectOptions): Promise<FoundSource[]> {
  const root = findRoot(dir)
  // All that is in the home folder is private, and none of it is one project's.
  if (isHome(root)) return []
  const sources: FoundSource[] = []
  let memory: Project | undefined
  try {
    for (const place of [...(await findInRepository(root)), ...findInHome(root)]) {
      const { path, format, isPrivate } = place
      // Notes are known by their folder, which may be a link to anywhere.
      const words = isPrivate ? [path, '--format', format] : [relative(resolve(dir), path) || '.']
      const kb = options.kb ? ['--kb', options.kb] : []
      const source = { ...place, command: shellLine(['moot', 'import', ...words, ...kb]) }
      try {
        memory ??= await openProject(root, options)
        const preview =
          isPrivate && memory.agent !== undefined
            ? undefined
            : await importMemory(memory, { path, format: isPrivate ? format : undefined, dryRun: true })
        // A name alone proves little: `src/decisions` may be code, and `memory.json` a benchmark's result.
        if (!preview || preview.formats[format]) sources.push({ ...source, preview })
      } catch (error) {
        if (!(error instanceof MootError)) throw error
        if (!memory || !['INVALID_INPUT', 'TOO_LARGE'].includes(error.code)) sources.push(source)
      }
    }
    return sources
  } finally {
    await memory?.close()
  }
}
