// An open project as the server shows it: its memory, and what git and the working tree add to that.

import { randomUUID } from 'node:crypto'
import { basename } from 'node:path'
import { groupBy, ignoreRefusal, invalid } from '@mootbook/core/driver'
import { findRepository, gitList, stampHead, stampHistory } from '@mootbook/node'
import {
  compareCitations,
  type DiffResult,
  diffProject,
  type Inbox,
  logEntry,
  type MemoryChange,
  openInbox,
  type Project,
  type ProjectOptions,
} from '@mootbook/sdk'
import { findVoice } from '@mootbook/sdk/serve'
import type { BranchChanges, Logged, Views } from './views/api.js'
import { PAGE_SIZE, toCard } from './views/cards.js'
import { createViews } from './views/views.js'

export interface Served {
  project: Project
  inbox: Inbox
  views: Views
}

function toLogged({ entry, ...change }: MemoryChange): Logged {
  return { ...change, id: entry?.id }
}

function toBranchChanges({ since, changes }: DiffResult, limit: number): BranchChanges {
  if (!(limit > 0)) throw invalid('limit must be a number above 0.')
  const groups = [...groupBy(changes, ({ entry }) => [entry ? `${entry.kb} ${entry.key}` : '']).values()]
  return {
    since,
    counts: [...groupBy(changes, ({ change }) => [change])].map(([change, { length }]) => [change, length]),
    entries: groups.slice(0, limit).map((group) => ({
      card: group[0]?.entry ? toCard(group[0].entry) : null,
      isByPerson: group.some(({ affects }) => affects === 'person'),
      changes: group.map(toLogged),
    })),
    hasMore: groups.length > limit,
  }
}

export async function serveProject(project: Project, options: ProjectOptions): Promise<Served> {
  const { root } = project
  const inbox = await openInbox(project)
  // The stores give their warnings once. These calls would repeat them at every refresh.
  const quietly: ProjectOptions = { ...options, onWarning() {} }
  // A name that holds a credential is not shown. Each change is then refused, with the reason.
  const voice = await findVoice(root, quietly).catch(ignoreRefusal)
  // A change of settings opens the project anew, and so changes this.
  const opening = randomUUID()
  const views = createViews(
    project,
    inbox,
    { name: basename(root), voice },
    {
      stamp() {
        const repository = findRepository(root)
        return opening + (repository ? stampHead(repository) + stampHistory(repository) : '')
      },
      listFiles: async () =>
        (await gitList(root, 'ls-files', '-z', '--cached', '--others', '--exclude-standard'))?.filter(
          (path) => !path.startsWith('.moot/'),
        ),
      compareCode: (entry) => compareCitations(project, entry),
      history: async ({ kb, id }) => (await logEntry(project, { kb, id })).changes.map(toLogged),
      branch: async ({ since, limit }) =>
        toBranchChanges(await diffProject(root, { ...quietly, since }), Number(limit ?? PAGE_SIZE)),
    },
  )
  return { project, inbox, views }
}
