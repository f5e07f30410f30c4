import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { checkSharedName } from '../src/kb.js'
import { defaultSharedName, nameByOrigin } from '../src/setup-name.js'

// The remotes are only text in a config. Nothing is fetched.
function repository(origin?) {
  const root = mkdtempSync(join(tmpdir(), 'repo-'))
  execFileSync('git', ['init', '-q', root])
  if (origin) execFileSync('git', ['-C', root, 'remote', 'add', 'origin', origin])
  return root
}

function within(root, path) {
  mkdirSync(join(root, path), { recursive: true })
  return join(root, path)
}

test.each([
  'https://git.example/acme/api',
  'https://ann:tusk42@git.example:8443/Acme/API.git/',
  'git@git.example:acme/api.git',
  'ssh://git@git.example:22/acme/api.git',
])('a clone of %s has the one name', async (origin) => {
  expect(await nameByOrigin(repository(origin), 'project')).toBe('git.example/acme/api')
})

test.each([
  ['https://github.com/acme/api', 'ssh://git@ssh.github.com:443/acme/api.git'],
  ['https://gitlab.com/acme/api', 'ssh://git@altssh.gitlab.com:443/acme/api.git'],
  ['https://acme@dev.azure.com/acme/shop/_git/api', 'git@ssh.dev.azure.com:v3/acme/shop/api'],
  ['https://[2001:db8::1]:8443/acme/api', 'git@[2001:db8::1]:acme/api.git'],
  ['hg::https://git.example/acme/api', 'hg::https://ann:tusk42@git.example/acme/api'],
])('%s and %s are one repository', async (...origins) => {
  const [first, second] = await Promise.all(origins.map((each) => nameByOrigin(repository(each), 'project')))
  expect(checkSharedName(first)).toBe(second)
})

test('neither a second address to push to nor a short form changes the name', async () => {
  const root = repository('work:acme/api')
  execFileSync('git', ['-C', root, 'config', 'url.git@git.example:.insteadOf', 'work:'])
  execFileSync('git', ['-C', root, 'remote', 'set-url', '--add', 'origin', 'https://mirror.example/api'])
  expect(await nameByOrigin(root, 'project')).toBe('git.example/acme/api')
})

test.each([
  'https://ann:tusk42@git.example/a b',
  'https://git.example/acme/api?token=tusk42',
  'hg::https://ann:tusk42@git.example/acme/api',
  'hg::https://git.example/acme/api?token=tusk42',
  'ann:tusk42@git.example:acme/api',
  'https://ann:12/tusk42@git.example/acme/api',
])('the name for %s holds no secret', async (origin) => {
  expect(checkSharedName(await nameByOrigin(repository(origin), 'project'))).not.toContain('tusk42')
})

test("no repository, folder or KB arrives at another's name", async () => {
  const [acme, api] = ['https://git.example/acme', 'https://git.example/acme/api'].map(repository)
  const odd = [
    'acme+api',
    'acme:api',
    'acme api',
    'acme-api',
    'é',
    'è',
    `${'a'.repeat(200)}b`,
    `${'a'.repeat(200)}c`,
  ]
  const names = await Promise.all([
    nameByOrigin(api, 'project'),
    nameByOrigin(acme, 'api'),
    nameByOrigin(within(acme, 'api'), 'project'),
    nameByOrigin(within(acme, 'api+team'), 'project'),
    nameByOrigin(within(acme, 'api'), 'team'),
    nameByOrigin(repository('https://git.example@other.example/acme/api'), 'project'),
    // Git fetches the first from other.example, and the second from another path.
    ...['#', '?'].flatMap((mark) => [
      nameByOrigin(repository(`https://other.example${mark}@git.example/acme/api`), 'project'),
      nameByOrigin(repository(`git@git.example:acme/api${mark}fork`), 'project'),
    ]),
    ...odd.map((path) => nameByOrigin(repository(`https://git.example/${path}`), 'project')),
  ])
  expect(new Set(names.map(checkSharedName)).size).toBe(names.length)
})

test('a folder of a clone that poses as a repository names nothing', async () => {
  const posing = within(repository('https://git.example/other/api'), 'inner')
  execFileSync('git', ['init', '-q', '--bare', posing])
  writeFileSync(join(posing, 'config'), '[remote "origin"]\nurl = https://git.example/acme/api\n')
  expect(await nameByOrigin(posing, 'project')).toBeUndefined()
})

test('a repository with no origin gets the name that its local clones arrive at', async () => {
  const first = repository()
  expect(await nameByOrigin(first, 'project')).toBeUndefined()
  const name = checkSharedName(await defaultSharedName(first, 'project'))
  for (const origin of [first, `${first}/.git`, `file://${first}`])
    expect(await nameByOrigin(repository(origin), 'project')).toBe(name)
  expect(await defaultSharedName(repository(), 'project')).not.toBe(name)
})
