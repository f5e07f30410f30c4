import { fillGnosis, GN, gnosisPeer } from '../peers/gnosis.js'
import { idAt, type Note, type Peer } from '../peers/peer.js'
import { Sandbox } from '../peers/process.js'
import { referencePeer } from '../peers/reference.js'
import { DEPTH } from './metrics.js'
import { type System, TOPIC } from './system.js'

type Opener = (sandbox: Sandbox, notes: readonly Note[]) => Promise<Peer>

function systemOf(name: string, open: Opener, reword: (query: string) => string = String): System {
  return {
    name,
    async load(documents, dir) {
      const notes = documents.map(({ text }) => ({ topics: [TOPIC], text }))
      const peer = await open(new Sandbox(dir), notes)
      const ids = new Map(documents.map(({ id }, index) => [idAt(index), id]))
      return {
        search: async (query) =>
          (await peer.search(reword(query), DEPTH)).value.map((id) => ids.get(id) ?? id),
        close: peer.close,
      }
    },
  }
}

const openGnosis: Opener = async (sandbox, notes) => {
  fillGnosis(sandbox.root, notes)
  return gnosisPeer(GN ?? '', sandbox)
}

function lacksGn(): string | undefined {
  return GN ? undefined : 'MOOT_TEST_GN'
}

/** `gn` reads a query as FTS5 syntax and refuses most punctuation, so it is given the words alone. */
function joinedBy(operator: string): (query: string) => string {
  return (query) => (query.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['""']).join(operator)
}

export const PEERS: readonly System[] = [
  { ...systemOf('gn', openGnosis, joinedBy(' ')), lacks: lacksGn },
  { ...systemOf('gn-or', openGnosis, joinedBy(' OR ')), lacks: lacksGn },
  systemOf('reference', referencePeer),
]
