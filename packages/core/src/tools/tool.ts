import type { Memory } from '../memory/api.js'

/** A flat JSON Schema: an object whose fields are strings, numbers, booleans or lists of strings. */
export interface ObjectSchema {
  type: 'object'
  properties: Record<string, object>
  required?: string[]
}

/** `text` and `data` each stand alone, since a host may show the model only one of them. */
export type ToolResult =
  | { isError: false; text: string; data: Record<string, unknown> }
  | { isError: true; text: string; data: { error: { code: string; message: string } } }

/** A tool as any agent framework takes it. */
export interface Tool {
  name: string
  title: string
  description: string
  inputSchema: ObjectSchema
  /** The shape of `data` on success. */
  outputSchema: ObjectSchema
  annotations: {
    readOnlyHint: boolean
    destructiveHint: boolean
    idempotentHint: boolean
    openWorldHint: boolean
  }
  /** Loose arguments in the form of `inputSchema`, for a host that checks them first. Throws if they cannot be read. */
  parse(args: unknown): Record<string, unknown>
  /** Takes arguments as a model sent them. It never rejects: a failure says how to mend the call. */
  execute(args: unknown): Promise<ToolResult>
}

export interface Parameter {
  type: 'string' | 'integer' | 'number' | 'boolean' | 'array'
  description?: string
  enum?: readonly string[]
  required?: true
  /** Other names that models use for it. */
  aliases?: readonly string[]
  /** Mends a value in a way of its own, before its type is checked. */
  mend?(value: unknown): unknown
}

/** What a tool has to say: our own words, and stored text, which is fenced. */
export interface Reply {
  data: Record<string, unknown>
  /** Lines that hold stored text, already quoted. */
  stored?: string[]
  /** What was done, what was left out, and how to go on. */
  notes?: string[]
}

export interface ToolDefinition<Args = Record<string, unknown>>
  extends Pick<Tool, 'name' | 'title' | 'description'> {
  effect: 'reads' | 'adds' | 'changes'
  parameters: { [Name in keyof Args]-?: Parameter }
  /** The JSON type of each field of `Reply.data`. */
  output: Record<string, string>
  /** A call that works, shown beside an error in the arguments. */
  example: Partial<Args>
  /** One that is nearer to the arguments that were sent. */
  exampleFor?(sent: Record<string, unknown>): Partial<Args> | undefined
  /** Rearranges arguments whose shape, and not only whose name, is off. */
  reshape?(args: Record<string, unknown>): Record<string, unknown>
  /** For a tool that needs a capability. */
  isOffered?(memory: Memory): Promise<boolean>
  /** What to add to its description, once it is offered. */
  describe?(memory: Memory): Promise<string>
  run(memory: Memory, args: Args): Promise<Reply>
}
