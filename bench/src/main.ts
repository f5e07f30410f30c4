import { readFileSync } from 'node:fs'
import { cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { benchCitations } from './citations.js'
import { benchClaims } from './claims.js'
import { benchHistory } from './history.js'
import { benchImport } from './import.js'
import { benchMeaning } from './meaning.js'
import { benchPostgres } from './postgres/run.js'
import { benchSiyuan } from './siyuan.js'
import { measureSpeed, PARTS, showSpeed } from './speed/run.js'
import { benchWeb } from './web.js'

const { values } = parseArgs({
  options: {
    corpus: { type: 'string' },
    sizes: { type: 'string', default: '1000,10000,100000,1000000' },
    parts: { type: 'string', default: PARTS.join() },
    json: { type: 'string' },
    from: { type: 'string' },
    page: { type: 'string' },
    events: { type: 'string', default: '100000' },
    entries: { type: 'string', default: '1000000' },
    keep: { type: 'boolean', default: false },
    rounds: { type: 'string', default: '31' },
    replay: { type: 'string' },
    history: { type: 'string' },
    only: { type: 'string' },
  },
})
if (values.replay !== undefined) {
  await benchCitations(values.replay)
  process.exit()
}
if (values.history !== undefined) {
  await benchHistory(values.history, Number(values.rounds))
  process.exit()
}
if (values.from !== undefined) {
  showSpeed(JSON.parse(readFileSync(values.from, 'utf8')), values.page)
  process.exit()
}
const { corpus, only, json } = values
const rounds = Number(values.rounds)
if (
  only !== undefined &&
  !['speed', 'claims', 'siyuan', 'postgres', 'import', 'web', 'meaning'].includes(only)
)
  throw new Error('--only takes speed, claims, import, siyuan, postgres, web or meaning.')

console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, ${corpus ? 'real' : 'invented'} text.`,
)
console.log(`Medians of ${rounds} rounds, with the 10th and 90th percentiles.`)
if (only === 'postgres') {
  await benchPostgres({ size: Number(values.entries), rounds, corpus, keep: values.keep })
  process.exit()
}
if (only === 'import') {
  benchImport(Number(values.events), rounds, corpus)
  process.exit()
}
if (only === 'web') {
  await benchWeb(Number(values.events), rounds, corpus)
  process.exit()
}
if (only === 'meaning') {
  await benchMeaning(Number(values.events), rounds, corpus)
  process.exit()
}
if (only === 'siyuan') {
  await benchSiyuan(rounds, corpus)
  process.exit()
}
if (only !== 'claims') {
  const sizes = values.sizes.split(',').map(Number)
  showSpeed(await measureSpeed({ corpus, sizes, parts: values.parts.split(','), rounds, json }), values.page)
}
if (only !== 'speed') await benchClaims(Number(values.events), rounds, corpus)
