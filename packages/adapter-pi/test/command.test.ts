import { expect, test } from 'vitest'
import { kbCommand } from '../src/command.js'
import { project } from './support/project.js'

test('/kb completes names and words', async () => {
  const here = project()
  here.put('.moot/config.json', { kbs: { team: { store: 'jsonl' } } })
  await here.use(async (memory) => {
    // RPC cannot ask for completions.
    const { getArgumentCompletions } = kbCommand({ memory }, undefined)
    const complete = (typed) => getArgumentCompletions(typed)?.map(({ value }) => value)
    expect(complete('t')).toEqual(['team on', 'team off', 'tools off', 'tools read', 'tools write'])
    expect(complete('ALL  o')).toEqual(['all on', 'all off'])
    expect(complete('team on')).toBeUndefined()
  })
})
