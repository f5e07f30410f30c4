// An agent loop with memory, on no framework: context, the memory tools, and the closing question.
// Run it with a prompt to see what a scripted model is sent. It writes example-plan.md in the project.
import { readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { relative, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { closingQuestion, createTools, openProject, TOOL_INSTRUCTIONS } from '@mootbook/sdk'

const MOST_STEPS = 10

/** `complete` is your call to a model: it takes the messages and the tools, and resolves to `{ text, toolCalls }`. */
export async function runAgent({ dir, prompt, complete }) {
  const memory = await openProject(dir, { agent: 'custom-agent' })
  const turn = { startedAt: Date.now(), files: [], lines: 0, marks: [] }

  async function recall(task) {
    const { text, marks } = await memory.context({ ...task, exclude: turn.marks, reader: 'tools' })
    turn.marks.push(...marks)
    return text
  }

  // Your agent's own tool. Without `text` it reads the file.
  const fileTool = {
    name: 'file',
    description: 'Reads a file of the project, or writes it.',
    inputSchema: { type: 'object', properties: { path: { type: 'string' }, text: { type: 'string' } } },
    async execute({ path, text }) {
      const file = resolve(memory.root, path)
      if (relative(memory.root, file).startsWith('..')) return { text: 'That is outside the project.' }
      const rules = await recall({ files: [file] })
      if (text === undefined) return { text: `${readFileSync(file, 'utf8')}\n${rules}` }
      writeFileSync(file, text)
      turn.files.push(relative(memory.root, file))
      turn.lines += text.split('\n').length
      return { text: `Written.\n${rules}` }
    },
  }

  async function converse(messages, tools) {
    for (let step = 0; step < MOST_STEPS; step++) {
      const { text, toolCalls = [] } = await complete(messages, tools)
      messages.push({ role: 'assistant', content: text, toolCalls })
      if (toolCalls.length === 0) return text
      for (const { id, name, args } of toolCalls) {
        const result = await tools.find((tool) => tool.name === name)?.execute(args)
        messages.push({ role: 'tool', id, content: result?.text ?? `There is no tool named ${name}.` })
      }
    }
    throw new Error(`The model gave no answer in ${MOST_STEPS} steps.`)
  }

  try {
    const tools = [fileTool, ...(await createTools(memory))]
    const messages = [
      { role: 'system', content: `${TOOL_INSTRUCTIONS}\n${await recall({})}` },
      { role: 'user', content: `${prompt}\n${await recall({ query: prompt })}` },
    ]
    const answer = await converse(messages, tools)
    const question = await closingQuestion(memory, turn)
    if (question.text) await converse([...messages, { role: 'user', content: question.text }], tools)
    return answer
  } finally {
    await memory.close()
  }
}

if (import.meta.url === pathToFileURL(realpathSync(process.argv[1])).href) {
  const call = (name, args) => ({ toolCalls: [{ id: name, name, args }] })
  const replies = [
    call('file', { path: 'example-plan.md', text: '# Plan\n\nTest the locks.\nMove the files.\n' }),
    { text: 'I have noted the plan in example-plan.md.' },
    { text: 'Nothing to save.' },
  ]
  let printed = 0
  function complete(messages) {
    for (const { role, content } of messages.slice(printed)) if (content) console.log(`[${role}] ${content}`)
    printed = messages.length
    return replies.shift()
  }
  console.log(`Answer: ${await runAgent({ dir: process.cwd(), prompt: process.argv[2] ?? '', complete })}`)
}
