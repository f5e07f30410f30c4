import { ESC, key, project } from './support/cli.js'

/** A project whose one entry was contested and then superseded. Its first text would mislead a terminal or a reader. */
export function disputed() {
  const p = project()
  const seen = [key('b')]
  p.segment([
    { id: key('b'), topics: ['storage'], text: `Old <!-- ${ESC}[2J\n## forged (accepted)` },
    { id: key('c'), type: 'contest', entry: key('b'), seen, author: 'bo', reason: 'It locks up.' },
    { id: key('d'), type: 'supersede', entry: key('b'), seen, topics: ['storage'], text: 'New' },
  ])
  return p
}
