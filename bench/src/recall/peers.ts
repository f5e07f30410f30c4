// Other memory tools, each asked in the way that scored best for it.
import { openBasicMemory } from '../peers/basic-memory.js'
import { fillGnosis, gnosisPeer } from '../peers/gnosis.js'
import { openMulch } from '../peers/mulch.js'
import { matchAny, type Notebook, type Page, searchEachFile } from '../peers/notebook.js'
import { idAt, type Note } from '../peers/peer.js'
import { Sandbox } from '../peers/process.js'
import { fillReference, referencePeer } from '../peers/reference.js'
import { DEPTH } from './metrics.js'
import { type System, TOPIC } from './system.js'
import { SHOWN } from './tasks.js'

type Opener = (program: string, sandbox: Sandbox) => Notebook | Promise<Notebook>

/** `variable` is the environment variable that names the program, unless it is a dependency. */
function peerSystem(name: string, open: Opener, variable?: string): System {
  const program = (variable && process.env[variable]) ?? ''
  async function start(dir: string) {
    const notebook = await open(program, new Sandbox(dir))
    const ids = new Map<string, string>()
    return {
      save(pages: readonly (Page & { id: string })[]): Promise<void> {
        const first = ids.size
        for (const { id } of pages) ids.set(idAt(ids.size), id)
        return notebook.add(pages, first)
      },
      find: async (text: string, files: readonly string[], limit: number): Promise<string[]> =>
        (await notebook.search(text, files, limit)).map((id) => ids.get(id) ?? id),
      close: notebook.close,
    }
  }
  return {
    name,
    lacks: () => (program ? undefined : variable),
    async load(documents, dir) {
      const { save, find, close } = await start(dir)
      const pages = documents.map(({ id, text }) => {
        const [subject = '', ...lines] = text.split('\n')
        return { id, subject, body: lines.join('\n'), files: [] }
      })
      await save(pages).catch((error: unknown) => close().then(() => Promise.reject(error)))
      return { search: (query) => find(query, [], DEPTH), close }
    },
    async replay(dir) {
      const { save, find, close } = await start(dir)
      return { save, ask: ({ subject, files }) => find(subject, files, SHOWN), close }
    },
  }
}

/** For a peer that has no place for files but the text. */
function toNote({ subject, body, files }: Page): Note {
  return { topics: [TOPIC], text: [subject, body, ...files].join('\n').trim() }
}

/** Gnosis tells agents to join keywords with `OR`, since it otherwise needs every word. */
const openGnosis: Opener = (gn, sandbox) => {
  const peer = gnosisPeer(gn, sandbox)
  return {
    add: async (pages, first) => fillGnosis(sandbox.root, pages.map(toNote), first),
    search: async (text, files, limit) => (await peer.search(matchAny(text, files), limit)).value,
    close: peer.close,
  }
}

/** It finds only a whole substring, and does not rank. So it is asked for each path, and read newest first. */
const openReference: Opener = async (_, sandbox) => {
  const peer = await referencePeer(sandbox, [])
  return {
    add: async (pages, first) => void fillReference(sandbox.root, pages.map(toNote), first),
    search: (text, files, limit) =>
      searchEachFile(files, limit, async (file) =>
        (await peer.search(file ?? text, Number.POSITIVE_INFINITY)).value.reverse(),
      ),
    close: peer.close,
  }
}

export const PEERS: readonly System[] = [
  peerSystem('gn', openGnosis, 'MOOT_TEST_GN'),
  peerSystem('mulch', openMulch, 'MOOT_TEST_MULCH'),
  peerSystem('basic-memory', openBasicMemory, 'MOOT_TEST_BASIC_MEMORY'),
  peerSystem('reference', openReference),
]
