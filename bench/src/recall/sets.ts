import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'

export interface Document {
  id: string
  /** The title, if there is one, is the first line. */
  text: string
}

export interface Query {
  text: string
  /** How relevant each answer is, by its id: 1 or more. */
  answers: ReadonlyMap<string, number>
}

/** One folder in BEIR layout, which becomes one store. */
export interface RetrievalSet {
  name: string
  /** The sets of one parent folder are averaged together. */
  group: string
  documents: Document[]
  queries: Query[]
}

const LABEL_FILES: readonly string[] = ['qrels.tsv', join('qrels', 'test.tsv')]

function linesOf(file: string): string[] {
  return readFileSync(file, 'utf8')
    .replace(/^\uFEFF/, '')
    .split(/\r?\n/)
}

function documentsIn(file: string): Document[] {
  return linesOf(file).flatMap((line, at) => {
    if (line.trim() === '') return []
    try {
      const { _id, title, text } = JSON.parse(line)
      if (_id === undefined) throw new Error('it has no _id')
      return { id: String(_id), text: `${title ?? ''}\n${text ?? ''}`.trim() }
    } catch (error) {
      throw new Error(`${file}:${at + 1} is not a BEIR row: ${(error as Error).message}.`)
    }
  })
}

function answersIn(folder: string): Map<string, Map<string, number>> {
  const file = LABEL_FILES.map((name) => join(folder, name)).find(existsSync)
  if (!file) throw new Error(`${folder} has neither ${LABEL_FILES.join(' nor ')}.`)
  const answers = new Map<string, Map<string, number>>()
  for (const line of linesOf(file)) {
    const [query = '', document = '', grade = '1'] = line.split('\t')
    // The heading has no number for a grade.
    if (document && Number(grade) > 0)
      answers.set(query, (answers.get(query) ?? new Map()).set(document, Number(grade)))
  }
  return answers
}

function setIn(folder: string, group: string): RetrievalSet {
  const labelled = answersIn(folder)
  const queries = documentsIn(join(folder, 'queries.jsonl')).flatMap(({ id, text }) => {
    const answers = labelled.get(id)
    return answers ? { text, answers } : []
  })
  if (queries.length === 0) throw new Error(`No query in ${folder} has a relevant document.`)
  const documents = documentsIn(join(folder, 'corpus.jsonl')).filter(({ text }) => text !== '')
  return { name: basename(folder), group, documents, queries }
}

/** The folder itself if it is a set, or else every set below it. */
export function setsUnder(path: string): RetrievalSet[] {
  const root = resolve(path)
  if (existsSync(join(root, 'corpus.jsonl'))) return [setIn(root, basename(root))]
  const folders = (existsSync(root) ? readdirSync(root, { recursive: true, encoding: 'utf8' }) : [])
    .filter((name) => basename(name) === 'corpus.jsonl')
    .sort()
    .map((name) => dirname(join(root, name)))
  if (folders.length === 0) throw new Error(`No corpus.jsonl was found under ${path}.`)
  return folders.map((folder) => setIn(folder, basename(dirname(folder))))
}
