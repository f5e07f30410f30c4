// Turns the tools' definitions into tools that a host can register.

import { MootError, quoted } from '../errors.js'
import type { Memory } from '../memory/api.js'
import { type Awaitable, isObject } from '../util.js'
import { fromJson, parseArguments } from './arguments.js'
import { findFeatures, selectParameters, UNKNOWN_FEATURES } from './features.js'
import { list, read, search } from './read.js'
import { failure, success, TELL_USER, withAdvice } from './results.js'
import { sql } from './sql.js'
import type { AgentTool, Features, ObjectSchema, Parameter, Tool, ToolDefinition } from './tool.js'
import { contest, write } from './write.js'

/** Which tools a model may use. `write` implies `read`. */
export const TOOL_ACCESS = ['off', 'read', 'write'] as const
export type ToolAccess = (typeof TOOL_ACCESS)[number]

export interface ToolOptions {
  /** Asked at every call, so that the user can narrow it while a session runs. `write` by default. */
  access?(): ToolAccess
}

/** Whether a host should offer the tool to its model at this level of access. */
export function isToolAllowed({ annotations }: Pick<Tool, 'annotations'>, access: ToolAccess): boolean {
  return access === 'write' || (access === 'read' && annotations.readOnlyHint)
}

/**
 * The five agent tools, and `memory_sql` if a KB in scope has SQL. Their schemas offer what this agent can do with
 * the KBs that are on now. If `source` is a function, it is asked for the memory at every call, and what it throws is
 * that call's error.
 */
export async function createTools(
  source: Memory | (() => Awaitable<Memory>),
  options: ToolOptions = {},
): Promise<AgentTool[]> {
  const open = async (): Promise<Memory> => (typeof source === 'function' ? source() : source)
  const features = await open()
    .then(findFeatures)
    .catch(() => UNKNOWN_FEATURES)
  const extra = features.tables === undefined ? [] : [sql]
  // The casts are safe: a definition runs only with arguments that were checked against its own parameters.
  const definitions = [search, read, list, write, contest, ...extra] as unknown as ToolDefinition[]
  return definitions.map((definition) => createTool(definition, features, open, options) as AgentTool)
}

function createTool(
  definition: ToolDefinition,
  features: Features,
  open: () => Promise<Memory>,
  { access }: ToolOptions,
): Tool {
  const { name, title, description, effect } = definition
  const offered = selectParameters(definition.parameters, features)
  const annotations = {
    readOnlyHint: effect === 'reads',
    destructiveHint: effect === 'changes',
    idempotentHint: effect === 'reads',
    openWorldHint: false,
  }
  const outputs = Object.entries({ ...definition.output, notes: 'array' }).map(([field, type]) => [
    field,
    { type },
  ])
  return {
    name,
    title,
    description: typeof description === 'string' ? description : description(features),
    inputSchema: buildInputSchema(offered),
    outputSchema: { type: 'object', properties: Object.fromEntries(outputs) },
    annotations,
    // A choice that is not offered would fail the host's check, whereas a further field passes it.
    parse: (args) =>
      parseArguments({ ...definition, parameters: { ...definition.parameters, ...offered } }, args, offered),
    async execute(sent) {
      try {
        if (!isToolAllowed({ annotations }, access?.() ?? 'write'))
          throw new MootError('DENIED', `The user has turned ${name} off.`)
        const args = parseArguments(definition, sent, offered)
        const memory = await open().catch((error: unknown) => {
          // No other arguments would mend a memory that cannot be opened.
          throw error instanceof MootError ? withAdvice(error, TELL_USER, error.details) : error
        })
        if (typeof args.kb === 'string') args.kb = resolveKb(memory, args.kb)
        return success(await definition.run(memory, args))
      } catch (error) {
        const args = fromJson(sent)
        return failure(error, `${name} ${JSON.stringify(definition.example(isObject(args) ? args : {}))}`)
      }
    },
  }
}

function buildInputSchema(parameters: Record<string, Parameter>): ObjectSchema {
  const schema: ObjectSchema = { type: 'object', properties: {} }
  for (const [name, { type, enum: choices, description, required }] of Object.entries(parameters)) {
    schema.properties[name] = {
      type,
      ...(type === 'array' && { items: { type: 'string' } }),
      ...(choices && { enum: [...choices] }),
      ...(description && { description }),
    }
    if (required) schema.required = [...(schema.required ?? []), name]
  }
  return schema
}

/** Finds the KB that a model means. Unlike the library's error, this one names no KB that is off. */
function resolveKb(memory: Memory, typed: string): string | undefined {
  const names = memory.kbs().map(({ name }) => name)
  const plain = typed.trim().toLowerCase()
  const name = names.find((each) => each === typed) ?? names.find((each) => each.toLowerCase() === plain)
  if (name !== undefined || plain === 'all') return name ?? plain
  if (plain === 'default') return undefined
  const message = `There is no KB named ${quoted(typed)}. The KBs that are on: ${memory.scope().join(', ') || 'none'}.`
  throw withAdvice(new MootError('NOT_FOUND', message), 'Name one of those, or leave kb out.')
}
