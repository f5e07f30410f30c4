import { Inbox } from '@mootbook/core/driver'
import { readGitState, stampFiles, tryFiles } from '@mootbook/node'
import { pathInProject } from '../citations/source.js'
import type { Project } from '../project/open.js'

export function createInbox(project: Project): Inbox {
  const { root } = project
  // A stored path may come from a clone, and lead anywhere. Resolving one costs far more than a stamp.
  const isInside = new Map<string, boolean>()
  return new Inbox(project, {
    stampFile(path) {
      if (!isInside.has(path)) isInside.set(path, pathInProject(root, path) !== undefined)
      return (isInside.get(path) && tryFiles(() => stampFiles(root, [path]))) || ''
    },
    stampRepository: () => String(readGitState(root).stamp),
  })
}
