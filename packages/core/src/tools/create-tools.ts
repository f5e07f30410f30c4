import { MootError } from '../errors.js'
import type { Memory } from '../memory/api.js'
import type { Awaitable } from '../store/driver.js'
import { withoutTags } from '../text/safe.js'
import { parseArguments } from './arguments.js'
import { contest } from './contest.js'
import { failure, notOpened } from './failure.js'
import { DATA_NOTICE, fenced, inline } from './fence.js'
import { list } from './list.js'
import { namedKb } from './named-kb.js'
import { read } from './read.js'
import { search } from './search.js'
import { sql } from './sql.js'
import type { ObjectSchema, Reply, Tool, ToolDefinition, ToolResult } from './tool.js'
import { write } from './write.js'

/** Which tools a model may use. `write` implies `read`. */
export const TOOL_ACCESS = ['off', 'read', 'write'] as const
export type ToolAccess = (typeof TOOL_ACCESS)[number]

export interface ToolOptions {
  /** Asked at every call, so that the user can narrow it while a session runs. `write` by default. */
  access?(): ToolAccess
}

// Each definition's arguments are checked against its own parameters before it runs.
const DEFINITIONS = [search, read, list, write, contest, sql] as unknown as readonly ToolDefinition[]

/** Whether a host should offer the tool to its model at this level of access. */
export function isToolAllowed({ annotations }: Pick<Tool, 'annotations'>, access: ToolAccess): boolean {
  return access === 'write' || (access === 'read' && annotations.readOnlyHint)
}

function inputSchemaOf({ parameters }: ToolDefinition): ObjectSchema {
  const fields = Object.entries(parameters)
  const required = fields.filter(([, parameter]) => parameter.required).map(([name]) => name)
  const properties = fields.map(([name, { type, enum: choices, description }]) => [
    name,
    {
      type,
      ...(type === 'array' && { items: { type: 'string' } }),
      ...(choices && { enum: [...choices] }),
      ...(description && { description }),
    },
  ])
  return {
    type: 'object',
    properties: Object.fromEntries(properties),
    ...(required.length > 0 && { required }),
  }
}

function outputSchemaOf({ output }: ToolDefinition): ObjectSchema {
  const properties = Object.entries({ ...output, notes: 'array' }).map(([name, type]) => [name, { type }])
  return { type: 'object', properties: Object.fromEntries(properties) }
}

function success({ data, stored = [], notes: given = [] }: Reply): ToolResult {
  const notes = given.map(inline)
  const all = { ...data, notes: stored.length > 0 ? [...notes, DATA_NOTICE] : notes }
  return {
    isError: false,
    text: [...notes, ...fenced(stored)].join('\n'),
    data: JSON.parse(withoutTags(JSON.stringify(all))),
  }
}

function toolOf(definition: ToolDefinition, open: () => Awaitable<Memory>, { access }: ToolOptions): Tool {
  const { name, title, description, effect } = definition
  const reads = effect === 'reads'
  const annotations = {
    readOnlyHint: reads,
    destructiveHint: effect === 'changes',
    idempotentHint: reads,
    openWorldHint: false,
  }
  return {
    name,
    title,
    description,
    inputSchema: inputSchemaOf(definition),
    outputSchema: outputSchemaOf(definition),
    annotations,
    parse: (args) => parseArguments(definition, args),
    async execute(sent) {
      try {
        if (!isToolAllowed({ annotations }, access?.() ?? 'write'))
          throw new MootError('DENIED', `The user has turned ${name} off.`)
        const args = parseArguments(definition, sent)
        const memory = await Promise.resolve().then(open).catch(notOpened)
        if (typeof args.kb === 'string') args.kb = namedKb(memory, args.kb)
        return success(await definition.run(memory, args))
      } catch (error) {
        return failure(error, definition, sent)
      }
    },
  }
}

/**
 * The five agent tools, and any that a KB in scope adds. A function is asked for the memory at every
 * call, and what it throws is that call's error.
 */
export async function createTools(
  source: Memory | (() => Awaitable<Memory>),
  options: ToolOptions = {},
): Promise<Tool[]> {
  const open = typeof source === 'function' ? source : (): Memory => source
  const tools: Tool[] = []
  for (const definition of DEFINITIONS) {
    const isOffered = async (): Promise<boolean> =>
      !definition.isOffered || definition.isOffered(await open())
    if (!(await isOffered().catch(() => false))) continue
    const more = definition.describe ? ` ${await definition.describe(await open())}` : ''
    tools.push(toolOf({ ...definition, description: definition.description + more }, open, options))
  }
  return tools
}
