import { safeLine } from '@mootbook/core'
import type { PolicyState } from '@mootbook/core/extensions'
import { counted } from '@mootbook/core/view'
import type { Style } from '../terminal/terminal.js'
import { type Branch, byline, drawTree } from './entry.js'

export function renderPolicy(
  { policy, members, history, pinned, problem }: PolicyState,
  style: Style,
): string[] {
  const present = history.at(-1)
  if (problem !== null)
    return [safeLine(problem), 'To choose, run "moot policy pin <event>" or "moot policy unpin".']
  if (!policy || !present)
    return ['There is no policy, so anybody may do anything. To found one, run: moot policy init']
  const { anyone, budget, review, revoked } = policy
  const formatKey = (key: string): string => {
    const member = members.find((each) => each.key === key)
    return safeLine(member ? `${member.name} [${member.fingerprint}]` : key)
  }
  const formatRights = (rights: readonly string[]): string => rights.join(', ') || 'no rights'

  const branches: Branch[] = members.map(({ key, rights, used, budget: own = budget }) => ({
    label: `${style.colors.bold(formatKey(key))}: ${formatRights(rights)}${own === undefined ? '' : `; ${used} of ${own} events used`}`,
    body: style.colors.dim(key),
  }))
  branches.push({
    label: `anyone else: ${formatRights(anyone)}${budget === undefined || anyone.length === 0 ? '' : `; ${budget} events each`}`,
  })
  for (const { key, last } of revoked) {
    branches.push({
      label: `revoked ${key}: ${last === null ? 'none of its events count' : `counts up to ${safeLine(last.slice(0, 12))}`}`,
    })
  }
  if (review) {
    const advocates = review.advocates.map((key) => ({ label: `devil's advocate ${formatKey(key)}` }))
    branches.push({
      label: `review: ${counted(review.quorum, 'independent member')} citing evidence, ${review.share.join('/')} in favour`,
      branches: advocates,
    })
  }
  return [
    `policy ${present.id.slice(0, 12)}, version ${history.length}, ${byline(present, style)}`,
    ...drawTree(branches, style),
    `founded in ${history[0]?.id}`,
    pinned === null ? 'not pinned' : `pinned to ${safeLine(pinned.slice(0, 12))}`,
  ]
}
