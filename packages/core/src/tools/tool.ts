// The types of the agent tools: what a host sees, what each tool returns, and how one is defined.

import type { Block, ChangedBlock, DocumentChange, DocumentRef, Heading } from '../extensions/documents.js'
import type { SqlValue } from '../extensions/sql.js'
import type { KbStatus, Memory, Unanswered } from '../memory/api.js'
import type { TopicCount } from '../store/api.js'
import type { ToolEntry } from '../view/model-text.js'

/** A flat JSON Schema: an object whose fields are strings, numbers, booleans or lists of strings. */
export interface ObjectSchema {
  type: 'object'
  properties: Record<string, object>
  required?: string[]
}

/** `text` is for the model, with stored text fenced. `data` is the same for a program, and is not fenced. */
export type ToolResult<Data = Record<string, unknown>> =
  | { isError: false; text: string; data: Data }
  | { isError: true; text: string; data: { error: { code: string; message: string } } }

/** A tool as any agent framework takes it. */
export interface Tool<Name extends string = string, Data = Record<string, unknown>> {
  name: Name
  title: string
  description: string
  inputSchema: ObjectSchema
  /** The shape of `data` on success. */
  outputSchema: ObjectSchema
  annotations: Record<'readOnlyHint' | 'destructiveHint' | 'idempotentHint' | 'openWorldHint', boolean>
  /** Turns loose arguments into the form of `inputSchema`, for a host that checks them first. Throws if it cannot. */
  parse(args: unknown): Record<string, unknown>
  /** Takes arguments as a model sent them. It never rejects: a failure says how to mend the call. */
  execute(args: unknown): Promise<ToolResult<Data>>
}

/** `cursor` is set if the result was cut. `unanswered` names the KBs that failed. */
type Paged = { cursor?: string; unanswered?: string[] }

/** One page of a document, or of the changes made to one. */
export type DocumentData = {
  document: DocumentRef
  entry?: ToolEntry
  outline?: Heading[]
  /** A long block comes in several pieces, and all but the first are `continued`. */
  blocks?: (Block & { change?: ChangedBlock['change']; continued?: true })[]
  subdocuments?: DocumentRef[]
  brokenReferences?: DocumentChange['brokenReferences']
  revision?: string
  snapshot?: boolean
  cursor?: string
}

/** `proposed`: the change waits for a person. `repeat`: `entry` was there already, and nothing was added. */
export type ChangeData = { entry: ToolEntry; similar?: ToolEntry[]; proposed?: true; repeat?: true }

/** The `data` of each tool's result, which also has `notes`. */
export interface ToolData {
  memory_search: Paged & { hits: { entry: ToolEntry; via?: string }[] }
  /** An entry that is too long for one result comes shortened, with one `part` of its whole text form. */
  memory_read: { entry: ToolEntry; part?: string; cursor?: string } | DocumentData
  /** Has the one list that `what` asked for. */
  memory_list: Paged & {
    entries?: ToolEntry[]
    topics?: TopicCount[]
    kbs?: Pick<KbStatus, 'name' | 'store' | 'writes' | 'state'>[]
  }
  /** After a removal, `copies` lists the files that still hold a purged text. */
  memory_write:
    | ChangeData
    | DocumentData
    | { entry?: Pick<ToolEntry, 'id' | 'kb' | 'status'>; copies?: string[] }
  memory_contest: ChangeData
  memory_sql: Paged & {
    columns: string[]
    rows: SqlValue[][]
    entries: { ids: string[]; entry: ToolEntry }[]
  }
}

export type ToolName = keyof ToolData

/** Any of our tools. Checking its `name` narrows the type of its `data`. */
export type AgentTool = { [Name in ToolName]: Tool<Name, ToolData[Name] & { notes: string[] }> }[ToolName]

/** What a model can do with the KBs that are on. */
export interface Features {
  severalKbs: boolean
  severalWritableKbs: boolean
  documents: boolean
  changeDocuments: boolean
  edit: boolean
  remove: boolean
  redact: boolean
  /** The agent is trusted to accept, pin, and take or decline proposals. */
  decide: boolean
  /** A store's own description of its tables, if one has SQL. */
  tables?: string
}

export interface Parameter {
  type: 'string' | 'integer' | 'number' | 'boolean' | 'array'
  description?: string
  enum?: readonly string[]
  required?: true
  /** Without this feature it is not offered. It is still read if it is sent, so that the refusal can say why. */
  needs?: keyof Features
  /** The same, for single choices of `enum`. */
  choiceNeeds?: Record<string, keyof Features>
  /** Other names that models use for it. */
  aliases?: readonly string[]
  /** Repairs a value before its type is checked. */
  mend?(value: unknown): unknown
}

/** What a tool has to say. Our own words are kept apart from stored text, which goes inside the fence. */
export interface Reply<Data> {
  data: Data
  /** Lines that hold stored text, already quoted. */
  stored?: string[]
  /** What was done, what was left out, and how to go on. Empty items are dropped. */
  notes?: (string | false | undefined)[]
  /** The KBs that failed. They are added to both the notes and the data. */
  unanswered?: Unanswered[]
}

export interface ToolDefinition<Name extends ToolName = ToolName, Args = Record<string, unknown>> {
  name: Name
  title: string
  description: string | ((features: Features) => string)
  effect: 'reads' | 'adds' | 'changes'
  parameters: { [Field in keyof Args]-?: Parameter }
  /** The JSON types of the main fields of `data`, for `outputSchema`. */
  output: Record<string, string>
  /** A call that works, to show beside an error in the arguments that were sent. */
  example(sent: Record<string, unknown>): Partial<Args>
  /** Rearranges arguments that were sent in another shape, before they are parsed. */
  reshape?(args: Record<string, unknown>): Record<string, unknown>
  run(memory: Memory, args: Args): Promise<Reply<ToolData[Name]>>
}
