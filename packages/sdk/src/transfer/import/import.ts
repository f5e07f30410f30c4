import { resolve } from 'node:path'
import { MootError } from '@mootbook/core'
import { isObject, onlyProposes } from '@mootbook/core/driver'
import { marksOf } from '../../citations/project-marks.js'
import { resolveKbs } from '../../config/kb.js'
import { readProjectConfig } from '../../config/project.js'
import { readUserConfig } from '../../config/user.js'
import type { Project } from '../../open-project.js'
import {
  DATE_ORDERS,
  IMPORT_FORMATS,
  type ImportFormat,
  type ImportOptions,
  type ImportReport,
} from './api.js'
import { fileItems, promotedIn, recordItems } from './contents.js'
import { Earlier } from './earlier.js'
import { readHistory } from './history.js'
import type { Item, Skip } from './item.js'
import { type Batch, batchesOf, loadAll } from './loader.js'
import { Planner } from './planner.js'
import { type Found, inCompany, recognise } from './recognise.js'
import { type Home, type SourceFile, Sources } from './sources.js'
import { Tally } from './tally.js'

const FIELDS: readonly string[] = ['path', 'format', 'dryRun', 'dateOrder', 'allowSecrets', 'onProgress']
const FORMAT_OF: Partial<Record<Found['is'], ImportFormat>> = {
  gnosis: 'gnosis',
  'mcp-memory': 'mcp-memory',
  jsonl: 'jsonl',
  record: 'adr',
  notes: 'markdown',
}

function checkOptions(options: ImportOptions): void {
  const invalid = (message: string): MootError => new MootError('INVALID_INPUT', message)
  if (!isObject(options) || Object.keys(options).some((field) => !FIELDS.includes(field)))
    throw invalid(`The options must be an object with no fields but: ${FIELDS.join(', ')}.`)
  const { path, format, dateOrder, dryRun = false } = options
  if (typeof path !== 'string' || path.trim() === '') throw invalid('path must name a file or a folder.')
  if (typeof dryRun !== 'boolean') throw invalid('dryRun must be true or false.')
  if (format !== undefined && !IMPORT_FORMATS.includes(format))
    throw invalid(`format must be one of: ${IMPORT_FORMATS.join(', ')}.`)
  if (dateOrder !== undefined && !DATE_ORDERS.includes(dateOrder))
    throw invalid('dateOrder must be dmy or mdy.')
}

async function homeOf({ root, kb }: Project): Promise<Home> {
  // Opening the project has given these warnings already.
  const kbs = resolveKbs(
    root,
    readProjectConfig(root, () => {}),
    readUserConfig(() => {}),
  )
  const isShared = kbs.some(({ name, isInRepository }) => name === kb && !isInRepository)
  return { root, marks: isShared ? await marksOf(root) : [] }
}

function nothingIn(path: string, skipped: readonly Skip[]): MootError {
  const telling =
    skipped.find(({ code }) => code !== 'UNRECOGNISED') ?? (skipped.length === 1 ? skipped[0] : undefined)
  const place = telling && `${telling.file}${telling.line ? `:${telling.line}` : ''}`
  const cause = telling ? ` ${place} was skipped: ${telling.message}.` : ''
  return new MootError(
    telling?.code === 'TOO_LARGE' ? 'TOO_LARGE' : 'INVALID_INPUT',
    `Nothing in ${JSON.stringify(path)} can be imported.${cause} The formats are: ${IMPORT_FORMATS.join(', ')}.`,
  )
}

export async function importMemory(project: Project, options: ImportOptions): Promise<ImportReport> {
  checkOptions(options)
  const { path, format, dateOrder, dryRun = false, onProgress } = options
  const home = await homeOf(project)
  const sources = await Sources.at(home, resolve(path))
  const tally = new Tally(project.kb, dryRun)

  const origins = new Set<string>()
  const doubtful: string[] = []
  const skipped: Skip[] = []
  const recognised: Found[] = []
  for (const file of sources.files()) {
    const each = 'code' in file ? file : recognise(file, format, !sources.isFolder)
    if ('origin' in file) origins.add(file.origin)
    if ('is' in each) recognised.push(each)
    else skipped.push(each)
    if ('origin' in file && 'code' in each && each.code !== 'EMPTY') doubtful.push(file.origin)
  }
  if (recognised.length === 0 && !skipped.some(({ code }) => code === 'EMPTY')) throw nothingIn(path, skipped)
  const needsCompany = recognised.some(({ is }) => ['record', 'numbered', 'index'].includes(is))
  const near = [...(needsCompany ? sources.neighbours() : [])]
    .flatMap((file) => ('code' in file ? [] : recognise(file, format, false)))
    .filter((each) => 'is' in each)
  const settled = inCompany([...recognised, ...near])
  const [found, neighbours] = [settled.slice(0, recognised.length), settled.slice(recognised.length)]

  const store = await project.store({ kb: project.kb })
  const earlier = await Earlier.in(store, new Set(found.map(({ is }) => is)))
  const promoted = await promotedIn(store, settled, home.root)
  const refusesSecrets = options.allowSecrets !== true || project.agent !== undefined
  const isAgent = onlyProposes(project, readUserConfig(() => {}).trustedAgents)
  const planner = new Planner({ home, sources, origins, earlier, refusesSecrets, isAgent, tally })
  for (const each of skipped) planner.skip(each)
  for (const origin of doubtful) planner.doubtful.add(origin)

  const total = found.reduce((sum, { file }) => sum + file.size, 0)
  let done = 0
  // The last byte is not done until it is stored.
  const reading =
    ({ size }: SourceFile) =>
    (share: number): void =>
      onProgress?.({ done: Math.min(done + Math.floor(size * share), total - 1), total })

  function* items(): Generator<Item | Skip> {
    yield* recordItems(found, neighbours, promoted, planner, dateOrder)
    for (const each of found.filter(({ is }) => is !== 'jsonl')) {
      yield* fileItems(each, promoted, planner, reading(each.file))
      reading(each.file)(1)
      done += each.file.size
    }
  }
  async function* batches(): AsyncGenerator<Batch> {
    yield* batchesOf(items(), planner)
    for (const { file } of found.filter(({ is }) => is === 'jsonl')) {
      yield* readHistory({ file, earlier, tally, refusesSecrets, onRead: reading(file) })
      done += file.size
    }
  }
  await loadAll(store, batches(), planner, dryRun)
  await planner.countJudged(store)
  onProgress?.({ done: total, total })

  for (const read of found.flatMap(({ is }) => FORMAT_OF[is] ?? [])) tally.read(read)
  planner.countLeft()
  return tally.report
}
