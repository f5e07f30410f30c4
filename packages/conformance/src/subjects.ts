import type { Case } from './case.js'
import { AGENTS } from './cases/agents.js'
import { CONCURRENCY } from './cases/concurrency.js'
import { CONTESTS } from './cases/contests.js'
import { COPIES } from './cases/copies.js'
import { EDIT } from './cases/edit.js'
import { EVIDENCE } from './cases/evidence.js'
import { FIELDS } from './cases/fields.js'
import { FILTERS } from './cases/filters.js'
import { HANDLES } from './cases/handles.js'
import { HISTORY } from './cases/history.js'
import { IDS } from './cases/ids.js'
import { INPUT } from './cases/input.js'
import { LIFECYCLE } from './cases/lifecycle.js'
import { SIZE_LIMITS } from './cases/limits.js'
import { LIST } from './cases/list.js'
import { OPERATORS } from './cases/operators.js'
import { PURGE } from './cases/purge.js'
import { RACES } from './cases/races.js'
import { RANDOM } from './cases/random.js'
import { RANKING } from './cases/ranking.js'
import { REMOVE } from './cases/remove.js'
import { REVISIONS } from './cases/revisions.js'
import { SEARCH } from './cases/search.js'
import { SUPERSEDE } from './cases/supersede.js'
import { TOPICS } from './cases/topics.js'
import { TRANSFER } from './cases/transfer.js'
import { UNICODE } from './cases/unicode.js'
import { VISIBILITY } from './cases/visibility.js'
import { VOICES } from './cases/voices.js'

const SUBJECTS: Readonly<Record<string, readonly Case[]>> = {
  fields: FIELDS,
  ids: IDS,
  topics: TOPICS,
  input: INPUT,
  limits: SIZE_LIMITS,
  lifecycle: LIFECYCLE,
  voices: VOICES,
  contests: CONTESTS,
  agents: AGENTS,
  supersede: SUPERSEDE,
  evidence: EVIDENCE,
  edit: EDIT,
  remove: REMOVE,
  purge: PURGE,
  revisions: REVISIONS,
  history: HISTORY,
  transfer: TRANSFER,
  list: LIST,
  filters: FILTERS,
  search: SEARCH,
  operators: OPERATORS,
  visibility: VISIBILITY,
  ranking: RANKING,
  unicode: UNICODE,
  concurrency: CONCURRENCY,
  races: RACES,
  handles: HANDLES,
  copies: COPIES,
  random: RANDOM,
}

export const ALL_CASES: readonly { subject: string; title: string; case: Case }[] = Object.entries(
  SUBJECTS,
).flatMap(([subject, cases]) =>
  cases.map((each) => ({ subject, title: `${subject}: ${each.title}`, case: each })),
)
