// The KB of commit messages on a real repository: its first index beside `git log`, and hooks with and without it.
import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { MOOT, runnerIn, timed } from './measure.js'
import { printTable, printTarget, ratio, spread } from './report.js'

/** How many of the repository's own messages the project's KB is given, for the second round of hooks. */
const WRITTEN = 1000

export function git(dir: string, args: readonly string[], input?: string): string {
  const identity = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com']
  const env = { ...process.env, GIT_NO_LAZY_FETCH: '1' }
  return execFileSync('git', ['-C', dir, ...identity, ...args], {
    env,
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  }).trim()
}

/** Makes `dir` a project with the history of `repository`, which is only read. Returns that repository's HEAD. */
export function borrowHistory(repository: string, dir: string): string {
  const source = resolve(process.env.INIT_CWD ?? '', repository)
  mkdirSync(join(dir, '.moot/log'), { recursive: true })
  git(dir, ['init', '-q'])
  const objects = git(source, ['rev-parse', '--path-format=absolute', '--git-path', 'objects'])
  writeFileSync(join(dir, '.git/objects/info/alternates'), `${objects}\n`)
  writeFileSync(join(dir, '.moot/config.json'), JSON.stringify({ kbs: { history: { store: 'git' } } }))
  return git(source, ['rev-parse', 'HEAD'])
}

export async function benchHistory(repository: string, rounds: number): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'moot-bench-'))
  try {
    const dir = join(scratch, 'project')
    git(dir, ['update-ref', 'HEAD', borrowHistory(repository, dir)])
    const run = runnerIn(dir, scratch)
    // Renames are off, because a partial clone cannot find them. That only makes git quicker.
    const logMs = await timed(() => git(dir, ['log', '--name-only', '--no-renames']))
    const index = run([MOOT, 'reindex', '--kb', 'history'], { memory: true })
    printTable(
      ['Commits', '`git log --name-only`', 'First index', 'Peak memory'],
      [
        [
          git(dir, ['rev-list', '--count', 'HEAD']),
          `${logMs.toFixed(0)} ms`,
          `${index.ms.toFixed(0)} ms`,
          `${index.megabytes.toFixed(0)} MB`,
        ],
      ],
    )
    printTarget('first index ÷ git log', index.ms / logMs, 2)
    printTarget('peak memory in MB', index.megabytes, 300)

    const commits = git(dir, [
      'log',
      `-${WRITTEN}`,
      '--no-merges',
      '--no-renames',
      '--name-only',
      '--format=%x1e%B%x1f',
    ])
      .split('\x1e')
      .slice(1)
      .map((commit) => commit.split('\x1f').map((part) => part.trim()))
      .map(([text = '', files = '']) => ({ text, files: files.split('\n').slice(0, 20) }))
    const cases: [name: string, fields: (commit: (typeof commits)[number]) => object][] = [
      ['Session start', () => ({ hook_event_name: 'SessionStart', source: 'startup' })],
      ['Prompt', ({ text }) => ({ hook_event_name: 'UserPromptSubmit', prompt: text.split('\n')[0] })],
      [
        'Edit',
        ({ files }) => ({
          hook_event_name: 'PreToolUse',
          tool_name: 'Edit',
          tool_input: { file_path: join(dir, files[0] ?? '') },
        }),
      ],
    ]
    const results: { name: string; alone: number[]; both: number[]; answered: number }[] = []
    for (const written of [[], commits]) {
      const lines = written.map(({ text, files }, at) => {
        const event = {
          v: 1,
          type: 'write',
          id: `entry${at}`,
          at: new Date(at).toISOString(),
          author: 'bench',
          seen: [],
        }
        return `${JSON.stringify({ ...event, topics: ['bench'], text, evidence: files.map((ref) => ({ ref })) })}\n`
      })
      writeFileSync(join(dir, '.moot/log/bench.jsonl'), lines.join(''))
      run([MOOT, 'latest'])
      for (const [hook, fields] of cases) {
        const name = `${hook}, ${written.length} entries`
        const result = { name, alone: [] as number[], both: [] as number[], answered: 0 }
        for (const [round, commit] of commits
          .filter((_, at) => at % 7 === 0)
          .slice(0, rounds)
          .entries()) {
          const call = (kb: string): ReturnType<typeof run> =>
            run([MOOT, 'hook', 'claude', '--kb', kb], {
              input: JSON.stringify({ session_id: `${name} ${round} ${kb}`, cwd: dir, ...fields(commit) }),
            })
          result.alone.push(call('project').ms)
          const { ms, stdout } = call('project,history')
          result.both.push(ms)
          result.answered += Number(stdout.includes('KB history'))
        }
        results.push(result)
      }
    }
    printTable(
      ['Hook', 'Without history', 'With history', 'Gave commits'],
      results.map(({ name, alone, both, answered }) => [
        name,
        spread(alone),
        spread(both),
        `${answered} of ${both.length}`,
      ]),
    )
    // A hook that fails is silent and quick.
    if (results.every(({ answered }) => answered === 0)) throw new Error('No hook gave a commit.')
    for (const { name, alone, both } of results)
      printTarget(`${name}: with ÷ without`, ratio(both, alone), 1.2)
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}
